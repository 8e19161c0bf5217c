import type { Fields } from './fields.ts';

/** Custom properties by name, with Tiled's types turned into numbers, booleans, objects and arrays. */
export type Properties = Readonly<Record<string, unknown>>;

export const readProperties = (owner: Fields): Properties =>
  Object.fromEntries(owner.list('properties').map((property) => [property.text('name', ''), valueOf(property)]));

/** Tiled has called it both. */
export const readClass = (owner: Fields): string => owner.text('class', '') || owner.text('type', '');

/** No picture depends on a property, so none is refused. */
function valueOf(property: Fields): unknown {
  const type = property.raw('type');
  const value = property.raw('value') ?? '';
  if (type === 'list') return property.list(Array.isArray(value) ? 'value' : 'items').map(valueOf);
  if (typeof value !== 'string') return value;
  if (type === 'class') return readProperties(property);
  if (type === 'bool') return value === 'true';
  return type === 'int' || type === 'float' || type === 'object' ? Number(value) : value;
}
