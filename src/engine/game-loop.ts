import { checkChoice, checkFinite, checkRange } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { Scene, type AdvanceOptions, type SceneDriver } from '../scene/scene.ts';
import { Behaviors } from './behaviors.ts';
import { followOf } from './follow.ts';
import type { Game, Spawner } from './game.ts';
import { InputPlayer, type InputRecording } from './input.ts';
import { DEFAULT_STEPS_PER_SECOND, stepsEndedBy } from './steps.ts';

export interface GameLoopOptions {
  /** Loads resources and builds the scene, afresh each time. */
  build(spawner: Spawner): Game | Scene | Promise<Game | Scene>;
  /** Default: the game's own, or none. */
  readonly input?: InputRecording;
  /** Rewords what the game's code throws. */
  explain?(error: unknown): unknown;
}

/** One run of a game from its start. */
interface Run {
  readonly game: Game;
  readonly behaviors: Behaviors;
  readonly stepsPerSecond: number;
  readonly player: InputPlayer;
  /** How many have been taken. Infinity marks a run that cannot go on, since every time is then in its past. */
  steps: number;
}

/** Milliseconds of steps after which the event loop gets a turn. */
const TURN = 25;

/** Steps a game up to the time of each picture. Going back in time replays from the start. */
export class GameLoop implements SceneDriver {
  readonly #options: GameLoopOptions;
  #run!: Run;
  #input: InputRecording | undefined;
  #pending: Promise<unknown> = Promise.resolve();

  /** Resolves to the game's scene at time 0. A scene with no logic needs no loop, and gets none. */
  static async start(options: GameLoopOptions): Promise<Scene> {
    const loop = new GameLoop(options);
    await loop.#explained(() => loop.#restart());
    return loop.#run.game.scene;
  }

  private constructor(options: GameLoopOptions) {
    this.#options = options;
    this.#input = options.input;
  }

  get stepsPerSecond(): number {
    return this.#run.stepsPerSecond;
  }

  /** The play-through that is being replayed. */
  get input(): InputRecording {
    return this.#input ?? this.#run.game.input ?? [];
  }

  /** Replays from the start with other input, to which events that are still to come may be appended later. */
  set input(recording: InputRecording) {
    this.#input = recording;
    this.#run.steps = Infinity;
  }

  status(): Promise<ReturnType<NonNullable<Game['status']>>> {
    return this.#explained(async () => this.#run.game.status?.() ?? {});
  }

  advanceTo(time: number, options: AdvanceOptions = {}): Promise<Scene> {
    const scene = this.#pending.then(() => this.#advance(time, options));
    this.#pending = scene.catch(() => {});
    return scene;
  }

  async #advance(time: number, { viewport, signal }: AdvanceOptions): Promise<Scene> {
    const steps = stepsEndedBy(checkFinite('time', time), this.stepsPerSecond);
    if (steps > LIMITS.gameSteps) {
      const problem = `${time} s is more than the limit of ${LIMITS.gameSteps} steps of game logic away`;
      throw new InputError({ place: 'time', problem });
    }
    if (steps < this.#run.steps) await this.#explained(() => this.#restart());
    const run = this.#run;
    const { scene } = run.game;
    followOf(scene)?.restore();
    for (;;) {
      signal?.throwIfAborted();
      await this.#explained(async () => stepForATurn(run, steps));
      if (run.steps >= steps) break;
      await new Promise((resolve) => setImmediate(resolve));
    }
    await this.#explained(async () => scene.animate(time));
    followOf(scene)?.place(viewport);
    return scene;
  }

  async #restart(): Promise<void> {
    const behaviors = new Behaviors();
    const game = toGame(await this.#options.build(behaviors));
    const stepsPerSecond = checkRange('stepsPerSecond', game.stepsPerSecond ?? DEFAULT_STEPS_PER_SECOND, 1, 1000);
    const player = new InputPlayer(this.#input ?? game.input ?? [], stepsPerSecond);
    const hasLogic = game.update || game.status || behaviors.count > 0;
    if (hasLogic && game.scene.driver instanceof GameLoop) {
      const fix = "Build the scene inside the factory. To extend another module, call that module's factory";
      throw new InputError({ problem: 'the factory returned a scene that is already being played', fix });
    }
    if (hasLogic) game.scene.driver = this;
    followOf(game.scene)?.start(0);
    this.#run = { game, behaviors, stepsPerSecond, player, steps: 0 };
  }

  /** Runs the game's own code. If that throws, its state is unknown, so the next picture starts afresh. */
  async #explained<T>(action: () => Promise<T>): Promise<T> {
    try {
      return await action();
    } catch (error) {
      if (this.#run) this.#run.steps = Infinity;
      throw this.#options.explain?.(error) ?? error;
    }
  }
}

function stepForATurn(run: Run, steps: number): void {
  const { game, behaviors, player, stepsPerSecond } = run;
  const end = performance.now() + TURN;
  while (run.steps < steps && performance.now() < end) {
    const index = run.steps++;
    const step = { index, time: run.steps / stepsPerSecond, deltaTime: 1 / stepsPerSecond, input: player };
    player.startStep(index);
    game.scene.animate(step.time);
    behaviors.step(game.scene, step, () => refusePromise(game.update?.(step)));
    followOf(game.scene)?.step(step.deltaTime);
  }
}

function refusePromise(result: unknown): void {
  if (!(result instanceof Promise)) return;
  result.catch(() => {});
  const problem = 'it is async, so a picture would depend on timing';
  throw new InputError({ place: 'update', problem, fix: 'Load in the factory, or through a ChunkStream' });
}

function toGame(built: Game | Scene): Game {
  if (built instanceof Scene) return { scene: built };
  if (!(built?.scene instanceof Scene)) {
    const problem = 'the factory returned no scene';
    throw new InputError({ problem, fix: 'Return a Scene, or { scene, update }, and await what you load' });
  }
  // Logic under a wrong name would silently never run.
  for (const [name, value] of built.update ? [] : Object.entries(built)) {
    if (typeof value === 'function') checkChoice('game', name, ['update', 'status']);
  }
  return built;
}
