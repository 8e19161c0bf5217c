import { checkChoice } from '../../check.ts';
import type { InstanceOptions, Model } from '../../scene/model.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Assets, SourceFile } from '../assets.ts';
import { createModelScene, frameScene } from '../model-scene.ts';
import { UP_AXES } from '../view-options.ts';
import { fileCamera } from './cameras.ts';
import { readContents } from './contents.ts';
import { Floor } from './floor.ts';
import { GltfFile } from './gltf-file.ts';
import { lightAsInFile, lightInStudio } from './lighting.ts';
import { GltfModel } from './model.ts';
import { LIGHTINGS, type GltfOptions } from './options.ts';

export type { GltfOptions };

/** Poses of a clip that the camera is fitted to. */
const POSES = 8;

/** Reads a .gltf or a .glb. With `uses`, only the clips and pictures that those instances need are decoded. */
export async function loadGltf(file: SourceFile, assets: Assets, uses?: readonly InstanceOptions[]): Promise<Model> {
  const gltf = new GltfFile(file, assets);
  return new GltfModel(gltf, await readContents(gltf, uses));
}

/** A model on its own, lit and framed. */
export async function loadGltfScene(file: SourceFile, assets: Assets, options: GltfOptions = {}): Promise<Scene> {
  const lighting = checkChoice('lighting', options.lighting ?? 'file', LIGHTINGS);
  const use = { clip: options.clip, shader: lighting === 'unlit' ? 'unlit' : undefined };
  const gltf = new GltfFile(file, assets);
  const model = new GltfModel(gltf, await readContents(gltf, [use]));

  const scene = createModelScene(options);
  const { group, objects, lights, duration } = model.build(scene, use);
  // The studio's light comes from +y, so it is the model that turns.
  if (checkChoice('up', options.up ?? 'y', UP_AXES) === 'z') group.transform.rotation = { pitch: -90 };
  scene.add(group);
  const times = duration > 0 ? Array.from({ length: POSES + 1 }, (_, pose) => (duration * pose) / POSES) : [0];
  const isInStudio = lighting === 'studio' || (lighting === 'file' && lights.every(({ intensity }) => intensity === 0));
  const floor = isInStudio && options.shadows ? gltf.blame([], () => new Floor(scene, times)) : undefined;

  if (options.camera === undefined) {
    const outline = gltf.blame([], () => floor?.addShadowOutline());
    gltf.blame([], () => frameScene(scene, { ...options, up: 'y' }, times));
    outline?.remove();
  } else {
    scene.camera = fileCamera(gltf, options.camera, objects, options.size);
  }
  if (isInStudio) lightInStudio(scene, options, floor);
  else if (lighting === 'file') lightAsInFile(gltf, scene, lights, options);
  scene.animate(0);
  return scene;
}
