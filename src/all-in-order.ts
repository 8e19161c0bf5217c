/** Like `Promise.all`, but nothing is still running when it rejects, and the error does not depend on timing. */
export async function allInOrder<const T extends readonly unknown[]>(promises: T) {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
