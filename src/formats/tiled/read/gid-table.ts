import { InputError } from '../../../errors.ts';
import type { TilesetData } from './tileset.ts';

/** A tileset, or why it could not be read, and the gid of its first tile. */
interface TilesetEntry {
  readonly firstGid: number;
  readonly tileset: TilesetData | InputError;
}

/** A tile as a map or template names it. It may turn out not to exist. */
export interface TileRef {
  readonly gid: number;
  readonly id: number;
  readonly tileset: TilesetData | InputError | undefined;
}

/** The tilesets of a map or template, among which its gids are shared out. */
export class GidTable {
  /** By rising first gid. */
  readonly entries: readonly TilesetEntry[];

  constructor(entries: readonly TilesetEntry[]) {
    this.entries = entries.toSorted((a, b) => a.firstGid - b.firstGid);
  }

  /** The gid has no flips. */
  find(gid: number): TileRef {
    let [low, high] = [-1, this.entries.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.entries[middle].firstGid <= gid) low = middle;
      else high = middle - 1;
    }
    const { firstGid = 0, tileset } = this.entries[low] ?? {};
    return { gid, id: gid - firstGid, tileset };
  }
}

export const isRead = (tileset: TileRef['tileset']): tileset is TilesetData =>
  tileset !== undefined && !(tileset instanceof InputError);
