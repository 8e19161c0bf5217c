import { InputError, suggest } from '../../errors.ts';

/** The index that `wanted` means among things with these names. Digits that are no name are an index. */
export function choose(file: string, thing: string, wanted: string | number, names: readonly (string | undefined)[]) {
  const named = names.indexOf(wanted as string);
  const index = named < 0 && /^\d+$/.test(String(wanted)) ? Number(wanted) : named;
  if (index >= 0 && index < names.length) return index;
  const fix = suggest(
    String(wanted),
    names.map((name, i) => name || String(i)),
  );
  const problem = `there is no ${thing} ${JSON.stringify(wanted)}${names.length === 0 ? ': the model has none' : ''}`;
  throw new InputError({ file, problem, fix });
}
