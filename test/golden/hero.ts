/** A 64×48 scene with an 8×8 square named `hero`, from pixel 28,20, in a group named `actors`, and a floor below. */
export const heroScene = (hero = {}, scene = {}) => ({
  viewport: [64, 48],
  background: '#102030',
  objects: [
    { name: 'floor', mesh: 'quad', color: '#406040', position: [0, -16], scale: [64, 16] },
    { name: 'actors', children: [{ name: 'hero', mesh: 'quad', color: '#c04000', scale: 8, ...hero }] },
  ],
  ...scene,
});

/** A name that is markup in HTML and XML, and a command to a terminal. */
export const HOSTILE_NAME = '<img src=x onerror="window.ran=1"></script>&amp;]]>\u001b[2J';
