import { safeParse, type GenericSchema } from 'valibot';
import type { JsonPath } from '../json.ts';
import type { Locator } from './locator.ts';

/** Throws for the first mistake in `value`. The schema is one made of the parts in shapes.ts. */
export function validate<T>(schema: GenericSchema<T>, value: unknown, locator: Locator): T {
  const { issues, output } = safeParse(schema, value, { abortEarly: true });
  if (!issues) return output as T;
  const [problem, fix] = issues[0].message.split('\n');
  throw locator.error((issues[0].path?.map(({ key }) => key) ?? []) as JsonPath, problem, fix || undefined);
}
