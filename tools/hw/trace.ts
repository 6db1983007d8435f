// Builds the crate in hw/trace with wasm-pack.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { execute, root } from '../execute.ts';
import { kitFolder, kits, tool, toolsFolder } from '../toolchain/index.ts';
import { readSource } from './sources.ts';

const CRATE = 'hw/trace';
const home = `${toolsFolder}/cargo-home`;
const bindgen = `${toolsFolder}/wasm-bindgen`;

/** Panic messages name source files. These flags keep the place of the download out of them. */
function pathFlags(): string[] {
  const sources = `${home}/registry/src`;
  const registries = existsSync(sources) ? readdirSync(sources) : [];
  return registries.map((registry) => `--remap-path-prefix=${sources}/${registry}=crates`);
}

/** Runs a program of the pinned Rust in the crate's folder. */
export function rust(program: string, ...args: string[]): Promise<void> {
  const env = {
    ...process.env,
    PATH: `${kitFolder('rust')}/bin:${bindgen}/bin:${process.env.PATH}`,
    CARGO_HOME: home,
    CARGO_TARGET_DIR: `${toolsFolder}/cargo-trace`,
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: pathFlags().join(' '),
    CARGO_PROFILE_DEV_DEBUG: 'false',
  };
  return execute(program, args, { cwd: `${root}/${CRATE}`, env });
}

export function traceDigest(): string {
  const sources = readdirSync(`${root}/${CRATE}/src`).map((name) => `src/${name}`);
  const files = ['Cargo.toml', 'Cargo.lock', ...sources.sort()].map((file) => readSource(`${CRATE}/${file}`));
  return createHash('sha256')
    .update(JSON.stringify([kits.rust, files]))
    .digest('hex');
}

export async function buildTrace(output: string): Promise<void> {
  // wasm-pack needs the tool of the crate's own version, and there is no package of it.
  const [, version] = /^wasm-bindgen = "=(.+)"/m.exec(readSource(`${CRATE}/Cargo.toml`)) ?? [];
  const marker = `${bindgen}/.crates.toml`;
  if (!existsSync(marker) || !readFileSync(marker, 'utf8').includes(`wasm-bindgen-cli ${version} `)) {
    const choice = ['wasm-bindgen-cli', `--version=${version}`, '--bin=wasm-bindgen'];
    await rust('cargo', 'install', ...choice, '--debug', `--root=${bindgen}`);
  }
  const folder = `${toolsFolder}/builds/trace`;
  const settings = ['--release', '--target=web', '--mode=no-install', '--no-pack', `--out-dir=${folder}`];
  await rust('wasm-pack', 'build', ...settings, '--', '--locked');
  // wasm-bindgen signs that section with the commit of whatever repository it was compiled in.
  const strip = ['--remove-section=producers', `${folder}/codekem_trace_bg.wasm`, output];
  await execute(tool('llvm-objcopy', 'simulation'), strip);
}
