/** A tile map is stored in square blocks of this many cells a side, and each block is drawn as one chunk. */
export const CHUNK_SIDE_LOG2 = 5;
export const CHUNK_SIDE = 1 << CHUNK_SIDE_LOG2;
