import { describe, expect, test } from 'vitest';
import { InputPlayer } from '../../src/engine/input.ts';
import { formatInput, parseInput } from '../../src/load/input-file.ts';
import { createRandom } from '../../src/math/random.ts';
import { Recorder } from '../../src/preview/recorder.ts';
import { stepsEndedBy } from '../../src/engine/steps.ts';
import { fuzz, mutateText } from '../support/mutate.ts';

const parse = (text) => parseInput({ path: 'walk.input.json', bytes: Buffer.from(text) });

function readings(recording, rate, steps, read) {
  const player = new InputPlayer(recording, rate);
  return Array.from({ length: steps }, (_, step) => (player.startStep(step), read(player)));
}

describe('playing', () => {
  test('an event holds from the first step that starts at or after it', () => {
    const recording = [
      { time: 0.1, x: 1 },
      { time: 0.25, y: -0.5 },
      { time: 0.3, x: 0 },
    ];
    expect(readings(recording, 10, 5, ({ x, y }) => [x, y])).toEqual([
      [0, 0],
      [1, 0],
      [1, 0],
      [0, -0.5],
      [0, -0.5],
    ]);
  });

  test('a button is pressed once, held, and released once; a tap within a step counts', () => {
    const recording = [1, 3, 4.2, 4.4].map((time, i) => ({ time, buttons: i % 2 ? [] : ['space'] }));
    const state = (input) => ['pressed', 'held', 'released'].filter((is) => input[is]('space')).join();
    expect(readings(recording, 1, 7, state)).toEqual([
      '',
      'pressed,held',
      'held',
      'released',
      '',
      'pressed,released',
      '',
    ]);
  });

  test('a misspelt button is refused', () => {
    expect(() => new InputPlayer([], 60).held('spcae')).toThrow('Did you mean "space"?');
  });
});

describe('files', () => {
  const TEXT = '{\n"version": 1,\n"events": [\n{ "time": 1, "x": 1 },\n{ "time": 2, "buttons": ["a"] }\n]\n}';

  test('a byte-order mark, CRLF, comments and no version change nothing', () => {
    expect(parse(`\uFEFF// Mine.\n${TEXT.replace('"version": 1,', '')}`.replaceAll('\n', '\r\n'))).toEqual(parse(TEXT));
  });

  test.each([
    ['"version": 1,', '"version": 2, "gamepads": [],', ':2: version: 2 is not 1'],
    ['"x": 1', '"x": 3', ':4: events[0].x: 3 is not between -1 and 1'],
    ['"x": 1', '"X": 1', ':4: events[0].X: this key is unknown'],
    ['"time": 2', '"time": 0.5', ':5: events[1].time: 0.5 is before the previous event'],
    ['"time": 1', '"time": -1', ':4: events[0].time: -1 is not between'],
    ['"a"', '"Space"', ':5: events[1].buttons[0]: "Space" is unknown. Did you mean "space"?'],
  ])('%s written as %s is refused', (from, to, message) => {
    expect(() => parse(TEXT.replace(from, to))).toThrow(`walk.input.json${message}`);
  });

  test('a damaged file is read or refused, and never crashes', async () => {
    const { refused } = await fuzz(async (seed) => void parse(mutateText(TEXT, seed)), 300);
    expect(refused).toBeGreaterThan(50);
  });
});

describe('recording', () => {
  const keys = (time, x, buttons = []) => ({ time, x, y: 0, z: 0, w: 0, buttons });

  test.each([7, 60, 1000])('at %i steps a second, a saved file replays what was played live', (rate) => {
    const random = createRandom(rate);
    const recorder = new Recorder([]);
    const live = new InputPlayer(recorder.events, rate);
    const read = (input) => [input.x, input.pressed('a')];
    const played = [];
    for (let time = 0; time < 5;) {
      const change = () => keys(time, Math.floor(3 * random()) - 1, random() < 0.5 ? ['a'] : []);
      const changes = Array.from({ length: Math.floor(2.2 * random() * random()) }, change);
      recorder.advanceTo((time += 0.05 * random()), changes, rate);
      while (played.length < stepsEndedBy(time, rate)) played.push((live.startStep(played.length), read(live)));
    }
    expect(new Set(played.map(([x]) => x)).size).toBe(3);
    expect(readings(parse(formatInput(recorder.events)), rate, played.length, read)).toEqual(played);
  });

  test('a tap between two frames lasts a step', () => {
    const recorder = new Recorder([]);
    recorder.advanceTo(0.1, [keys(0, 1), keys(0, 0)], 60);
    expect(readings(recorder.events, 60, 3, ({ x }) => x)).toEqual([1, 0, 0]);
  });

  test('going back keeps the recording, until a key takes over', () => {
    const recorder = new Recorder([keys(1, 1), keys(3, 0)]);
    recorder.advanceTo(5, [], 60);
    recorder.advanceTo(2, [], 60);
    expect(recorder.events).toHaveLength(2);
    recorder.advanceTo(2.1, [keys(2, -1)], 60);
    expect(recorder.events).toEqual([keys(1, 1), keys(2, -1)]);
  });
});
