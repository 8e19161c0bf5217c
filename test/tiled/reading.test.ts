import { deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Camera2D, PerspectiveCamera } from '../../src/scene/camera.ts';
import { Scene } from '../../src/scene/scene.ts';
import { draw, layer, modelOf, objects, render, rowsOf, sceneOf, SHEET, tileset, tmx } from './maps.ts';

const CELLS = [2, 0, 0x8000_0001];
const ROWS = ['ef..ba', 'gh..dc'];
const BYTES = Buffer.from(Uint32Array.from(CELLS).buffer);
const JSON_SHEET = { name: 'letters', tilewidth: 2, tileheight: 2, image: 'sheet.png' };

const withData = (data) => tmx({ width: 3 }, tileset(), `<layer name="Ground">${data}</layer>`);
const json = (content, sheet = JSON_SHEET) => ({
  width: 3,
  height: 1,
  tilewidth: 2,
  tileheight: 2,
  tilesets: [{ firstgid: 1, ...sheet }],
  layers: [{ type: 'tilelayer', name: 'Ground', width: 3, height: 1, ...content }],
});

describe('the same map, saved in other ways', () => {
  const clean = tmx({ width: 3 }, tileset(), layer(CELLS));
  const packers = { '': (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd: zstdCompressSync };
  const external = { 'art set/été.tsx': tileset({ firstgid: undefined }, '', { source: '..\\sheet.png' }) };

  test.for<[string, unknown, object?]>([
    ['CSV', clean],
    ['a byte-order mark and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['a DOCTYPE', clean.replace('<map', '<!DOCTYPE map SYSTEM "map.dtd">\n<map')],
    ['CSV with spaces and a last comma', withData(`<data encoding="csv">\n ${CELLS.join(' ,\n')},\n</data>`)],
    ['tile elements', withData('<data><tile gid="2"/><tile/><tile gid="2147483649"/></data>')],
    ...Object.entries(packers).flatMap(([compression, pack]) => {
      const data = pack(BYTES).toString('base64');
      return [
        [
          `XML base64 ${compression}`,
          withData(`<data encoding="base64" compression="${compression}">\n ${data}\n</data>`),
        ],
        [`JSON base64 ${compression}`, json({ encoding: 'base64', compression, data })],
      ];
    }),
    ['a JSON array', json({ data: CELLS })],
    ['signed gids', json({ data: CELLS.map((cell) => cell | 0) })],
    [
      'old JSON, with tiles keyed by id',
      json({ data: CELLS, properties: { a: '1' } }, { ...JSON_SHEET, tiles: { 0: {} } }),
    ],
    ['an XML tileset of a JSON map', json({ data: CELLS }, { source: 'art set/été.tsx' }), external],
    [
      'a JSON tileset of an XML map',
      clean.replace(tileset(), '<tileset firstgid="1" source="a.tsj"/>'),
      { 'a.tsj': JSON_SHEET },
    ],
    [
      'an embedded picture',
      clean.replace(
        'source="sheet.png"/>',
        `format="png"><data encoding="base64">${SHEET.toString('base64')}</data></image>`,
      ),
    ],
    [
      'tilesets out of order',
      tmx({ width: 3 }, tileset({ firstgid: 50_001 }), tileset(), layer([50_002, 0, CELLS[2]])),
    ],
  ])('%s', async ([, source, files]) => {
    const warnings = [];
    expect(await draw(source, { files, warnings })).toEqual(ROWS);
    expect(warnings).toEqual([]);
  });
});

describe('data for game logic', () => {
  const map = tmx(
    { orientation: 'isometric', tilewidth: 4, class: 'Dungeon' },
    '<properties><property name="music" value="drip.ogg"/></properties>',
    tileset(
      {},
      '<tile id="1" type="Door"><properties><property name="locked" type="bool" value="true"/></properties></tile>',
    ),
    `<objectgroup name="Things">
      <object id="4" name="patrol" type="Path" x="2" y="0"><polyline points="0,0 0,2"/><properties>
        <property name="speed" type="float" value="1.5"/>
        <property name="__proto__" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
        <property name="loot" type="list"><item type="int" value="7"/><item value="key"/></property>
        <property name="story">two\nlines</property>
      </properties></object>
      <object id="5" name="sign" width="9" height="3"><text>Keep out</text></object>
      <object id="6" name="door" gid="2"/>
    </objectgroup>`,
  );

  test('shapes and text draw nothing, and keep their data', async () => {
    const scene = await sceneOf(map);
    const { mesh, transform, properties } = scene.get('patrol');
    expect([mesh, transform.position]).toEqual([undefined, [4, -1, 0]]);
    expect(properties).toMatchObject({ speed: 1.5, loot: [7, 'key'], story: 'two\nlines' });
    expect(properties.tiled).toMatchObject({
      id: 4,
      class: 'Path',
      shape: 'polyline',
      points: [
        [0, 0],
        [-2, -1],
      ],
    });
    expect(scene.get('sign').properties.tiled).toMatchObject({ shape: 'text', text: 'Keep out', size: [9, 3] });
  });

  test('a property named __proto__ is only a property', async () => {
    const { properties } = (await sceneOf(map)).get('patrol');
    expect(properties.hp).toBeUndefined();
    expect(Object.getOwnPropertyDescriptor(properties, '__proto__').value).toEqual({ hp: 3 });
  });

  test("a tile's class and properties reach its objects and the map", async () => {
    const scene = await sceneOf(map);
    expect(scene.get('door').properties).toMatchObject({ locked: true, tiled: { class: 'Door', gid: 2 } });
    const { music, tiled } = scene.root.children[0].properties;
    expect([music, tiled.class, tiled.area]).toEqual([
      'drip.ogg',
      'Dungeon',
      { left: 0, top: 0, right: 4, bottom: -2 },
    ]);
    expect(tiled.tiles.get(2)).toEqual({ class: 'Door', properties: { locked: true } });
  });
});

describe('a map in a scene', () => {
  const stage = (position, zoom = 1) =>
    new Scene({ background: 'transparent', camera: new Camera2D({ viewport: [6, 2], position, zoom }) });

  test('each copy has its own cells, which take any tile of the sheet', async () => {
    const model = await modelOf(tmx({}, tileset(), layer(1)));
    const scene = stage([3, -1]);
    scene.add(model.instantiate(scene));
    const copy = scene.add(model.instantiate(scene));
    copy.transform.position = [4, 0];
    copy.find('Ground').tilemap.set(0, 0, 3);
    expect(rowsOf(await render(scene))).toEqual(['ab..ij', 'cd..kl']);
  });

  test('in perspective, later layers still cover earlier ones', async () => {
    const map = tmx({}, tileset(), layer(1, { offsetx: 0.3, offsety: 0.7 }), layer(2), objects([{ gid: 3, y: 1.9 }]));
    const camera = new PerspectiveCamera({ viewport: [64, 64], position: [1.2, -2, 1], lookAt: [1, -1, 0], fov: 10 });
    const scene = new Scene({ camera });
    scene.add((await modelOf(map, { smoothing: false })).instantiate(scene));
    expect(new Set(rowsOf(await render(scene)).join(''))).toEqual(new Set('ijkl'));
  });

  test('parallax multiplies down groups, and is at rest on the parallax origin', async () => {
    const group = `<group parallaxx="2">${layer('0,1,0', { parallaxx: 0.25 })}</group>`;
    const map = tmx(
      { width: 3, parallaxoriginx: 3, parallaxoriginy: 1 },
      tileset(),
      group,
      objects([{ gid: 2, x: 4, y: 2 }]),
    );
    const model = await modelOf(map);
    const topRowFrom = async (x) => {
      const scene = stage([x, -1]);
      scene.add(model.instantiate(scene));
      return rowsOf(await render(scene))[0];
    };
    expect([await topRowFrom(3), await topRowFrom(7)]).toEqual(['..abef', 'ef....']);
    expect(await topRowFrom(-1)).toBe('....ab');
    expect((await draw(map))[0]).toBe('..abef');
  });
});
