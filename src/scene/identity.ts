let last = 0;

/** A number for a resource that no other has. Renderers cache uploads under it, and so keep no scene alive. */
export const nextIdentity = (): number => ++last;
