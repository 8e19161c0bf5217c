import { toJsonSchema } from '@valibot/to-json-schema';
import { expect, test } from 'vitest';
import { gameObject } from '../../src/formats/scene-file/object-schema.ts';
import { sceneFile } from '../../src/formats/scene-file/schema.ts';
import { color, rotation, tracks } from '../../src/formats/scene-file/value-schemas.ts';

// `npx vitest run json-schema --update` writes the file again.
test('scene.schema.json is what the definition gives', async () => {
  const named = Object.fromEntries(Object.entries(tracks).map(([name, track]) => [`${name}Track`, track]));
  const schema = toJsonSchema(sceneFile, { definitions: { object: gameObject, color, rotation, ...named } });
  const forEditors = { title: 'ckrender scene', allowComments: true, allowTrailingCommas: true };
  await expect(`${JSON.stringify({ ...forEditors, ...schema }, null, 2)}\n`).toMatchFileSnapshot(
    '../../scene.schema.json',
  );
});
