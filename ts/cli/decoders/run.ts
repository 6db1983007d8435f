import { writeFileSync } from 'node:fs';
import type { Arguments } from '../command.ts';
import { Failure, quote, reasonOf } from '../failure.ts';
import { withMeter } from '../meter.ts';
import { allOrNothing, checkNewFile } from '../new-files.ts';
import { SHARED_MODE } from '../output.ts';
import { trialsOf } from '../progress.ts';
import { print } from '../standard-streams.ts';
import { runCampaign } from './campaign.ts';
import { type Plan, toPlan } from './plan.ts';
import { type Report, toReport, toText } from './report.ts';

/** Ctrl-C, a scheduler's time limit, and a lost terminal. */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

async function deliver(report: Report, path: string | undefined): Promise<void> {
  const json = `${JSON.stringify(report, null, 2)}\n`;
  if (path === '-') return print(json);
  try {
    if (path) await allOrNothing((create) => create(path, SHARED_MODE, (file) => writeFileSync(file, json)));
  } catch (error) {
    await print(json);
    throw new Failure(`${quote(`${path}`)}: ${reasonOf(error)}; the JSON went to standard output instead`);
  }
  await print(toText(report));
}

function stopNotice({ firstTrial, trials }: Plan['shared'], done: number): string {
  if (done === 0) return 'stopped before every row had a trial; nothing was written';
  const rest = `--first-trial ${firstTrial + done} --trials ${trials - done}`;
  return `stopped after ${done} of ${trials} trials in each row; the rest is ${rest}`;
}

export async function runDecoders(args: Arguments): Promise<void> {
  const plan = toPlan(args);
  const path = args.options.output?.[0];
  if (path !== undefined && path !== '-') await checkNewFile(path);

  const stop = new AbortController();
  const onSignal = (signal: NodeJS.Signals) => stop.abort(signal);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  const meter = trialsOf(plan.cells.length * plan.shared.trials);
  const report = toReport(plan, await withMeter(meter, (count) => runCampaign(plan, stop.signal, count)));
  for (const signal of SIGNALS) process.off(signal, onSignal);

  if (report.trials > 0) await deliver(report, path);
  if (report.trials < plan.shared.trials) {
    process.stderr.write(`codekem: ${stopNotice(plan.shared, report.trials)}\n`);
  }
  // Dying of the signal tells a calling shell or scheduler that the run was cut short.
  if (stop.signal.aborted) process.kill(process.pid, stop.signal.reason);
}
