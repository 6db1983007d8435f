// What Yosys makes of a design for a Xilinx 7-series device, before place and route.
import { readFileSync } from 'node:fs';
import { execute } from '../execute.ts';
import { inScratch } from '../scratch.ts';
import { kits, tool } from '../toolchain/index.ts';
import { codeDigest, type Design, readDesign } from './sources.ts';

export interface Area {
  /** LUT1 to LUT6. */
  luts: number;
  /** The LUTs that distributed RAM takes besides. */
  lutRams: number;
  shiftRegisters: number;
  flipFlops: number;
  /** In 36-kbit blocks. An 18-kbit block is a half. */
  blockRams: number;
  dsps: number;
}

/** What hw/area/NAME.json holds. */
export interface AreaRecord extends Area, Design {
  sources: string;
}

const COSTS: [cell: RegExp, resource: keyof Area, amount: number][] = [
  [/^LUT[1-6]$/, 'luts', 1],
  [/^RAM(32|64)X1S/, 'lutRams', 1],
  [/^RAM(32X1D|64X1D|128X1S)/, 'lutRams', 2],
  [/^RAM(32M|64M|128X1D|256X1S)/, 'lutRams', 4],
  [/^SRL/, 'shiftRegisters', 1],
  [/^FD/, 'flipFlops', 1],
  [/^RAMB18/, 'blockRams', 0.5],
  [/^RAMB36/, 'blockRams', 1],
  [/^DSP/, 'dsps', 1],
];
/** Cells beside the LUTs, or that a LUT or a flip-flop absorbs. */
const FREE = /^(CARRY4|MUXF[78]|INV|[IO]BUF|BUFG|\$scopeinfo)$/;

const script = (design: Design): string =>
  `${readDesign(design)}; synth_xilinx -family xc7 -flatten -noiopad -top ${design.top}`;

export const areaDigest = (design: Design): string => codeDigest(design, [kits.synthesis, script(design)]);

async function countCells(design: Design): Promise<Record<string, number>> {
  return inScratch(async (folder) => {
    await execute(tool('yosys', 'synthesis'), [
      '-qq',
      '-p',
      `${script(design)}; tee -o ${folder}/cells stat -json`,
    ]);
    return JSON.parse(readFileSync(`${folder}/cells`, 'utf8')).design.num_cells_by_type;
  });
}

export async function synthesize(design: Design): Promise<Area> {
  const area: Area = { luts: 0, lutRams: 0, shiftRegisters: 0, flipFlops: 0, blockRams: 0, dsps: 0 };
  for (const [cell, count] of Object.entries(await countCells(design))) {
    const cost = COSTS.find(([pattern]) => pattern.test(cell));
    if (cost !== undefined) area[cost[1]] += cost[2] * count;
    else if (!FREE.test(cell))
      throw new Error(`${design.top} has ${count} cells of the unexpected type ${cell}`);
  }
  return area;
}
