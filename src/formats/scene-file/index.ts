import { toColor } from '../../math/color.ts';
import { Scene } from '../../scene/scene.ts';
import type { SourceFile } from '../assets.ts';
import { parseJson } from '../json.ts';
import { buildCamera, connectCamera } from './camera.ts';
import { addLights } from './lights.ts';
import { Locator } from './locator.ts';
import type { Lookups } from './object-checks.ts';
import { ObjectCount } from './object-count.ts';
import { addObjects } from './objects.ts';
import { loadResources, type ResourceReaders } from './resources.ts';
import { sceneFile, type CameraData, type SceneData } from './schema.ts';
import { validate } from './validate.ts';

type Following = Partial<Exclude<CameraData['follow'], string | undefined>> & Pick<CameraData, 'bounds'>;

export interface SceneFileHost extends ResourceReaders, Pick<Lookups, 'checkUniforms'> {
  /** Makes the camera follow an object and stay within bounds. */
  followCamera(scene: Scene, options: Following): void;
}

export async function loadSceneFile(file: SourceFile, host: SceneFileHost): Promise<Scene> {
  const document = parseJson(file);
  const locator = new Locator(file.path, document);
  const count = locator.at(['objects'], () => new ObjectCount(document.value));
  const data = validate(sceneFile, document.value, locator);
  const { camera = {}, viewport, objects = [], lights = [] } = data;

  const scene = locator.within(
    [],
    () =>
      new Scene({
        ...data,
        camera: locator.within(['camera'], () => buildCamera(camera, viewport)),
        grid: buildGrid(data.grid),
        lights: [],
      }),
  );
  const models = await loadResources(data, scene.resources, host, locator);
  const names = addObjects(
    objects,
    scene,
    { models, count, resources: scene.resources, checkUniforms: host.checkUniforms },
    locator,
  );
  scene.root.animations = [
    ...connectCamera(scene.camera, camera, names, locator),
    ...addLights(lights, scene, names, locator),
  ];

  const { follow, bounds } = camera;
  const following = typeof follow === 'string' ? { target: follow } : follow;
  if (bounds) locator.at(['camera', 'bounds'], () => host.followCamera(scene, { bounds }));
  if (following) locator.at(['camera', 'follow'], () => host.followCamera(scene, { ...following, bounds }));
  return scene;
}

function buildGrid(grid: SceneData['grid']): Scene['grid'] {
  if (typeof grid !== 'object') return grid ? {} : undefined;
  return { ...grid, color: grid.color === undefined ? undefined : toColor(grid.color, 'grid.color') };
}
