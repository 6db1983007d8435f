// The cores in other people's tools: FuseSoC, and as plain Verilog in Icarus and Yosys.
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { execute, root } from '../../../tools/execute.ts';
import { descriptions } from '../../../tools/hw/fusesoc.ts';
import { cores, families } from '../../../tools/hw/models.ts';
import { readSource } from '../../../tools/hw/sources.ts';
import { toVerilog } from '../../../tools/hw/verilog.ts';
import { wrapped } from '../../../tools/hw/wrapped.ts';
import { inScratch } from '../../../tools/scratch.ts';
import { kitFolder, tool, wheelFolder } from '../../../tools/toolchain/index.ts';
import { ALL } from '../../support/depth.ts';
import { replay } from './bus/icarus.ts';
import { scriptFor } from './bus/script.ts';

/** The first core of each family, or all with --all. */
const chosen = (size) =>
  families.flatMap(({ models }) =>
    models.filter((model) => model.size === size).slice(0, ALL ? undefined : 1),
  );

describe.concurrent('in Icarus, with four states and a bus that stalls', () => {
  // The toy KEM's example 5 takes one attempt at a key, and its example 1 takes three.
  const seeds = ALL ? [5, 1] : [5];

  test.each(chosen('toy'))("$core gives the library's answers, and no X", async (model) => {
    await expect(
      replay(await toVerilog(wrapped(model), 'dut'), await scriptFor(model, seeds)),
    ).resolves.toBeUndefined();
  });

  test('an output that no reset reaches is noticed', async () => {
    const model = { ...cores.get('mdpc-light-encoder'), size: 'toy', parameters: { R: 131 } };
    const verilog = (await toVerilog(wrapped(model), 'dut')).replace(
      /assign irq = .*/,
      'reg junk; assign irq = junk;',
    );
    await expect(replay(verilog, await scriptFor(model, []))).rejects.toThrow('irq is X');
  });
});

describe('npm run export', () => {
  const run = (...args) => execute('npx', ['tsx', 'tools/export.ts', ...args]);

  test('writes a bare core as Verilog-2005, whose RAM is still block RAM', async () => {
    await run('niederreiter-encrypt');
    const file = 'build/verilog/niederreiter_encrypt.v';
    await execute(tool('iverilog', 'icarus'), ['-g2005', '-tnull', '-s', 'niederreiter_encrypt', file]);
    const script = `read_verilog ${file}; synth_ecp5 -run :map_ffram; select -assert-min 30 t:*DP*16KD`;
    await expect(execute(tool('yosys', 'synthesis'), ['-qq', '-p', script])).resolves.toBeUndefined();
  });

  test('takes parameters, and names the module after them', async () => {
    await run('mdpc-light-encoder', '--axil', 'R=9857');
    const verilog = readSource('build/verilog/mdpc_light_encoder_R9857_axil.v');
    expect(verilog).toMatch(/^\/\/ .* with R=9857\./);
    expect(verilog.match(/^module \w+/gm)).toEqual(['module mdpc_light_encoder_R9857_axil']);
  });

  test.each([
    [['mdpc'], /Name one of the cores: .*mdpc-encoder/],
    [['mdpc-encoder', 'N=5'], /N=5 is not NAME=NUMBER for one of R/],
  ])('refuses %j', (args, message) => expect(run(...args)).rejects.toThrow(message));
});

describe('FuseSoC', () => {
  function fusesoc(folder, ...args) {
    const home = wheelFolder('fusesoc');
    const PATH = `${process.env.PATH}:${kitFolder('simulation')}/bin`;
    const env = { ...process.env, PATH, PYTHONPATH: home, XDG_CACHE_HOME: folder };
    const roots = ['--cores-root', `${root}hw`, '--cores-root', folder];
    return execute('python3', [`${home}/bin/fusesoc`, ...roots, 'run', ...args], { cwd: folder, env });
  }

  test('the descriptions are up to date, or else run: npm run export -- --fusesoc', () => {
    for (const [path, text] of descriptions()) expect(readSource(path), path).toBe(text);
  });

  const targets = ['lint', 'lint_axil'];
  test.concurrent.each(chosen('full').flatMap(({ core }) => targets.map((target) => [core, target])))(
    '%s passes its target %s',
    (core, target) =>
      expect(
        inScratch((folder) => fusesoc(folder, '--target', target, `codekem:cores:${core}`)),
      ).resolves.toBeUndefined(),
  );

  test("a user's design can depend on two cores that share files", () =>
    inScratch(async (folder) => {
      const design = `CAPI=2:
name: ::design
filesets: {rtl: {depend: [codekem:cores:niederreiter-encrypt, codekem:cores:mdpc-light-decoder]}}
targets:
  default: {filesets: [rtl], toplevel: mdpc_light_decoder_axil, flow: lint, flow_options: {tool: verilator}}`;
      writeFileSync(`${folder}/design.core`, design);
      await expect(fusesoc(folder, 'design')).resolves.toBeUndefined();
    }));
});
