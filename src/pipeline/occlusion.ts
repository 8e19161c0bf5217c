// Hierarchical depth. A table gives the farthest depth in any block of a bin's 8×8 tiles with two reads, so a triangle
// that is wholly behind what has been drawn is dropped before it is set up. That never changes a sample.
import { forRange, Variable } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { LANES, transpose } from '../simd/lanes.ts';
import { load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import type { Bin } from './bin.ts';
import { nearestDepth } from './interpolation.ts';
import { BIN_HEIGHT, BIN_ROW_BYTES, BIN_WIDTH, Entry, Workspace } from './records.ts';
import { triangleBoxes } from './triangle-boxes.ts';

const TILE_LOG2 = 3;
const TILE = 1 << TILE_LOG2;
const [COLUMNS, ROWS] = [BIN_WIDTH / TILE, BIN_HEIGHT / TILE];
/** The table's runs are 1, 2, 4 and 8 tiles wide, so that two of one width cover any stretch of a row. */
const RUN_WIDTHS = [1, 2, 4, 8];
const LINE_BYTES = 4 * COLUMNS;
const BAND_BYTES = LINE_BYTES * RUN_WIDTHS.length;

/** Where the runs over some rows of tiles start. */
const bandOffset = (firstRow: number, lastRow: number): number =>
  Workspace.farthest + (firstRow * ROWS + lastRow) * BAND_BYTES;

// Depths are never negative, so they compare as integers do.
const farthestOf = (depths: readonly I32x4[]): I32x4 => depths.reduce((a, b) => a.min(b));

export function updateOcclusion({ workspace }: Bin): void {
  forRange(0, ROWS, 1, (row) => {
    const band = workspace.add(row.mul((ROWS + 1) * BAND_BYTES));
    forRange(0, LINE_BYTES, 16, (column) => {
      const samples = workspace.add(row.mul(TILE * BIN_ROW_BYTES)).add(column.shl(TILE_LOG2));
      const tiles = LANES.map((tile) =>
        farthestOf(
          Array.from({ length: 2 * TILE }, (_, i) =>
            load.lanes(I32x4, samples, Workspace.depths + (i >> 1) * BIN_ROW_BYTES + 32 * tile + 16 * (i & 1)),
          ),
        ),
      );
      store.lanes(band.add(column), farthestOf(transpose(tiles)), Workspace.farthest);
    });
    // A run that passes the end of its row is never looked up.
    RUN_WIDTHS.slice(0, -1).forEach((width, i) =>
      forRange(band, band.add(LINE_BYTES), 16, (at) => {
        const halves = [0, 4 * width].map((offset) =>
          load.lanes(I32x4, at, Workspace.farthest + i * LINE_BYTES + offset),
        );
        store.lanes(at, farthestOf(halves), Workspace.farthest + (i + 1) * LINE_BYTES);
      }),
    );
  });
  forRange(workspace, workspace.add(BAND_BYTES), 16, (at) => {
    const rows = Array.from({ length: ROWS }, (_, row) => load.lanes(I32x4, at, bandOffset(row, row)));
    for (let first = 0; first < ROWS; first++) {
      for (let last = first + 1; last < ROWS; last++)
        store.lanes(at, farthestOf(rows.slice(first, last + 1)), bandOffset(first, last));
    }
  });
}

/** Closes up a list of entries without those that are hidden, and returns its new end. */
export function dropHidden(bin: Bin, entries: I32, end: I32): I32 {
  const kept = new Variable(entries);
  forRange(entries, end, 4 * Entry.bytes, (first) => {
    const { vertices, left, right, top, bottom } = triangleBoxes(bin, first, end);
    const [firstColumn, lastColumn, firstRow, lastRow] = [left, right.sub(1), top, bottom.sub(1)].map((side) =>
      side.shr(TILE_LOG2),
    );
    const lookUp = (table: readonly number[]): I32x4 =>
      I32x4.fromBytes(table).swizzleBy(lastColumn.sub(firstColumn).or(0x8080_8000));
    const runs = Array.from({ length: COLUMNS }, (_, further) =>
      RUN_WIDTHS.findLastIndex((width) => width <= further + 1),
    );
    const line = firstRow
      .mul(ROWS)
      .add(lastRow)
      .mul(BAND_BYTES)
      .add(lookUp(runs.map((run) => run * LINE_BYTES)))
      .add(I32x4.splat(bin.workspace));
    const starts = [firstColumn, lastColumn.sub(lookUp(runs.map((run) => RUN_WIDTHS[run] - 1)))];
    const farthest = farthestOf(
      starts.map((column) => load.gather(line.add(column.shl(2)).lanes(), Workspace.farthest)),
    );
    const present = I32x4.from(LANES).lt(I32x4.splat(end.sub(first).shrUnsigned(4)));
    const shows = nearestDepth(vertices).gt(farthest).and(present).bits();
    const records = LANES.map((lane) => load.lanes(I32x4, first, lane * Entry.bytes));
    let at = kept.get();
    // An entry that is not kept goes to a spare place, since what follows the list is not ours.
    records.forEach((record, lane) => {
      const isKept = shows.shr(lane).and(1);
      store.lanes(isKept.pick(at, bin.workspace.add(Workspace.scratch)), record);
      at = at.add(isKept.shl(4));
    });
    kept.set(at);
  });
  return kept.get();
}
