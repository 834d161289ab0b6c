import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { repoPath } from '../system/paths';

interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

const REPORT = repoPath('.cache/verify/report.json');

const jestReport = z
  .object({
    numPassedTests: z.number(),
    numFailedTests: z.number(),
    numPendingTests: z.number(),
  })
  .transform(report => ({
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests,
  }));

const playwrightReport = z
  .object({
    stats: z.object({
      expected: z.number(),
      unexpected: z.number(),
      flaky: z.number(),
      skipped: z.number(),
    }),
  })
  .transform(({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
  }));

interface Step {
  name: string;
  args: string[];
  report?: z.ZodType<Tally>;
}

const WITHOUT_CLUSTER: Step[] = [
  { name: 'Prettier', args: ['format:check'] },
  { name: 'ESLint', args: ['lint'] },
  { name: 'TypeScript', args: ['tsc'] },
  { name: 'API reports', args: ['sandbox', 'api-reports', '--check'] },
  { name: 'Reference', args: ['reference', '--check'] },
  {
    name: 'Unit tests',
    args: ['test', '--json', `--outputFile=${REPORT}`],
    report: jestReport,
  },
];

function playwright(name: string, script: string): Step {
  return {
    name,
    args: [script, '--forbid-only', '--reporter=list,json'],
    report: playwrightReport,
  };
}

function run({ name, args, report }: Step) {
  console.log(`\n=== ${name} ===`);
  rmSync(REPORT, { force: true });
  const began = Date.now();
  const { status, signal } = spawnSync('yarn', args, {
    cwd: repoPath(),
    env: { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: REPORT },
    stdio: 'inherit',
  });
  if (signal || status === 130) throw new Error(`${name} was interrupted.`);
  const tally: Tally =
    report && existsSync(REPORT)
      ? report.parse(JSON.parse(readFileSync(REPORT, 'utf8')))
      : { passed: 0, failed: 0, skipped: 0 };
  // A check that fails, or a test run that breaks down, counts as one failure.
  const broken = status !== 0 || (report && tally.passed === 0);
  return {
    name,
    ...tally,
    failed: Math.max(tally.failed, broken ? 1 : 0),
    seconds: Math.round((Date.now() - began) / 1000),
  };
}

/** Runs every check, also after one has failed, and sums up the tests. */
function runAll(steps: Step[]): number {
  mkdirSync(dirname(REPORT), { recursive: true });
  const results = steps.map(run);
  const total = (key: keyof Tally) =>
    results.reduce((sum, result) => sum + result[key], 0);

  console.log();
  for (const { name, failed, skipped, seconds } of results) {
    console.log(
      `${failed ? 'FAILED' : 'ok    '}  ${name} (${seconds} s${skipped ? `, ${skipped} skipped` : ''})`,
    );
  }
  console.log(`${total('passed')} passed, ${total('failed')} failed`);
  return total('failed') === 0 ? 0 : 1;
}

/** The quick loop: all that needs no portal, no browser and no second sandbox. */
export async function check(): Promise<number> {
  return runAll([...WITHOUT_CLUSTER, playwright('Plugin tests', 'e2e:plugin')]);
}

/** Everything. The plugin tests share their sandbox with the portal tests. */
export async function verify(): Promise<number> {
  return runAll([
    ...WITHOUT_CLUSTER,
    playwright('Plugin and portal tests', 'e2e'),
  ]);
}
