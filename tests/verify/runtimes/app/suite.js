// The one suite that every runtime runs. It only reports what it saw; plan.ts says what that must be.
// plan.js and entries.js are written when the app is set up.
import plan from './plan.js';

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
const sha256 = async (bytes) => hex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
const digestsOf = ({ publicKey, secretKey }) => Promise.all([sha256(publicKey), sha256(secretKey)]);

function codeOf(call) {
  try {
    call();
    return 'no error';
  } catch (error) {
    return error.code ?? String(error);
  }
}

async function knownAnswers(kem, { seed, draws, damaged }) {
  const { publicKey, secretKey } = kem.keygen(fromHex(seed));
  const replay = () => {
    const left = draws.map(fromHex);
    return { random: () => left.shift() };
  };
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey, replay());
  const loaded = kem.loadSecretKey(secretKey);
  return {
    keys: await digestsOf({ publicKey, secretKey }),
    asyncKeys: await digestsOf(await kem.keygenAsync({ seed: fromHex(seed) })),
    rebuilt: await sha256(kem.getPublicKey(secretKey)),
    cipherText: hex(cipherText),
    secrets: [
      sharedSecret,
      kem.loadPublicKey(publicKey).encapsulate(replay()).sharedSecret,
      kem.decapsulate(cipherText, secretKey),
      loaded.decapsulate(cipherText),
    ].map(hex),
    secondUse: codeOf(() => loaded.decapsulate(cipherText)),
    rejection: hex(kem.decapsulate(fromHex(damaged), secretKey)),
    wrongSeeds: [-1, 1].map((more) => codeOf(() => kem.keygen(new Uint8Array(kem.lengths.seed + more)))),
  };
}

/** The runtime's own random source. */
async function freshKeys(kem) {
  const [first, second] = [kem.keygen(), await kem.keygenAsync()];
  const sent = [kem.encapsulate(first.publicKey), kem.encapsulate(first.publicKey)];
  return {
    differ:
      hex(first.secretKey) !== hex(second.secretKey) && hex(sent[0].cipherText) !== hex(sent[1].cipherText),
    agree: hex(kem.decapsulate(sent[0].cipherText, first.secretKey)) === hex(sent[0].sharedSecret),
  };
}

/** A timer set during the first slice must run before the last, and can abort. Then the KEM works on. */
async function slices(kem, seed) {
  const controller = new AbortController();
  const abortSoon = () => setTimeout(() => controller.abort('by a timer'));
  const aborted = await kem.keygenAsync({ seed, signal: controller.signal, onProgress: abortSoon }).then(
    () => 'not at all',
    (reason) => reason,
  );
  const reports = [];
  const keys = await kem.keygenAsync({ seed, onProgress: (progress) => reports.push(progress) });
  const positions = reports.map(({ attempt, fraction }) => attempt + fraction);
  return {
    aborted,
    first: reports[0],
    lastFraction: reports.at(-1).fraction,
    rises: positions.length > 2 && positions.slice(1).every((position, i) => position > positions[i]),
    keys: await digestsOf(keys),
  };
}

async function keyFiles({ encodeKey, decodeKey }, kem, seed) {
  const pem = new TextEncoder().encode(encodeKey(kem, kem.keygen(seed).secretKey));
  const utf16 = Uint8Array.from({ length: 2 * pem.length }, (_, i) => (i % 2 ? 0 : pem[i / 2]));
  return { pem: await sha256(pem), key: await sha256(decodeKey(utf16).key) };
}

async function files(
  { generateIdentity, loadIdentity, encrypt, decrypt },
  { identity, file, kemName, locked },
) {
  const frozen = await loadIdentity(identity);
  const fresh = await generateIdentity(kemName);
  const data = Uint8Array.from({ length: 200_000 }, (_, i) => i % 251);
  const sealed = await encrypt(new Blob([data]).stream(), [frozen.recipient, fresh.recipient]);
  const [kept, passed] = sealed.tee();
  const [bytes, opened] = await Promise.all([
    new Response(kept).arrayBuffer(),
    decrypt(passed, fresh.identity).then((stream) => new Response(stream).arrayBuffer()),
  ]);
  const unlocked = await loadIdentity(locked, { passphrase: 'correct horse' });
  const armor = await encrypt(await decrypt(fromHex(file), frozen), unlocked.recipient, { armor: true });
  return {
    armored: new TextDecoder().decode(await decrypt(armor, unlocked)),
    fingerprint: frozen.fingerprint,
    frozen: new TextDecoder().decode(await decrypt(fromHex(file), frozen)),
    opened: [await sha256(opened), await sha256(await decrypt(bytes, frozen))],
    truncated: await decrypt(bytes.slice(0, -1), frozen).catch((error) => error.code),
  };
}

async function hardware({ loadCore }, name) {
  const core = await loadCore(name);
  const run = core.start('decrypt', core.example('decrypt', 1).input);
  const { output, cycles } = run.finish();
  return {
    output: await sha256(output),
    cycles,
    waveform: await sha256(await run.trace({ from: 90, to: 99 })),
  };
}

/** `library` has the exports of all entry points. */
async function runSuite(library) {
  const report = { names: [], answers: {}, largest: [] };
  report.names = Object.keys(library)
    .filter((name) => library[name]?.keygenAsync)
    .sort();
  for (const [name, inputs] of Object.entries(plan.kems)) {
    const kem = library[name] ?? library.withXWing(library[name.replace('-xwing', '')]);
    report.answers[name] = await knownAnswers(kem, inputs);
  }
  const [small, largest, seed] = [library[plan.small], library[plan.largest], fromHex(plan.seed)];
  // Other libraries overflow a default stack with these keys.
  for (let i = 0; i < 3; i++) report.largest.push(await digestsOf(largest.keygen(seed)));
  report.slices = await slices(largest, seed);
  report.fresh = await freshKeys(small);
  report.keyFiles = await keyFiles(library, small, seed);
  report.files = await files(library, plan.files);
  report.hardware = await hardware(library, plan.core);
  return report;
}

/** How each way into the library fails on an engine that cannot run it. */
function runRefused(library) {
  const kem = library[plan.small];
  const calls = [async () => kem.keygen(), () => kem.keygenAsync(), () => library.generateIdentity(kem.name)];
  const outcome = (call) =>
    call().then(
      () => 'no error',
      (error) => `${error.code}: ${error.message}`,
    );
  return Promise.all(calls.map(outcome));
}

/** The suite's report, or else the refusals. Never rejects, so that whoever waits is told. */
export async function run(library) {
  try {
    return await runSuite(library);
  } catch (error) {
    return error.code === 'ERR_ENGINE' ? runRefused(library) : `${error}\n${error.stack}`;
  }
}
