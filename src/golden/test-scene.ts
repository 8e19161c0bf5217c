import { allInOrder } from '../all-in-order.ts';
import { InputError } from '../errors.ts';
import type { LoadOptions } from '../load/load-options.ts';
import { loadScene } from '../load/load-scene.ts';
import type { Renderer } from '../renderer/renderer.ts';
import type { GoldenVariant, Scene } from '../scene/scene.ts';
import { checkGolden, readGolden, type CheckOptions } from './check-golden.ts';
import { checkGoldenName, goldenPath, pathKey, shownPath } from './paths.ts';
import type { GoldenResult } from './results.ts';
import { changedIndices, nameSuspects } from './suspects.ts';

export interface SceneTestContext extends CheckOptions {
  readonly renderer: Renderer;
  readonly load?: LoadOptions;
  /** The scene that each golden belongs to, by `pathKey`, as far as it is known. */
  readonly owners: Map<string, string>;
}

/** Makes sure that each of a scene's goldens has a file of its own. */
function claimGoldens(file: string, variants: readonly GoldenVariant[], owners: Map<string, string>): void {
  if (variants.length === 0) {
    throw new InputError({ place: 'goldens', problem: 'the list is empty, so nothing would be checked' });
  }
  const claimed = new Set<string>();
  for (const [index, { name }] of variants.entries()) {
    const place = `goldens[${index}].name`;
    const path = goldenPath(file, name === undefined ? undefined : checkGoldenName(place, name));
    const key = pathKey(path);
    const owner = owners.get(key) ?? file;
    if (owner !== file || claimed.has(key)) {
      const problem = `${shownPath(path)} is already a golden of ${owner === file ? 'this scene' : owner}`;
      throw new InputError({ place, problem, fix: 'Give it a name of its own' });
    }
    claimed.add(key);
    owners.set(key, file);
  }
}

/** A misspelt layer would give a golden that checks nothing new. Game logic decides which there are at a time. */
async function checkHiddenLayers(scene: Scene, { hideLayers, time = 0, size }: GoldenVariant): Promise<void> {
  if (!hideLayers) return;
  const drawn = (await scene.driver?.advanceTo(time, { viewport: size })) ?? scene;
  for (const name of hideLayers) drawn.get(name);
}

async function testVariant(scene: Scene, variant: GoldenVariant, path: string, context: SceneTestContext) {
  const { renderer, update, tolerance } = context;
  const [golden, frame] = await allInOrder([readGolden(path, update), renderer.render(scene, variant)]);
  await checkHiddenLayers(scene, variant);
  const verdict = await checkGolden(frame, golden, context);
  const count = verdict.comparison?.changedPixels;
  if (verdict.status === 'passed' || !count) return verdict;
  const drawn = await renderer.objectsAt(scene, variant, changedIndices(golden.stored!.image, frame, count, tolerance));
  return { ...verdict, objects: nameSuspects(drawn, count) };
}

/** A fault in a scene's own code keeps its stack, which says where it is. */
const messageOf = (error: unknown): string =>
  error instanceof InputError ? error.message : ((error as Error | undefined)?.stack ?? String(error));

/** Checks each golden that a scene asks for. Whatever goes wrong is a result, so that the other scenes still run. */
export async function* testScene(file: string, context: SceneTestContext): AsyncIterable<GoldenResult> {
  let start = performance.now();
  const result = (variant: string | undefined, outcome: Pick<GoldenResult, 'status' | 'error'>): GoldenResult => {
    const milliseconds = Math.round(performance.now() - start);
    start = performance.now();
    return { scene: file, variant, golden: shownPath(goldenPath(file, variant)), ...outcome, milliseconds };
  };
  const broken = (error: unknown) => ({ status: 'error', error: messageOf(error) }) as const;

  let scene: Scene;
  try {
    scene = await loadScene(file, context.load);
    claimGoldens(file, scene.goldens, context.owners);
  } catch (error) {
    return yield result(undefined, broken(error));
  }
  for (const variant of scene.goldens) {
    const path = goldenPath(file, variant.name);
    yield result(variant.name, await testVariant(scene, variant, path, context).catch(broken));
  }
}
