import * as v from 'valibot';
import { AXES, BUTTONS, checkRecording, type InputRecording } from '../engine/input.ts';
import type { SourceFile } from '../formats/assets.ts';
import { parseJson } from '../formats/json.ts';
import { Locator } from '../formats/scene-file/locator.ts';
import { between, choice, isNot, isObject, list, number, object } from '../formats/scene-file/shapes.ts';
import { validate } from '../formats/scene-file/validate.ts';

const VERSION = 1;

const axis = v.optional(between(-1, 1));
const version = v.optional(
  v.literal(VERSION, isNot(`${VERSION}, the version that can be read`, `Write ${VERSION}, or update ckrender`)),
);
const event = object({ time: number, x: axis, y: axis, z: axis, w: axis, buttons: v.optional(list(choice(BUTTONS))) });
const inputFile = object({ version, events: list(event) });

/** Reads a recorded input file. */
export function parseInput(file: SourceFile): InputRecording {
  const document = parseJson(file);
  const locator = new Locator(file.path, document);
  // The version comes first, since a later one may have keys that are unknown here.
  if (isObject(document.value)) validate(v.object({ version }), document.value, locator);
  const { events } = validate(inputFile, document.value, locator);
  locator.within([], () => checkRecording('events', events));
  return events;
}

/** A recorded input file, with an event a line and only what it changes. */
export function formatInput(recording: InputRecording): string {
  const state: Record<string, string> = { ...Object.fromEntries(AXES.map((name) => [name, '0'])), buttons: '[]' };
  const lines = recording.flatMap(({ time, ...controls }) => {
    const changes = Object.entries(controls)
      .map(([name, value]) => [name, JSON.stringify(value)])
      .filter(([name, text]) => text !== undefined && text !== state[name]);
    Object.assign(state, Object.fromEntries(changes));
    const fields = changes.map(([name, text]) => `"${name}": ${text}`);
    return fields.length > 0 ? [`\n    { "time": ${time}, ${fields.join(', ')} }`] : [];
  });
  return `{\n  "version": ${VERSION},\n  "events": [${lines.join(',')}\n  ]\n}\n`;
}
