/** Starts jobs in order, with at most `lanes` under way. */
export function inTurns(lanes: number): <T>(job: () => Promise<T>) => Promise<T> {
  const ends: Promise<void>[] = Array(lanes).fill(Promise.resolve());
  return (job) => {
    const result = ends.shift()!.then(job);
    ends.push(Promise.allSettled([result]).then(() => {}));
    return result;
  };
}
