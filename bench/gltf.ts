// Whole processes that each turn one model into a 512×512 PNG.
//   node bench/gltf.ts [MODEL] [--peers FOLDER] [--runs N]
// FOLDER, or $PEERS, is where `npm install three poppygl @tscircuit/alphabet` was run. three.js also needs Chromium, at $CHROMIUM.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { Document, NodeIO, VertexLayout } from '@gltf-transform/core';
import { accessor, arc, finish, lathe, picture, range } from '../scenes/gltf/source/shapes.ts';
import { median } from './support/median.ts';

const SIDE = 512;
const {
  values: flags,
  positionals: [model],
} = parseArgs({
  allowPositionals: true,
  options: { peers: { type: 'string', default: process.env.PEERS }, runs: { type: 'string', default: '11' } },
});

/** Like a low-poly game character: 576 triangles and a 1024² texture. */
function smallModel(): Document {
  const document = new Document();
  document.createBuffer();
  const [bands, sides] = [12, 24];
  const stripes = picture(document, 1024, (u, v) => [0.9, Math.floor(8 * v) / 8, Math.floor(4 * u) / 4]);
  const uvs = range(bands + 1).flatMap((band) => range(sides).flatMap((side) => [side / sides, band / bands]));
  const ball = lathe(document, arc(0, 1, -90, 90, bands), sides)
    .setAttribute('TEXCOORD_0', accessor(document, 'VEC2', uvs))
    .setMaterial(finish(document, [1, 1, 1], 0, 0.6).setBaseColorTexture(stripes));
  const scene = document
    .createScene()
    .addChild(document.createNode().setMesh(document.createMesh().addPrimitive(ball)));
  document.getRoot().setDefaultScene(scene);
  return document;
}

const THREE_PAGE = `
<script type="importmap">{ "imports": { "three": "/three/build/three.module.js" } }</script>
<script type="module">
  import * as THREE from 'three';
  import { RoomEnvironment } from '/three/examples/jsm/environments/RoomEnvironment.js';
  import { GLTFLoader } from '/three/examples/jsm/loaders/GLTFLoader.js';
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(${SIDE}, ${SIDE});
  renderer.toneMapping = THREE.NeutralToneMapping;
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync('/model.glb')).scene);
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment()).texture;
  const { center, radius } = new THREE.Box3().setFromObject(scene).getBoundingSphere(new THREE.Sphere());
  const camera = new THREE.PerspectiveCamera(30, 1, radius, 8 * radius);
  camera.position.set(2, 1.3, 3).multiplyScalar(radius).add(center);
  camera.lookAt(center);
  renderer.render(scene, camera);
  window.picture = renderer.domElement.toDataURL();
</script>`;

/** Node's arguments for each peer. They run in the folder that holds model.glb. */
function peers(folder: string): Record<string, string[]> {
  const modules = join(resolve(folder), 'node_modules');
  const poppygl = `
    import { readFileSync, writeFileSync } from 'node:fs';
    import { renderGLTFToPNGFromGLB } from '${pathToFileURL(createRequire(modules).resolve('poppygl'))}';
    writeFileSync('out.png', await renderGLTFToPNGFromGLB(readFileSync('model.glb'), { width: ${SIDE}, height: ${SIDE} }));`;
  const three = `
    import { writeFileSync } from 'node:fs';
    import { chromium } from '${import.meta.resolve('playwright-core')}';
    const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';
    const browser = await chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });
    const page = await browser.newPage();
    await page.route('**/*', (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: ${JSON.stringify(THREE_PAGE)} });
      return route.fulfill({ path: (pathname.startsWith('/three/') ? ${JSON.stringify(modules)} : '.') + pathname });
    });
    await page.goto('http://localhost/');
    const picture = await (await page.waitForFunction('window.picture')).jsonValue();
    writeFileSync('out.png', Buffer.from(picture.split(',')[1], 'base64'));
    await browser.close();`;
  const run = (script: string): string[] => ['--input-type=module', '--eval', script];
  return { poppygl: run(poppygl), 'three.js in Chromium': run(three) };
}

using scratch = mkdtempDisposableSync(join(tmpdir(), 'ckrender-bench-'));
const io = new NodeIO().setVertexLayout(VertexLayout.SEPARATE);
writeFileSync(
  join(scratch.path, 'model.glb'),
  model?.endsWith('.glb') ? readFileSync(model) : await io.writeBinary(model ? await io.read(model) : smallModel()),
);

const bin = fileURLToPath(new URL('../bin/ckrender.js', import.meta.url));
const ours = (samples: number): string[] => [
  bin,
  'render',
  'model.glb',
  '-o',
  'out.png',
  `--size=${SIDE}x${SIDE}`,
  `--samples=${samples}`,
];
const commands = {
  'ckrender, 1 sample': ours(1),
  'ckrender, 4 samples': ours(4),
  ...(flags.peers && peers(flags.peers)),
};

// Taking turns spreads any other load on the machine evenly.
const times = new Map(Object.keys(commands).map((name) => [name, [] as number[]]));
for (let run = 0; run < Number(flags.runs); run++) {
  for (const [name, args] of Object.entries(commands)) {
    const start = performance.now();
    execFileSync(process.execPath, args, { cwd: scratch.path, stdio: ['ignore', 'ignore', 'inherit'] });
    times.get(name)!.push(performance.now() - start);
  }
}

const timeOf = (name: string): number => median(times.get(name)!);
for (const name of times.keys()) console.log(`${name.padEnd(24)}${timeOf(name).toFixed(0).padStart(6)} ms`);
if (flags.peers) {
  for (const [name, peer] of [
    ['ckrender, 1 sample', 'poppygl'],
    ['ckrender, 4 samples', 'three.js in Chromium'],
  ]) {
    console.log(`${name} takes ${(timeOf(name) / timeOf(peer)).toFixed(2)} of the time of ${peer}`);
  }
}
