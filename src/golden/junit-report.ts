import { escapeMarkup } from './markup.ts';
import { explain, fails, titleOf, type GoldenResult, type GoldenRun } from './results.ts';

function element(name: string, attributes: Record<string, string | number>, content = ''): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeMarkup(String(value))}"`);
  return `<${name}${pairs.join('')}>${content}</${name}>\n`;
}

function failureOf(result: GoldenResult): string {
  const lines = explain(result);
  const kind = result.status === 'error' ? 'error' : 'failure';
  // GitLab and Jenkins show the files that are named in this way.
  const attachments = Object.values(result.pictures ?? {}).map((path) => `[[ATTACHMENT|${path}]]`);
  return (
    element(kind, { type: result.status, message: lines[0] }, escapeMarkup(lines.join('\n'))) +
    element('system-out', {}, escapeMarkup(attachments.toReversed().join('\n')))
  );
}

/** One test case for each golden, in the JUnit XML that CI services read. */
export function junitReport({ results, counts }: GoldenRun): string {
  const cases = results.map((result) =>
    element(
      'testcase',
      { name: titleOf(result), classname: 'goldens', file: result.scene, time: result.milliseconds / 1000 },
      fails(result) ? failureOf(result) : '',
    ),
  );
  const totals = {
    name: 'ckrender',
    tests: results.length,
    failures: counts.changed + counts.missing,
    errors: counts.error,
    time: results.reduce((sum, result) => sum + result.milliseconds, 0) / 1000,
  };
  const suite = element('testsuite', totals, `\n${cases.join('')}`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, `\n${suite}`)}`;
}
