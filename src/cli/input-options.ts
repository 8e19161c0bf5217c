// The options that say how an input is loaded, for every command that loads one.
import type { Command } from 'commander';
import { PROJECTIONS, UP_AXES, VIEW_NAMES, type View } from '../formats/view-options.ts';
import type { Format } from '../load/format.ts';
import type { LoadOptions } from '../load/load-options.ts';
import { oneOf, parseNumber, parsePositive } from './options.ts';
import { addTiledOptions, toTiledOptions } from './tiled-options.ts';

type ModelFlags = Omit<NonNullable<LoadOptions['model']>, 'view' | 'turntable'>;

export interface InputFlags extends ModelFlags {
  readonly root?: string;
  readonly input?: string;
  readonly view?: readonly View[];
}

/** The headings in the help of options that only some formats take. */
const GROUPS = {
  view: { heading: 'Models (glTF and OBJ):', formats: ['gltf', 'obj'] },
  gltf: { heading: 'glTF:', formats: ['gltf'] },
  tiled: { heading: 'Tiled maps:', formats: ['tiled'] },
  module: { heading: 'Scene modules:', formats: ['module'] },
} satisfies Record<string, { heading: string; formats: Format[] }>;

export const VIEW_GROUP = GROUPS.view.heading;

const parseViews = (text: string, earlier: readonly View[] = []): View[] => [
  ...earlier,
  ...text.split(',').map((name) => oneOf(VIEW_NAMES)(name.trim())),
];

export function addInputOptions(command: Command): void {
  command
    .option('--root <folder>', 'read no file outside this folder, and run no scene module')
    .optionsGroup(GROUPS.module.heading)
    .option('--input <file>', 'play back recorded input')
    .optionsGroup(GROUPS.view.heading)
    .option('--view <names>', `${VIEW_NAMES.join(', ')}; several give a picture each`, parseViews)
    .option('--azimuth <degrees>', 'round the model, from its front towards +x', parseNumber)
    .option('--elevation <degrees>', 'above the horizon, from -90 to 90', parseNumber)
    .option('--projection <kind>', PROJECTIONS.join(' or '), oneOf(PROJECTIONS))
    .option('--up <axis>', "the model's vertical axis: y or z", oneOf(UP_AXES))
    .optionsGroup(GROUPS.gltf.heading)
    .option('--clip <name>', 'the animation to play, by name or index (default: the first)')
    .option('--no-clip', 'play no animation')
    .option('--camera <name>', "look through one of the file's cameras, by name or index")
    .option(
      '--lighting <kind>',
      "file, studio or unlit (default: the file's lights, if it has any)",
      oneOf(['file', 'studio', 'unlit']),
    )
    .option('--exposure <factor>', 'brighten or darken the lighting', parsePositive)
    .option('--shadows', 'cast shadows from the main light')
    .optionsGroup(GROUPS.tiled.heading);
  addTiledOptions(command);
  command.optionsGroup('');
}

/** The model's loader picks out its own options, which have the names of the flags. */
export const loadOptionsOf = (flags: InputFlags): LoadOptions => ({
  root: flags.root,
  input: flags.input,
  model: { ...flags, view: flags.view?.[0], turntable: undefined },
  tiled: toTiledOptions(flags),
});

/** The options that the user gave and that mean nothing for a format. */
export function idleOptions(command: Command, format: Format): string[] {
  const headings = Object.values(GROUPS).flatMap(({ heading, formats }) =>
    (formats as Format[]).includes(format) ? [] : [heading],
  );
  const idle = command.options.filter(
    (option) =>
      headings.includes(option.helpGroupHeading!) && command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  return [...new Set(idle.map((option) => option.long!.replace('--no-', '--')))];
}
