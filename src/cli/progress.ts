import { now } from '../clock.ts';
const BAR_CELLS = 24;
/** A job that ends sooner shows no bar. */
const QUIET_MILLISECONDS = 300;
const REDRAW_MILLISECONDS = 100;
/** Between the lines of a log, where a bar cannot be redrawn. */
const LOG_MILLISECONDS = 5000;

/** Shows how far a long job is on standard error: a bar on a terminal, and a line now and then elsewhere. */
export class Progress {
  readonly #label: string;
  readonly #total: number;
  readonly #start = now();
  #done = 0;
  #due = QUIET_MILLISECONDS;
  #barShown = false;

  constructor(label: string, total: number) {
    this.#label = label;
    this.#total = total;
  }

  advance(amount: number): void {
    this.#done += amount;
    const elapsed = now() - this.#start;
    if (elapsed < this.#due || this.#done === this.#total) return;
    const { stderr } = process;
    if (!stderr.isTTY && elapsed < LOG_MILLISECONDS) return;
    const share = this.#done / this.#total;
    const figures = `${Math.floor(100 * share)}%, ${Math.ceil((elapsed * (1 - share)) / share / 1000)} s left`;
    if (stderr.isTTY) {
      const bar = '█'.repeat(Math.floor(BAR_CELLS * share)).padEnd(BAR_CELLS, '░');
      stderr.write(`\r${`${bar} ${figures}  ${this.#label}`.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
      this.#barShown = true;
    } else stderr.write(`${this.#label}: ${figures}\n`);
    this.#due = elapsed + (stderr.isTTY ? REDRAW_MILLISECONDS : LOG_MILLISECONDS);
  }

  clear(): void {
    if (this.#barShown) process.stderr.write('\r\x1b[K');
  }
}
