import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { styleText } from 'node:util';
import { shownPath } from '../../golden/paths.ts';
import { explain, fails, summarize, titleOf, type GoldenResult, type GoldenRun } from '../../golden/results.ts';
import { runGoldens, type RunOptions } from '../../golden/run.ts';
import { replaceFile } from '../../image/replace-file.ts';
import { ExitStatus } from '../exit-status.ts';
import { printable, printWarning, standardOutput } from '../messages.ts';

interface TestFlags extends RunOptions {
  readonly report?: string;
  readonly junit?: string;
  readonly json?: boolean;
  readonly root?: string;
}

const STATUS_WIDTH = 9;

function printEntry(status: string, color: 'red' | 'green' | 'yellow', title: string, details: string[] = []): void {
  const lines = [title, ...details].map(printable).join(`\n${' '.repeat(STATUS_WIDTH)}`);
  standardOutput().write(`${styleText(color, status.padEnd(STATUS_WIDTH))}${lines}\n`);
}

function printResult(result: GoldenResult): void {
  const { status, pictures = {} } = result;
  if (status === 'passed') return printEntry(status, 'green', titleOf(result));
  if (!fails(result)) return printEntry(status, 'yellow', titleOf(result), explain(result));
  const paths = Object.entries(pictures).map(([role, path]) => `${role}: ${path}`);
  printEntry(status, 'red', titleOf(result), [...explain(result), ...paths]);
}

function printSummary(run: GoldenRun, report: string | undefined): void {
  for (const orphan of run.orphans) printEntry(run.pruned ? 'pruned' : 'orphan', 'yellow', orphan);
  const lines = [`${summarize(run)}.`];
  if (run.counts.changed > 0) lines.push('If the changes are right, record them with --update.');
  if (run.orphans.length > 0 && !run.pruned) lines.push('Remove the orphans with --prune.');
  if (report) lines.push(`Report: ${report}`);
  standardOutput().write(`\n${lines.join('\n')}\n`);
}

/** A run in which all passed leaves no report unless one was asked for, not even an earlier run's. */
async function writeReport(run: GoldenRun, { report, output, shard }: TestFlags): Promise<string | undefined> {
  const path = report ?? join(output, shard ? `report-${shard.index}-of-${shard.count}.html` : 'report.html');
  if (!report && run.counts.passed === run.results.length) return void (await rm(path, { force: true }));
  await replaceFile(path, (await import('../../golden/html-report.ts')).htmlReport(run));
  return shownPath(path);
}

/** Runs `ckrender test`. */
export async function testScenes(paths: readonly string[], flags: TestFlags): Promise<void> {
  const run = await runGoldens(paths, {
    ...flags,
    load: { root: flags.root, onWarning: ({ message }) => printWarning(message) },
    onResult: flags.json ? undefined : printResult,
  });
  const report = await writeReport(run, flags);
  if (flags.junit) await replaceFile(flags.junit, (await import('../../golden/junit-report.ts')).junitReport(run));
  if (flags.json) standardOutput().write(`${JSON.stringify({ ...run, report }, undefined, 2)}\n`);
  else printSummary(run, report);
  if (!run.ok) process.exitCode = run.counts.error > 0 ? ExitStatus.badInput : ExitStatus.picturesDiffer;
}
