// The C driver, under the sanitizers, and a Verilated Classic McEliece core with its wrapper, as one program.
import { readdirSync, writeFileSync } from 'node:fs';
import { execute } from '../../../../tools/execute.ts';
import { connect } from '../../../../tools/firmware/device.ts';
import { LANGUAGE_FLAGS } from '../../../../tools/firmware/targets.ts';
import { designArguments } from '../../../../tools/hw/sources.ts';
import { verilatorHeaders } from '../../../../tools/hw/verilate.ts';
import { wrapped } from '../../../../tools/hw/wrapped.ts';
import { inScratch } from '../../../../tools/scratch.ts';
import { tool } from '../../../../tools/toolchain/index.ts';

const SANITIZERS = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
const VERILATE = ['--cc', '-O3', '--x-assign', 'fast', '--x-initial', 'unique', '--prefix', 'Vwrapped'];
const DRIVER_ERRORS = { '-20': 'ERR_TIMEOUT', '-21': 'ERR_DEVICE' };

async function build(design, level, folder) {
  const headers = verilatorHeaders();
  const verilate = [...VERILATE, '--Mdir', folder, '--top-module', design.top, ...designArguments(design)];
  await execute(tool('verilator', 'simulation'), verilate);
  const parts = readdirSync(folder).filter((name) => name.endsWith('.cpp'));
  parts.push('verilated.cpp', 'verilated_threads.cpp', `${import.meta.dirname}/board.cpp`);
  writeFileSync(`${folder}/all.cc`, parts.map((name) => `#include "${name}"\n`).join(''));

  const compile = (program, object, ...args) =>
    execute(program, [...args, '-c', '-o', `${folder}/${object}.o`]);
  const paths = ['-Ifirmware/include', `-I${folder}`, `-I${headers}`, `-I${headers}/vltstd`];
  await compile('c++', 'board', '-std=c++17', level, '-w', ...paths, `${folder}/all.cc`);
  await compile('cc', 'driver', ...LANGUAGE_FLAGS, '-Os', ...SANITIZERS, 'firmware/src/fpga.c');
  await compile('cc', 'host', '-w', ...paths, 'tools/firmware/host.c');
  const objects = ['board', 'driver', 'host'].map((name) => `${folder}/${name}.o`);
  await execute('c++', [...objects, ...SANITIZERS, '-rdynamic', '-pthread', '-ldl', '-o', `${folder}/board`]);
}

/** Returns what calls the board_ functions of board.cpp. The number 0 passes for NULL. */
export const startBoard = (core, level) =>
  inScratch(async (folder) => {
    await build(wrapped(core), level, folder);
    const connection = connect(`${folder}/board`);
    const call = async (verb, ...args) => {
      const result = await connection(`board_${verb}`, args);
      return { ...result, status: DRIVER_ERRORS[result.status] ?? result.status };
    };
    await call('open', core.parameters.M, core.parameters.N, core.parameters.T);
    return call;
  });
