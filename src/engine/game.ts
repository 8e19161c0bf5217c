import type { GameObject, GameObjectOptions } from '../scene/game-object.ts';
import type { Mesh } from '../scene/mesh.ts';
import type { Model } from '../scene/model.ts';
import type { Scene } from '../scene/scene.ts';
import type { Texture, TextureOptions } from '../scene/texture.ts';
import type { Input, InputRecording } from './input.ts';

/** One fixed step of game logic. */
export interface Step {
  /** Counted from 0. */
  readonly index: number;
  /** Seconds at the end of the step. */
  readonly time: number;
  /** The step's length in seconds, which never varies. */
  readonly deltaTime: number;
  readonly input: Input;
}

/** An object's own logic. It runs every step while the object is in the scene, in view or not. */
export type Behavior = (object: GameObject, step: Step) => void;

/** A scene with its logic. */
export interface Game {
  readonly scene: Scene;
  /** Runs once a step, before the objects' behaviors. The picture at time 0 comes before the first step. */
  update?(step: Step): void;
  /** Default: 60. */
  readonly stepsPerSecond?: number;
  /** A play-through to replay when no other input is given. */
  readonly input?: InputRecording;
  /** Values for the preview to show. */
  status?(): Readonly<Record<string, string | number | boolean>>;
}

/** Reads files, by paths that are relative to the scene module. */
export interface ResourceLoader {
  /** A scene file, a Tiled map or a model, to start from. */
  scene(path: string): Promise<Scene>;
  /** A PNG, JPEG or WebP picture. */
  texture(path: string, options?: TextureOptions): Promise<Texture>;
  /** An OBJ file. */
  mesh(path: string): Promise<Mesh>;
  /** A glTF file or a Tiled map. */
  model(path: string): Promise<Model>;
  /** A recorded input file. */
  input(path: string): Promise<InputRecording>;
  /** Data of your own. */
  json(path: string): Promise<unknown>;
}

/** Brings objects into the game and takes them out, while the scene is built or in any step. */
export interface Spawner {
  /** Adds an object to a scene or a group, and returns it. A behavior given during a step first runs in the next. */
  spawn(
    this: void,
    parent: Scene | GameObject,
    object: GameObject | GameObjectOptions,
    behavior?: Behavior,
  ): GameObject;
  /** Takes an object and its children out of the scene at once. Their behaviors do not run again. */
  destroy(this: void, object: GameObject): void;
}

export interface GameContext extends Spawner {
  readonly load: ResourceLoader;
}

/** Loads resources and builds a scene. It is called again for each replay, so all state belongs inside it. */
export type GameFactory = (context: GameContext) => Game | Scene | Promise<Game | Scene>;

/** Gives a scene module's default export its types. */
export const defineGame = <Built extends ReturnType<GameFactory>>(factory: (context: GameContext) => Built) => factory;
