// The firmware as an engineer builds it: by CMake with Debian's GCCs, and as a whole program that boots in QEMU.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, describe, expect, test } from 'vitest';
import { execute } from '../../../tools/execute.ts';
import { build } from '../../../tools/firmware/cortex-m4/index.ts';
import { sets } from '../../../tools/firmware/sets.ts';
import { sharedSources, sourcesOf } from '../../../tools/firmware/targets.ts';
import { mdpcNiederreiter9857 as kem } from '../../../ts/api/mdpc/index.ts';
import { flip } from '../../support/bytes.ts';

const scratch = mkdtempSync(`${tmpdir()}/codekem-`);
afterAll(() => rmSync(scratch, { recursive: true }));

const setsFor = (chip) => sets.filter(({ target }) => target === chip).map(({ name }) => name);

async function cmake(source, options, targets) {
  const folder = mkdtempSync(`${scratch}/build-`);
  await execute('cmake', ['-Werror=dev', '-S', source, '-B', folder, ...options]);
  await execute('cmake', ['--build', folder, '--target', ...targets]);
  return folder;
}

test.each([
  [
    'cortex-m4',
    'arm-none-eabi-gcc',
    '-mthumb -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -ffreestanding',
  ],
  ['avr', 'avr-gcc', '-mmcu=atmega1284p'],
])('CMake builds every set for the %s with no warning', async (chip, compiler, flags) => {
  const names = setsFor(chip);
  const options = [
    ...['-DCMAKE_SYSTEM_NAME=Generic', '-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY'],
    ...[`-DCMAKE_C_COMPILER=${compiler}`, `-DCMAKE_ASM_FLAGS=${flags}`, '-DCMAKE_BUILD_TYPE=Debug'],
    `-DCMAKE_C_FLAGS=${flags} -Wall -Wextra -Werror`,
  ];
  const folder = await cmake(
    'firmware',
    options,
    names.map((name) => `codekem_${name}`),
  );
  expect(names.length).toBeGreaterThan(1);
  expect(names.filter((name) => !existsSync(`${folder}/libcodekem_${name}.a`))).toEqual([]);
});

test('all sets for the Cortex-M4 link into one program, and have no variables', async () => {
  const names = setsFor('cortex-m4');
  const functions = names.map((name) => `codekem_${name}_decapsulate`);
  const flags = [`-Wl,--entry=${functions[0]}`, ...functions.map((name) => `-Wl,--undefined=${name}`)];
  const program = await build([...names.map((name) => `firmware/src/${name}.c`), ...sharedSources()], {
    flags,
  });
  expect([...program.symbols.keys()]).toEqual(expect.arrayContaining(functions));
  expect(program.staticRam).toBe(0);
});

const EXAMPLE = 'firmware/examples/cortex-m4';
const EXAMPLES = {
  gcc: async () => `${await cmake(EXAMPLE, [], ['sensor'])}/sensor`,
  async clang() {
    const own = [`${EXAMPLE}/main.c`, `${EXAMPLE}/board.c`, 'firmware/targets/cortex-m4/startup.c'];
    writeFileSync(`${scratch}/sensor`, (await build([...own, ...sourcesOf(kem.name)])).file);
    return `${scratch}/sensor`;
  },
};

describe.each(Object.entries(EXAMPLES))('the example by %s, in QEMU', async (_, make) => {
  const image = await make();
  const { publicKey, secretKey } = kem.keygen();

  async function boot(key) {
    const cwd = mkdtempSync(`${scratch}/board-`);
    writeFileSync(`${cwd}/server.pub`, key);
    const args = ['-M', 'mps2-an386', '-display', 'none', '-semihosting', '-kernel', image];
    const worked = await execute('qemu-system-arm', args, { cwd, timeout: 60_000 }).then(
      () => true,
      () => false,
    );
    return { worked, sealed: existsSync(`${cwd}/reading.sealed`) && readFileSync(`${cwd}/reading.sealed`) };
  }

  test('seals a reading that the library opens', async () => {
    const { worked, sealed } = await boot(publicKey);
    expect(worked).toBe(true);
    expect(Buffer.from(await kem.loadSecretKey(secretKey).open(sealed)).toString()).toBe('21.5 C');
  });

  test('sends nothing if the key is damaged', async () => {
    expect(await boot(flip(publicKey, 0))).toEqual({ worked: false, sealed: false });
  });
});
