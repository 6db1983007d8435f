// Runs replay.py on a file of Verilog, in Icarus, which has four states.
import { readFileSync, writeFileSync } from 'node:fs';
import { execute } from '../../../../tools/execute.ts';
import { inScratch } from '../../../../tools/scratch.ts';
import { kitFolder, wheelFolder } from '../../../../tools/toolchain/index.ts';

const RUN = `
from cocotb_tools.runner import get_runner
runner = get_runner("icarus")
runner.build(sources=["dut.v"], hdl_toplevel="dut", timescale=("1ns", "1ns"), build_args=["-g2005"])
runner.test("replay", "dut", seed=1, log_file="log")`;

/** The Verilog's module is named dut. Throws with cocotb's log unless the test passes. */
export const replay = (verilog, script) =>
  inScratch(async (folder) => {
    writeFileSync(`${folder}/dut.v`, verilog);
    writeFileSync(`${folder}/script.json`, JSON.stringify(script));
    const env = {
      ...process.env,
      PATH: `${kitFolder('icarus')}/bin:${process.env.PATH}`,
      PYTHONPATH: `${wheelFolder('cocotb')}:${import.meta.dirname}`,
      PYTHONDONTWRITEBYTECODE: '1',
      COCOTB_REWRITE_ASSERTION_FILES: 'replay.py',
      SCRIPT: `${folder}/script.json`,
    };
    await execute('python3', ['-c', RUN], { cwd: folder, env });
    const log = readFileSync(`${folder}/log`, 'utf8');
    if (!log.includes('TESTS=1 PASS=1')) throw new Error(log.slice(-4000));
  });
