// Writes the models in scenes/gltf/: node scenes/gltf/source/build.ts
import { fileURLToPath } from 'node:url';
import { Document, NodeIO, type Node, type Primitive } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshGPUInstancing,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { quaternion } from '../../../src/math/rotation.ts';
import { clamp } from '../../../src/math/scalar.ts';
import { vector, type Vec2, type Vec3 } from '../../../src/math/vector.ts';
import { accessor, arc, finish, lathe, picture, range, slab } from './shapes.ts';

const GOLD: Vec3 = [1, 0.71, 0.29];

const nodeOf = (document: Document, name: string, primitive: Primitive): Node =>
  document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive));

/** Roughness rises to the right, and metalness upwards. */
function spheres(document: Document): Node[] {
  const ball = lathe(document, arc(0, 0.45, -90, 90, 20), 40);
  const nodes = range(5).flatMap((row) =>
    range(7).map((column) => {
      const material = finish(
        document,
        row === 4 ? [0.9, 0.9, 0.9] : row === 0 ? [0.6, 0.03, 0.03] : GOLD,
        clamp((row - 1) / 2, 0, 1),
        column / 6,
      );
      return nodeOf(document, `sphere ${column} ${row}`, ball.clone().setMaterial(material)).setTranslation([
        column - 3,
        row - 2,
        0,
      ]);
    }),
  );
  ball.dispose();
  return nodes;
}

/** Bevelled tiles: every kind of map but emission, repeated by a texture transform. */
function board(document: Document): Node {
  const fromCentre = (t: number): number => ((2 * t) % 1) - 0.5;
  const bevel = (t: number): number => Math.sign(fromCentre(t)) * clamp((Math.abs(fromCentre(t)) - 0.42) * 12, 0, 0.7);
  const isDark = (u: number, v: number): boolean => u < 0.5 === v < 0.5;
  const bumps = picture(document, 128, (u, v) =>
    vector.lerp(vector.normalize<Vec3>([bevel(u), -bevel(v), 1]), [1, 1, 1], 0.5),
  );
  const packed = picture(document, 128, (u, v) => [
    1 - Math.max(Math.abs(bevel(u)), Math.abs(bevel(v))),
    isDark(u, v) ? 0.3 : 0.7,
    0,
  ]);
  const material = finish(document, [1, 1, 1], 1, 1)
    .setBaseColorTexture(picture(document, 128, (u, v) => (isDark(u, v) ? [0.2, 0.42, 0.44] : [0.85, 0.81, 0.72])))
    .setNormalTexture(bumps)
    .setMetallicRoughnessTexture(packed)
    .setOcclusionTexture(packed);
  const repeat = document.createExtension(KHRTextureTransform).createTransform().setScale([2, 2]);
  const maps = [
    material.getBaseColorTextureInfo(),
    material.getNormalTextureInfo(),
    material.getMetallicRoughnessTextureInfo(),
    material.getOcclusionTextureInfo(),
  ];
  for (const map of maps) map!.setExtension(repeat.extensionName, repeat);
  return nodeOf(document, 'board', slab(document, 2).setMaterial(material));
}

const PAWN: Vec2[] = [
  [0.36, 0],
  [0.36, 0.08],
  [0.36, 0.08],
  [0.3, 0.14],
  [0.21, 0.24],
  [0.15, 0.38],
  [0.11, 0.56],
  [0.1, 0.7],
  [0.1, 0.7],
  [0.2, 0.73],
  [0.21, 0.75],
  [0.2, 0.77],
  [0.09, 0.8],
  ...arc(0.97, 0.19, -62, 90, 10),
];

/** Two teams of GPU instances on a board. */
function pawns(document: Document): Node[] {
  const pawn = lathe(document, PAWN, 32);
  const team = (name: string, primitive: Primitive, squares: readonly Vec2[]): Node => {
    const places = accessor(
      document,
      'VEC3',
      squares.flatMap(([x, z]) => [x - 1.5, 0, z - 1.5]),
    );
    const copies = document
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute('TRANSLATION', places);
    return nodeOf(document, name, primitive).setExtension(copies.extensionName, copies);
  };
  return [
    board(document),
    team('gold', pawn.clone().setMaterial(finish(document, GOLD, 1, 0.22)), [
      [0, 3],
      [1, 2],
      [3, 3],
    ]),
    team('lacquer', pawn.setMaterial(finish(document, [0.5, 0.02, 0.03], 0, 0.15)), [
      [0, 0],
      [2, 0],
      [3, 1],
    ]),
  ];
}

/** The pawns at night, by a glowing bulb and a spot light, with a camera of the file's own. */
function lamps(document: Document): Node[] {
  const lights = document.createExtension(KHRLightsPunctual);
  const strength = document
    .createExtension(KHRMaterialsEmissiveStrength)
    .createEmissiveStrength()
    .setEmissiveStrength(6);
  const glass = finish(document, [0, 0, 0], 0, 0.3)
    .setEmissiveFactor([1, 0.55, 0.2])
    .setExtension(strength.extensionName, strength);
  const warm = lights.createLight().setType('point').setColor([1, 0.55, 0.2]).setIntensity(4).setRange(6);
  const cold = lights
    .createLight()
    .setType('spot')
    .setColor([0.4, 0.6, 1])
    .setIntensity(50)
    .setInnerConeAngle(0.25)
    .setOuterConeAngle(0.4);
  const place = (name: string, position: Vec3, yaw: number, pitch: number): Node =>
    document
      .createNode(name)
      .setTranslation([...position])
      .setRotation([...quaternion.from({ yaw, pitch })]);
  return [
    ...pawns(document),
    nodeOf(document, 'bulb', lathe(document, arc(0, 0.1, -90, 90, 8), 16).setMaterial(glass))
      .setTranslation([0.6, 0.8, 0.6])
      .setExtension(warm.extensionName, warm),
    place('spot', [-2, 3.5, 3], -25, -48).setExtension(cold.extensionName, cold),
    place('player', [0, 3.2, 5], 0, -33).setCamera(
      document.createCamera().setYFov(0.62).setZNear(0.5).setAspectRatio(1.5),
    ),
  ];
}

/** A stalk with vertex colours in a pot. Three joints sway it, and a morph target swells its bud. */
function sprout(document: Document): Node[] {
  const profile = [...range(12).map((i): Vec2 => [0.1 - 0.003 * i, 0.5 + i / 8]), ...arc(2.1, 0.14, -60, 90, 8)];
  const stalk = lathe(document, profile, 16).setMaterial(finish(document, [1, 1, 1], 0, 0.45));
  const positions = stalk.getAttribute('POSITION')!;
  const perVertex = (make: (position: number[]) => number[]): number[] =>
    range(positions.getCount()).flatMap((i) => make(positions.getElement(i, [] as number[])));
  const isBud = (y: number): boolean => y > 1.95;
  const weightsAt = (y: number): number[] =>
    range(4).map((joint) => Math.max(0, 1 - Math.abs(clamp(2 * y - 1.5, 0, 2) - joint)));
  const swelling = perVertex(([x, y, z]) => (isBud(y) ? [x, y - 1.98, z] : [0, 0, 0]));
  stalk
    .setAttribute(
      'COLOR_0',
      accessor(
        document,
        'VEC3',
        perVertex(([, y]) => (isBud(y) ? [0.9, 0.1, 0.3] : [0.05 + 0.1 * y, 0.15 + 0.2 * y, 0.03])),
      ),
    )
    .setAttribute('JOINTS_0', accessor(document, 'VEC4', Uint8Array.from(perVertex(() => [0, 1, 2, 0]))))
    .setAttribute(
      'WEIGHTS_0',
      accessor(
        document,
        'VEC4',
        perVertex(([, y]) => weightsAt(y)),
      ),
    )
    .addTarget(document.createPrimitiveTarget().setAttribute('POSITION', accessor(document, 'VEC3', swelling)));

  const joints = range(3).map((i) => document.createNode(`joint ${i}`).setTranslation([0, 0.5, 0]));
  joints.reduce((parent, child) => (parent.addChild(child), child));
  const unbind = joints.flatMap((_, i) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -0.5 * (i + 1), 0, 1]);
  const skin = joints.reduce((made, joint) => made.addJoint(joint), document.createSkin());
  const plant = nodeOf(document, 'plant', stalk).setSkin(
    skin.setInverseBindMatrices(accessor(document, 'MAT4', unbind)),
  );

  const clip = document.createAnimation('sway');
  const times = accessor(document, 'SCALAR', [0, 1, 2]);
  const animate = (node: Node, path: 'rotation' | 'weights', values: number[]): void => {
    const output = accessor(document, path === 'rotation' ? 'VEC4' : 'SCALAR', values);
    const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
    clip
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path));
  };
  for (const joint of joints) animate(joint, 'rotation', [15, -20, 15].flatMap(quaternion.from));
  animate(plant, 'weights', [0, 1, 0]);

  const pot: Vec2[] = [
    [0.3, 0],
    [0.42, 0.5],
    [0.42, 0.5],
    [0.47, 0.5],
    [0.47, 0.5],
    [0.47, 0.62],
    [0.47, 0.62],
    [0.4, 0.62],
    [0.4, 0.62],
    [0, 0.52],
  ];
  return [
    plant,
    joints[0],
    nodeOf(document, 'pot', lathe(document, pot, 24).setMaterial(finish(document, [0.55, 0.18, 0.08], 0, 0.85))),
  ];
}

const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
for (const make of [spheres, pawns, lamps, sprout]) {
  const document = new Document();
  document.createBuffer();
  const scene = document.createScene();
  for (const node of make(document)) scene.addChild(node);
  await io.write(fileURLToPath(new URL(`../${make.name}.glb`, import.meta.url)), document);
}
