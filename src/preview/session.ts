import { GameLoop } from '../engine/game-loop.ts';
import type { InputRecording } from '../engine/input.ts';
import type { LoadOptions } from '../load/load-options.ts';
import { loadScene } from '../load/load-scene.ts';
import type { Vec2 } from '../math/vector.ts';
import type { Frame } from '../renderer/frame.ts';
import type { RenderOptions } from '../renderer/render-options.ts';
import type { Renderer } from '../renderer/renderer.ts';
import type { Camera } from '../scene/camera.ts';
import { Scene } from '../scene/scene.ts';
import type { FrameReport, FrameRequest } from './protocol.ts';
import { Recorder } from './recorder.ts';
import { changedCamera } from './view.ts';
import { Watcher } from './watcher.ts';

export interface SessionOptions extends Pick<RenderOptions, 'size' | 'samples' | 'hideLayers'> {
  readonly load?: LoadOptions;
}

/** A larger picture, such as a whole map, is shown through a window of this size. */
const LARGEST: Vec2 = [1920, 1080];

/** One input being previewed: its scene, which is loaded again when a file changes, and the keys played so far. */
export class Session implements Disposable {
  /** Hears that the next frame will be of changed files. */
  onChange = (): void => {};
  readonly #input: string;
  readonly #renderer: Renderer;
  readonly #options: SessionOptions;
  readonly #watcher = new Watcher(() => {
    this.#scene = undefined;
    this.onChange();
  });
  readonly #spareFrames: Frame[] = [];
  #scene: Promise<Scene> | undefined;
  #recorder = new Recorder([]);
  #warnings: string[] = [];
  #pending: Promise<unknown> = Promise.resolve();

  constructor(input: string, renderer: Renderer, options: SessionOptions) {
    this.#input = input;
    this.#renderer = renderer;
    this.#options = options;
  }

  get recording(): InputRecording {
    return this.#recorder.events;
  }

  /** Frames are drawn one at a time, since each moves the same game. */
  draw(request: FrameRequest): Promise<{ frame: Frame; report: FrameReport }> {
    const drawn = this.#pending.then(() => this.#draw(request));
    this.#pending = drawn.catch(() => {});
    return drawn;
  }

  /** Takes a frame back, to draw a later one into. */
  release(frame: Frame): void {
    this.#spareFrames.push(frame);
  }

  [Symbol.dispose](): void {
    this.#watcher[Symbol.dispose]();
  }

  async #load(): Promise<Scene> {
    const warnings: string[] = (this.#warnings = []);
    this.#watcher.add(this.#input);
    const scene = await loadScene(this.#input, {
      ...this.#options.load,
      onFile: (path) => this.#watcher.add(path),
      onWarning: (warning) => warnings.push(warning.message),
    });
    if (scene.driver instanceof GameLoop) {
      // What the user has played is replayed on the changed game, which so carries on from the same moment.
      if (!this.#recorder.live) this.#recorder = new Recorder(scene.driver.input);
      scene.driver.input = this.#recorder.events;
    }
    return scene;
  }

  async #draw({ time, mode, view, controls }: FrameRequest): Promise<{ frame: Frame; report: FrameReport }> {
    const loaded = await (this.#scene ??= this.#load());
    const game = loaded.driver instanceof GameLoop ? loaded.driver : undefined;
    if (game) this.#recorder.advanceTo(time, controls, game.stepsPerSecond);

    const { samples, hideLayers, size = windowSize(loaded.camera) } = this.#options;
    using borrowed = new DisposableStack();
    // The view can change only between the scene's logic and the drawing, so it goes in a driver of its own.
    const viewed = new Scene({ camera: loaded.camera });
    viewed.driver = {
      async advanceTo(_time, options) {
        if (!loaded.driver) loaded.animate(time);
        const scene = (await loaded.driver?.advanceTo(time, options)) ?? loaded;
        borrowed.adopt(scene.camera, (camera) => void (scene.camera = camera));
        if (view) scene.camera = changedCamera(scene.camera, view, size);
        return scene;
      },
    };
    const into = this.#spareFrames.pop();
    const frame = await this.#renderer.render(viewed, { time, mode, size, samples, hideLayers, into });
    const report = {
      width: frame.width,
      height: frame.height,
      is3D: loaded.camera.type !== '2d',
      stats: frame.stats,
      status: (await game?.status()) ?? {},
      inputEnd: game && (this.recording.at(-1)?.time ?? 0),
      warnings: this.#warnings,
    };
    return { frame, report };
  }
}

function windowSize({ type, viewport: [width, height] }: Camera): Vec2 {
  if (type === '2d') return [Math.min(width, LARGEST[0]), Math.min(height, LARGEST[1])];
  const scale = Math.min(1, LARGEST[0] / width, LARGEST[1] / height);
  return [Math.ceil(width * scale), Math.ceil(height * scale)];
}
