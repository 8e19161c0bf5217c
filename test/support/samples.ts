// One small file of each type that ckrender reads. Each stands alone, and draws something.
import { Document, NodeIO } from '@gltf-transform/core';
import { PNG } from 'pngjs';

export const pngOf = (width, height, fill = 200) =>
  PNG.sync.write({ width, height, data: Buffer.alloc(width * height * 4, fill) });

async function tetrahedron() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.of(0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 1)))
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3)));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return new NodeIO().writeBinary(document);
}

const sheet = `data:image/png;base64,${pngOf(16, 16).toString('base64')}`;

export const SAMPLES = {
  '.png': pngOf(128, 128),
  '.obj': 'v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n',
  '.glb': await tetrahedron(),
  '.tmx': `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="${sheet}" width="16" height="16"/></tileset>
 <layer name="ground" width="2" height="2"><data encoding="csv">1,0,1,1</data></layer>
</map>`,
  '.scene.json': JSON.stringify({
    viewport: [32, 24],
    objects: [
      {
        name: 'player',
        mesh: 'quad',
        color: 'red',
        scale: 8,
        animate: {
          position: [
            { time: 0, value: [-8, 0] },
            { time: 1, value: [8, 0] },
          ],
        },
      },
    ],
  }),
  '.scene.ts': `import { defineGame, Scene } from 'ckrender';
export default defineGame(() => {
  const scene: Scene = new Scene({ viewport: [32, 24] });
  scene.add({ mesh: 'quad', color: 'red', scale: 8 });
  return { scene };
});`,
};
