import { describe, expect, test } from 'vitest';
import { Camera2D, createRenderer, GameObject, Mesh, PerspectiveCamera, Scene } from '../../src/index.ts';
import { defineShader, vec3 } from '../../src/shader.ts';
import { colorsOf, draw, expectSamePixels } from '../pipeline/drawing.ts';
import { addMesh, deepScene, flatCamera, flatScene, sheet } from '../pipeline/props.ts';
import { RICH_SCENES } from '../pipeline/rich-scenes.ts';
import { forSeeds } from '../reference/seeds.ts';

/** Enough for the spatial index to build its trees. */
const SETTLING_FRAMES = 8;

async function settle(scene) {
  for (let frame = 0; frame < SETTLING_FRAMES; frame++) await draw(scene, { region: [0, 0, 1, 1] });
}

async function expectCullingUnseen(scene, what?, mode?) {
  const [culled, whole] = [await draw(scene, { mode }), await draw(scene, { mode, culling: false })];
  expectSamePixels(culled, whole, what);
  return { culled, whole };
}

describe.for(RICH_SCENES)('in a rich %s scene, culling changes no pixel', ([, build]) => {
  test('at first sight', () =>
    forSeeds(12, async (dice) => {
      const mode = dice.seed % 4 ? 'normal' : 'wireframe';
      const { culled, whole } = await expectCullingUnseen(build(dice).scene, mode, mode);
      expect(culled.stats.objectsDrawn).toBeLessThan(whole.stats.objectsDrawn);
      expect([whole.stats.objectsCulled, whole.stats.tilesCulled]).toEqual([0, 0]);
    }));

  test('while objects move, change, spawn, die and are re-parented', () =>
    forSeeds(4, async (dice) => {
      const { scene, groups, spawn } = build(dice);
      scene.samples = 1;
      const anyChild = () =>
        dice.pick(dice.pick(groups).children.filter((child) => !groups.includes(child))) ?? spawn();
      const step = scene.camera.type === '2d' ? 60 : 2;
      const changes = {
        move: () => (anyChild().transform.position = spawn().transform.position),
        grow: () => (anyChild().transform.scale = 3 * step),
        thicken: () => (anyChild().thickness = dice.whole(1, 60)),
        reshape: () => (anyChild().mesh = spawn().mesh),
        blink: (object = anyChild()) => (object.visible = !object.visible),
        spawn: () => dice.pick(groups).add(spawn()),
        sprout: () => anyChild().add(new GameObject({ mesh: 'quad', position: dice.point([5, 5]) })),
        die: () => anyChild().remove(),
        reparent: () => dice.pick(groups).add(anyChild()),
        moveGroup: () => dice.pick(groups).transform.translate(...dice.point([step, step])),
        turnGroup: () => dice.pick(groups).transform.rotate(dice.between(-40, 40)),
        pan: () => scene.camera.transform.translate(...dice.point([step, step])),
      };
      for (let frame = 0; frame < 30; frame++) {
        if (frame % 6 === 0) await settle(scene);
        const [name, change] = dice.pick(Object.entries(changes));
        const inBulk = ['move', 'spawn', 'die', 'reparent'].includes(name) && dice.chance();
        for (let i = inBulk ? 150 : 4; i > 0; i--) change();
        changes.pan();
        await expectCullingUnseen(scene, `frame ${frame}, after ${name}`);
      }
    }));
});

describe('once the index has settled, an object that was out of view shows', () => {
  const FAR = [5000, 0];
  const SLAB = { positions: [-6000, -99, 0, 0, 0, 0, -6000, 99, 0] };
  const CHANGES = {
    'when it moves': ({ object }) => object.transform.translate(-FAR[0], 0),
    'when its parent moves': ({ object }) => object.parent.transform.translate(-FAR[0], 0),
    'when it takes a larger mesh': ({ scene, object }) => (object.mesh = addMesh(scene, SLAB)),
    "when its mesh's key is given to a larger one": ({ scene, object }) =>
      scene.resources.meshes.set(object.mesh, new Mesh(SLAB)),
    'when it morphs': ({ object }) => (object.morphWeights = [1]),
    'when it takes a parallax': ({ scene, object }) => {
      object.parallax = [-1, 1];
      scene.camera.transform.position = [-FAR[0], 0];
    },
    'when a shader moves its vertices': ({ scene, object }) => {
      const vertex = ({ position }) => ({ position: position.sub(vec3(FAR[0], 0, 0)) });
      scene.resources.shaders.set(
        'shift',
        defineShader({ vertex, displacement: FAR[0], fragment: ({ color }) => color }),
      );
      object.shader = 'shift';
    },
  };

  test.for(Object.entries(CHANGES))('%s', async ([, change]) => {
    const scene = new Scene({ viewport: [40, 40], background: 'black' });
    const morphTargets = [{ positions: Float32Array.from({ length: 9 }, (_, i) => (i % 3 ? 0 : -FAR[0])) }];
    const mesh = addMesh(scene, { positions: [-9, -9, 0, 9, -9, 0, 0, 9, 0], morphTargets });
    const crowd = () =>
      Array.from({ length: 100 }, (_, i) => new GameObject({ mesh: 'quad', position: [FAR[0] + i, 900] }));
    const object = new GameObject({ mesh, position: FAR });
    scene.add({ children: [...crowd(), new GameObject({ children: [...crowd(), object] })] });
    await settle(scene);
    expect(colorsOf(await draw(scene))).toEqual(['#000000ff']);
    change({ scene, object });
    expect(colorsOf((await expectCullingUnseen(scene)).culled)).toContain('#ffffffff');
  });
});

test('the parts of a large mesh that are out of view are left out unseen', () =>
  forSeeds(8, async (dice) => {
    const scene = dice.seed % 2 ? deepScene(dice) : flatScene(dice, { camera: flatCamera(dice) });
    const hills = sheet(300, 300, (x, y) => [3 * (x - 150), 3 * (y - 150), dice.between(-1, 1)]);
    const mesh = addMesh(scene, { ...hills, colors: hills.positions.flatMap((_, i) => (i % 3 ? [] : dice.color())) });
    scene.add({ mesh, doubleSided: true, rotation: dice.between(0, 360), scale: [dice.pick([1, -1]), 1.5] });
    const { culled, whole } = await expectCullingUnseen(scene);
    expect(culled.stats.triangles).toBeLessThan(whole.stats.triangles);
  }));

test('two renderers may take turns with a scene that changes', () =>
  forSeeds(2, async (dice) => {
    await using other = await createRenderer({ threads: 1 });
    const { scene, groups, spawn } = RICH_SCENES[0][1](dice);
    await settle(scene);
    for (let frame = 0; frame < 6; frame++) {
      for (const child of groups[1].children.slice(0, 20)) child.transform.position = spawn().transform.position;
      expectSamePixels(await (frame % 2 ? draw(scene) : other.render(scene)), await draw(scene, { culling: false }));
    }
  }));

test('a layer with parallax scrolls at its own rate, which multiplies down a hierarchy', async () => {
  const drawAt = (camera, position, parallax = [1, 1]) => {
    const scene = new Scene({ viewport: [60, 60], camera: new Camera2D({ position: camera }) });
    scene.add({ parallax, children: [new GameObject({ mesh: 'quad', color: 'red', scale: 10, position, parallax })] });
    return draw(scene);
  };
  expectSamePixels(await drawAt([4000, 900], [1005, 7], [0.5, 0]), await drawAt([0, 0], [5, 7]));
});

describe('stats', () => {
  test.for([
    ['2D', new Camera2D({ zoom: 10 })],
    ['3D', new PerspectiveCamera({ position: [0, 0, 5], lookAt: [0, 0, 0], fov: 90 })],
  ])('in %s count what is drawn and culled, before the index settles and after', async ([, camera]) => {
    const scene = new Scene({ viewport: [100, 100], camera });
    for (let x = -500; x < 500; x++) scene.add({ mesh: 'quad', position: [3 * x + 1, 0], scale: 0.5 });
    const expected = { objectsDrawn: 4, objectsCulled: 996, triangles: 8, threads: 1 };
    expect((await draw(scene)).stats).toMatchObject(expected);
    await settle(scene);
    expect((await draw(scene)).stats).toMatchObject(expected);
    expect((await draw(scene, { culling: false })).stats).toMatchObject({ objectsDrawn: 1000, objectsCulled: 0 });
  });

  test('what is behind the camera or past the far plane is culled, and a group out of view counts once', async () => {
    const scene = new Scene({ camera: new PerspectiveCamera({ far: 50 }) });
    for (const z of [-5, 5, 60]) scene.add({ mesh: 'cube', position: [0, 0, z] });
    scene.add({ position: [99, 0, 5], children: [new GameObject({ mesh: 'cube' }), new GameObject({ mesh: 'cube' })] });
    expect((await draw(scene)).stats).toMatchObject({ objectsDrawn: 1, objectsCulled: 3, drawCalls: 1, triangles: 12 });
  });
});
