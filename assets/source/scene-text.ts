export const keyframes = <T>(seconds: number, values: T[]) => values.map((value, i) => ({ time: i * seconds, value }));

/** JSON that breaks a list or an object only where it is too long, and never a row of numbers. */
function format(value: unknown, indent = ''): string {
  const line = JSON.stringify(value);
  if (line.length < 120 || (Array.isArray(value) && typeof value.flat()[0] === 'number' && line.length < 3000))
    return line;
  const inner = `${indent}  `;
  const entries = Object.entries(value as object).map(
    ([key, item]) => `${inner}${Array.isArray(value) ? '' : `"${key}": `}${format(item, inner)}`,
  );
  return `${line[0]}\n${entries.join(',\n')}\n${indent}${line.at(-1)}`;
}

export const sceneText = (title: string, scene: object): string =>
  `// ${title} Written by assets/source/draw.ts.\n${format(scene)}\n`;
