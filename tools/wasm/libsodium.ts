// Modules made of libsodium's own C, unmodified. Its source is fetched into .tools/ at first use.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { emscriptenRoot, kits, tool, toolsFolder } from '../toolchain/index.ts';
import { clang, digest, outputFlags, type WasmBuild, wasmTarget } from './compile.ts';

/** libsodium 1.0.22, as the archive in its maintainer's crate. */
const SOURCE = {
  crate: 'libsodium-sys-stable',
  version: '1.24.3',
  sha256: 'eb9873cc5ccd7b26ef058394264663c99e9c047b423be1ffd484071774198f26',
};

export interface SodiumSpec {
  name: string;
  /** The file in wasm-src/libsodium/ that declares the buffers and exports. */
  entry: string;
  /** C files in libsodium's src/libsodium/. The linker keeps only what the exports reach. */
  sources: string[];
  stackBytes: number;
  flags?: string[];
}

export const sodiumModules: SodiumSpec[] = [
  {
    name: 'x-wing',
    entry: 'x_wing.c',
    sources: [
      'crypto_kem/xwing/kem_xwing.c',
      'crypto_kem/mlkem768/kem_mlkem768.c',
      'crypto_kem/mlkem768/ref/kem_mlkem768_ref.c',
      'crypto_xof/shake128/xof_shake128.c',
      'crypto_xof/shake128/ref/shake128_ref.c',
      'crypto_xof/shake256/xof_shake256.c',
      'crypto_xof/shake256/ref/shake256_ref.c',
      'crypto_hash/sha3/hash_sha3.c',
      'crypto_core/keccak1600/keccak1600.c',
      'crypto_core/keccak1600/ref/keccak1600_ref.c',
      'crypto_scalarmult/curve25519/scalarmult_curve25519.c',
      'crypto_scalarmult/curve25519/ref10/x25519_ref10.c',
      'crypto_core/ed25519/ref10/ed25519_ref10.c',
      'sodium/utils.c',
    ],
    stackBytes: 32_768,
  },
  {
    name: 'chacha20-poly1305',
    entry: 'chacha20_poly1305.c',
    sources: [
      'crypto_aead/chacha20poly1305/aead_chacha20poly1305.c',
      'crypto_stream/chacha20/stream_chacha20.c',
      'crypto_stream/chacha20/ref/chacha20_ref.c',
      'crypto_stream/chacha20/dolbeau/chacha20_dolbeau-ssse3.c',
      'crypto_onetimeauth/poly1305/onetimeauth_poly1305.c',
      'crypto_onetimeauth/poly1305/donna/poly1305_donna.c',
      'crypto_verify/verify.c',
      'sodium/utils.c',
    ],
    stackBytes: 4096,
    flags: [
      ...['HAVE_EMMINTRIN_H', 'HAVE_TMMINTRIN_H', '__SSE__', '__SSE2__', '__SSE3__', '__SSSE3__'].map(
        (name) => `-D${name}`,
      ),
      // The source asks for x86 features by name.
      '-Wno-ignored-attributes',
    ],
  },
];

/** What libsodium's `configure` would choose. HAVE_INLINE_ASM turns on its barriers against the optimiser. */
const FLAGS = [
  ...['CONFIGURED', 'NATIVE_LITTLE_ENDIAN', 'HAVE_INLINE_ASM', 'HAVE_WEAK_SYMBOLS'].map(
    (name) => `-D${name}`,
  ),
  '-fno-strict-aliasing',
  '-fno-strict-overflow',
  '-Iwasm-src',
];

/** The folder src/libsodium, which is fetched if need be. */
function sourceFolder(): string {
  const folder = `${toolsFolder}/libsodium-${SOURCE.sha256}`;
  if (existsSync(folder)) return folder;

  const { crate, version, sha256 } = SOURCE;
  const cargo = tool('cargo', 'rust');
  const home = mkdtempSync(`${folder}-`);
  try {
    // Unlike `cargo fetch`, this unpacks a crate without its dependencies.
    const env = { ...process.env, CARGO_HOME: home, RUSTC: tool('rustc', 'rust') };
    execFileSync(cargo, ['info', '--quiet', `${crate}@${version}`], { cwd: home, env });
    const [registry] = readdirSync(`${home}/registry/src`);
    const archive = readFileSync(`${home}/registry/src/${registry}/${crate}-${version}/LATEST.tar.gz`);
    const found = createHash('sha256').update(archive).digest('hex');
    if (found !== sha256) throw new Error(`libsodium's archive has the SHA-256 ${found}, not ${sha256}`);
    execFileSync('tar', ['-xz'], { cwd: home, input: archive });
    if (!existsSync(folder)) renameSync(`${home}/libsodium-stable/src/libsodium`, folder);
  } finally {
    rmSync(home, { recursive: true });
  }
  return folder;
}

/** libsodium includes the C library's headers. No C library is linked, so a call into it fails the build. */
export function sodiumFlags(): string[] {
  const headers = [
    `${sourceFolder()}/include/sodium`,
    `${emscriptenRoot()}/include/compat`,
    `${emscriptenRoot()}/include`,
  ];
  return [...wasmTarget('simd'), ...FLAGS, ...headers.map((folder) => `-isystem${folder}`)];
}

const ownArguments = (spec: SodiumSpec, build: WasmBuild): string[] => [
  ...(spec.flags ?? []),
  ...outputFlags(spec, build),
  `wasm-src/libsodium/${spec.entry}`,
];

export function sodiumDigest(spec: SodiumSpec): string {
  const library = JSON.stringify([SOURCE, kits.simulation, spec.sources]);
  return digest([library, ...wasmTarget('simd'), ...FLAGS, ...ownArguments(spec, 'simd')]);
}

export function compileSodium(spec: SodiumSpec, build: 'simd' | 'named', output: string): Promise<void> {
  const sources = spec.sources.map((file) => `${sourceFolder()}/${file}`);
  return clang([...sodiumFlags(), ...ownArguments(spec, build), ...sources], output);
}
