const byText = new Map<string, number>();
const byObject = new WeakMap<object, number>();

/** A number that is the same for plain data that is the same. It is quick for an object that was seen before. */
export const numberOf = (data: object): number =>
  byObject.getOrInsertComputed(data, () => byText.getOrInsert(JSON.stringify(data), byText.size));
