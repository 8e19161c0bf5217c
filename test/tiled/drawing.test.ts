import { describe, expect, test } from 'vitest';
import { draw, layer, objects, picture, png, render, rgbaOf, rowsOf, sceneOf, tileset, tmx } from './maps.ts';

const [H, V, D, TURN_120] = [0x8000_0000, 0x4000_0000, 0x2000_0000, 0x1000_0000];
const withImage = (...rows) => ({ files: { 'sheet.png': picture(...rows) } });

describe('tile layers', () => {
  test('the diagonal flip acts first', async () => {
    const cells = [0, H, V, H + V, D, D + H, D + V, D + H + V, TURN_120].map((flips) => 1 + flips);
    expect(await draw(tmx({ width: 9 }, tileset(), layer(cells)))).toEqual([
      'abbacddcaccabddbab',
      'cddcabbabddbaccacd',
    ]);
  });

  test('a large tile spills up and right, and keeps its bottom left when it is flipped diagonally', async () => {
    const map = tmx({ width: 3, height: 2 }, tileset({ tileheight: 3 }), layer([0, 0, 0, 1, 1 + D, 0]));
    expect(await draw(map, withImage('ab', 'cd', 'ef'))).toEqual(['......', 'ab....', 'cdace.', 'efbdf.']);
  });

  test.for([
    ['right-down', ['aab', 'ccd']],
    ['left-down', ['abb', 'cdd']],
  ])('%s order decides which tile is on top', async ([renderorder, rows]) => {
    expect(await draw(tmx({ width: 3, tilewidth: 1, renderorder }, tileset(), layer('1,1,0')))).toEqual(rows);
  });

  test('a sheet has a margin, spacing, an offset and a colour key', async () => {
    const sheet = tileset({ margin: 1, spacing: 1, columns: 9 }, '<tileoffset x="1" y="0"/>', {
      source: 'sheet.png',
      trans: '660709',
    });
    const map = tmx({ width: 3 }, sheet, layer('2,1,0'));
    expect(await draw(map, withImage('xxxxxx', 'xabxef', 'xcdxgh'))).toEqual(['.e.ab.', '.ghcd.']);
  });

  test('a collection has gaps, sizes and sub-rectangles', async () => {
    const tiles =
      '<tile id="3"><image source="dot.png"/></tile><tile id="9" x="3" y="0" width="2" height="2"><image source="sheet.png"/></tile>';
    const map = tmx({ width: 2 }, `<tileset firstgid="5" name="loose">${tiles}</tileset>`, layer('8,14'));
    expect(await draw(map, { files: { 'dot.png': picture('z') } })).toEqual(['..fi', 'z.hk']);
  });

  test('tiles may be stretched to the grid, or fitted and centred in it', async () => {
    const map = (fillmode, cell) =>
      tmx({ tilewidth: 4, tileheight: 4 }, tileset({ tileheight: 1, tilerendersize: 'grid', fillmode }), layer(cell));
    expect(await draw(map('stretch', 1))).toEqual(['aabb', 'aabb', 'aabb', 'aabb']);
    expect(await draw(map('preserve-aspect-fit', 1))).toEqual(['....', 'aabb', 'aabb', '....']);
    expect(await draw(map('preserve-aspect-fit', 1 + D))).toEqual(['.aa.', '.aa.', '.bb.', '.bb.']);
  });

  test.for([
    [0, 'ef'],
    [0.1, 'ef'],
    [0.101, 'ij'],
    [0.3, 'ij'],
    [0.301, 'ef'],
  ])('at %s s an animated cell and object show %s', async ([time, top]) => {
    const frames =
      '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="200"/></animation></tile>';
    const map = tmx({ width: 2 }, tileset({}, frames), layer('1,0'), objects([{ gid: 1, x: 2, y: 2 }]));
    expect((await draw(map, { time }))[0]).toBe(top + top);
  });

  test('an infinite map is measured in aligned squares of 16 cells', async () => {
    const chunk =
      '<layer name="a"><data encoding="csv"><chunk x="-1" y="16" width="2" height="1">1,0</chunk></data></layer>';
    const rows = await draw(
      tmx({ infinite: 1 }, tileset(), chunk, '<layer name="empty"><data encoding="csv"/></layer>'),
    );
    expect(rows).toEqual(['ab', 'cd', ...Array(30).fill('')].map((row) => row.padStart(32, '.')));
  });
});

describe('orientations', () => {
  const grid = (values) => tmx({ width: 2, height: 2, ...values }, tileset(), layer('1,2,3,1'));

  test('isometric', async () => {
    expect(await draw(grid({ orientation: 'isometric', tilewidth: 4 }))).toEqual([
      '..ab....',
      'ijcdef..',
      'klabgh..',
      '..cd....',
    ]);
  });

  test('staggered rows', async () => {
    expect(await draw(grid({ orientation: 'staggered', staggerindex: 'even' }))).toEqual(['.abef', 'ijabh', 'klcd.']);
  });

  test('hexagonal columns, raised ones first', async () => {
    const map = grid({ orientation: 'hexagonal', staggeraxis: 'x', tilewidth: 4, hexsidelength: 2 });
    expect(await draw(map)).toEqual(['ab.....', 'cd.ef..', 'ij.gh..', 'kl.ab..', '...cd..']);
  });

  test('on a hexagonal map the two turns add up', async () => {
    expect(await draw(tmx({ orientation: 'hexagonal' }, tileset(), layer(1 + D + TURN_120)))).toEqual(['dc', 'ba']);
  });

  test('oblique', async () => {
    expect(await draw(grid({ orientation: 'oblique', skewx: 1 }))).toEqual(['.abef.', '.cdgh.', '..ijab', '..klcd']);
  });
});

describe('tile objects', () => {
  const room = (list, sheet = tileset(), values = {}) => tmx({ width: 2, height: 2 }, sheet, objects(list, values));

  test('they stretch, flip, and turn clockwise about their position', async () => {
    expect(await draw(room([{ gid: 1 + H, x: 0, y: 2, width: 4 }]))).toEqual(['bbaa', 'ddcc', '....', '....']);
    expect(await draw(room([{ gid: 1, x: 1, y: 1, rotation: 90 }]))).toEqual(['....', '.ca.', '.db.', '....']);
    expect(await draw(room([{ gid: 1 + D, x: 0, y: 4, width: 4 }]))).toEqual(['ac..', 'ac..', 'bd..', 'bd..']);
  });

  test('the tileset names the point that is their position', async () => {
    const map = room([{ gid: 1, x: 3, y: 1 }], tileset({ objectalignment: 'topright' }));
    expect(await draw(map)).toEqual(['....', '.ab.', '.cd.', '....']);
  });

  test('half-way between pixels they land right and down', async () => {
    expect(await draw(room([{ gid: 1, x: 0.5, y: 2.5 }]))).toEqual(['....', '.ab.', '.cd.', '....']);
  });

  test.for([
    [{ gid: 1, x: 0, y: 1, width: 1, height: 1 }, 'a...'],
    [{ gid: 1, x: 0, y: 2, width: 3, height: 2 }, 'aab.'],
    [{ gid: 0x8000_0001, x: 0, y: 1, width: 1, height: 1 }, 'a...'],
    [{ gid: 0x8000_0001, x: 0.5, y: 2 }, '.aa.'],
    [{ gid: 1, x: 0, y: 2, width: 0.2, height: 2 }, '....'],
  ])('ties between texels go as in Tiled: %j', async ([object, row]) => {
    expect((await draw(room([object])))[0]).toBe(row);
  });

  test('they are sorted by y, unless the order is by index', async () => {
    const list = [
      { gid: 1, x: 0, y: 3 },
      { gid: 2, x: 0, y: 2 },
    ];
    expect((await draw(room(list)))[1]).toBe('ab..');
    expect((await draw(room(list, tileset(), { draworder: 'index' })))[1]).toBe('gh..');
  });

  test('on an isometric map they are projected, and stand on their bottom centre', async () => {
    const map = tmx(
      { orientation: 'isometric', width: 2, height: 2, tilewidth: 4 },
      tileset(),
      objects([{ gid: 1, x: 4, y: 2 }]),
    );
    expect(await draw(map)).toEqual(['........', '.....ab.', '.....cd.', '........']);
  });

  test("a template's gid counts in its own tileset, and an object's in the map's", async () => {
    const files = {
      'kit/post.tx':
        '<template><tileset firstgid="1" source="dots.tsj"/><object gid="1" width="2" height="1"/></template>',
      'kit/dots.tsj': { tilewidth: 1, tileheight: 1, image: 'dot.png' },
      'kit/dot.png': picture('z'),
    };
    const list = [
      { template: 'kit/post.tx', x: 0, y: 1 },
      { template: 'kit/post.tx', gid: 1, height: 2, x: 2, y: 4 },
    ];
    expect(await draw(room(list), { files })).toEqual(['zz..', '....', '..ab', '..cd']);
  });
});

describe('layers', () => {
  test('offsets add down groups, and widen the picture even when hidden', async () => {
    const group = `<group offsetx="2">${layer(1, { offsetx: -0.5 })}</group>`;
    expect(await draw(tmx({}, tileset(), group, layer(2, { offsety: -1, visible: 0 })))).toEqual([
      '....',
      '..ab',
      '..cd',
    ]);
  });

  test('an image layer widens the picture, except along an axis where it repeats', async () => {
    const image = (values) => `<imagelayer offsetx="1" offsety="1" ${values}><image source="sheet.png"/></imagelayer>`;
    const files = withImage('abc', 'def');
    expect(await draw(tmx({}, image('')), files)).toEqual(['....', '.abc', '.def']);
    expect(await draw(tmx({ width: 3 }, image('repeatx="1"')), files)).toEqual(['......', 'cabcab', 'fdefde']);
    expect(await draw(tmx({ height: 2 }, image('repeaty="1"')), files)).toEqual(['.def', '.abc', '.def', '.abc']);
  });

  const dot = async (rgba, ...layers) => {
    const map = tmx({ tilewidth: 1, tileheight: 1 }, tileset({ tilewidth: 1, tileheight: 1 }), ...layers);
    return rgbaOf(await render(await sceneOf(map, { files: { 'sheet.png': png(rgba.length / 4, 1, rgba) } })));
  };
  const near = (rgba) => rgba.map((value) => expect.toSatisfy((got) => Math.abs(got - value) <= 2));

  test('tint and opacity multiply down groups', async () => {
    const group = `<group tintcolor="#80ffff" opacity="0.8">${layer(1, { tintcolor: '#ccff80ff' })}</group>`;
    expect(await dot([200, 200, 200, 255], group)).toEqual(near([100, 100, 200, 163]));
  });

  test('a tint lightens translucent texels, as it does in Tiled', async () => {
    expect(await dot([0, 0, 0, 153], layer(1, { tintcolor: '#ff00ff' }))).toEqual(near([102, 0, 102, 153]));
  });

  test('a blend mode is not inherited', async () => {
    const texels = [200, 100, 0, 255, 51, 51, 51, 255];
    expect(await dot(texels, layer(1), layer(2, { mode: 'multiply' }))).toEqual(near([40, 20, 0, 255]));
    expect(await dot(texels, layer(1), `<group mode="multiply">${layer(2)}</group>`)).toEqual([51, 51, 51, 255]);
  });
});

test.for(['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'])(
  '%s: each row of the picture by itself equals the unculled whole',
  async (orientation) => {
    const cells = Array.from({ length: 30 }, (_, i) => 1 + (i % 2) + (i % 3 === 0 ? D : 0));
    const sheet = tileset({ tilewidth: 3, tileheight: 7 }, '<tileoffset x="-2" y="3"/>');
    const grid = {
      orientation,
      width: 6,
      height: 5,
      tilewidth: 5,
      tileheight: 3,
      hexsidelength: 1,
      skewx: 2,
      skewy: -1,
    };
    const files = withImage(...Array.from({ length: 7 }, (_, row) => 'abcdefghijklmn'.slice(row, row + 6)));
    const scene = await sceneOf(tmx(grid, sheet, layer(cells)), files);
    const whole = rowsOf(await render(scene, { culling: false }));
    expect(whole.join('')).toMatch(/[a-n]{5}/);
    for (const [y, row] of whole.entries()) {
      expect(rowsOf(await render(scene, { region: [3, y, 9, 1] })), `row ${y}`).toEqual([row.slice(3, 12)]);
    }
  },
);
