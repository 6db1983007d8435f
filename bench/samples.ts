// Reads the profiles of V8 and of Firefox. Only samples inside a call of the function `sampled` count.
import type { Profiler } from 'node:inspector';

/** For each sample, the function that was running. */
export type Samples = string[];

const ROOT = 'sampled';

export function v8Samples({ nodes }: Profiler.Profile): Samples {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const below = ({ callFrame, hitCount = 0, children = [] }: Profiler.ProfileNode): Samples => [
    ...Array<string>(hitCount).fill(callFrame.functionName.replace(/^\$/, '')),
    ...children.flatMap((id) => below(byId.get(id) as Profiler.ProfileNode)),
  ];
  return nodes.filter(({ callFrame }) => callFrame.functionName === ROOT).flatMap(below);
}

/** The first columns of its tables: a sample has a stack, a stack its caller and frame, a frame its text. */
export interface GeckoProfile {
  processes: GeckoProfile[];
  threads: {
    samples: { data: [stack: number | null][] };
    stackTable: { data: [caller: number | null, frame: number][] };
    frameTable: { data: [text: number][] };
    stringTable: string[];
  }[];
}

export function geckoSamples({ processes, threads }: GeckoProfile): Samples {
  const own = threads.flatMap(({ samples, stackTable, frameTable, stringTable }) => {
    // A frame reads "name (place)", and a WebAssembly function's name starts with its module's.
    const names = frameTable.data.map(([text]) => stringTable[text]?.replace(/^\S+\.| ?\(.*/g, '') ?? '');
    // Each stack's last named function, if the stack counts. A sample ends in a bare address.
    const running: (string | undefined)[] = [];
    for (const [caller, frame] of stackTable.data) {
      const [name, outer] = [names[frame] as string, caller === null ? undefined : running[caller]];
      const counts = outer !== undefined || name === ROOT;
      running.push(counts && !name.startsWith('0x') ? name : outer);
    }
    return samples.data.flatMap(([stack]) => running[stack ?? -1] ?? []);
  });
  return [...own, ...processes.flatMap(geckoSamples)];
}
