// The plugin's side of the protocol. tests/verify/age-plugin.test.ts runs it under the real age.
import { Stanza } from 'age-encryption';
import { describe, expect, test } from 'vitest';
import { loadIdentity, loadRecipient } from '../../ts/age/index.ts';
import { formatPointer, parsePointer } from '../../ts/cli/plugin/pointer.ts';
import { converse, MACHINES } from '../../ts/cli/plugin/protocol.ts';
import { Connection } from '../../ts/cli/plugin/wire.ts';
import { alice, chunksOf, fixturePath, SMALL, sample } from '../age/support.ts';
import { expectFailure, succeeded, workspace } from './support.ts';

const recipient = await loadRecipient(alice.recipient);
const fingerprint = Buffer.from(recipient.fingerprint, 'hex');
const pointer = formatPointer({ fingerprint, path: fixturePath('alice.pub') });
const fileKeys = [sample(16), sample(32).subarray(16)];

function message(line, body = []) {
  const encoded = Buffer.from(body).toString('base64').replaceAll('=', '');
  return `-> ${line}\n${encoded.replace(/.{64}/g, '$&\n')}\n`;
}

/** What the plugin sends after `commands`, if every reply is `ok`. */
async function replies(machine, ...commands) {
  const input = [...commands, message('done'), message('ok').repeat(9)].join('');
  const sent = [];
  const connection = new Connection(chunksOf(Buffer.from(input), 50), (text) => sent.push(text));
  await converse(connection, MACHINES.get(machine));
  expect(sent.pop()).toBe('-> done\n\n');
  return sent.map((text) => {
    const [, line, body] = /^-> (.*)\n((?:.{64}\n)*.{0,63})\n$/.exec(text);
    return { line, body: Buffer.from(body, 'base64') };
  });
}

describe('recipient-v1', () => {
  test('wraps every file key to every key, sends both labels, and ignores grease', async () => {
    const [labels, ...stanzas] = await replies(
      'recipient-v1',
      message(`add-recipient ${pointer}`),
      message('wrap-file-key', fileKeys[0]),
      message('grease x', sample(48)),
      message(`add-identity ${alice.identity}`),
      message('wrap-file-key', fileKeys[1]),
      message('extension-labels'),
    );
    expect(labels.line).toBe('labels postquantum codekem');
    const files = [0, 0, 1, 1];
    expect(stanzas.map(({ line }) => line)).toEqual(
      files.map((i) => `recipient-stanza ${i} codekem/v1 ${SMALL}`),
    );
    const identity = await loadIdentity(alice.identity);
    const unwrap = ({ body }) =>
      identity.unwrapFileKey([new Stanza(['codekem/v1', SMALL], new Uint8Array(body))]);
    expect(await Promise.all(stanzas.map(unwrap))).toEqual(files.map((i) => fileKeys[i]));
  });

  test('warns a client that takes no labels, and so would mix in other recipients', async () => {
    const sent = await replies(
      'recipient-v1',
      message(`add-recipient ${pointer}`),
      message('wrap-file-key', fileKeys[0]),
    );
    expect(sent.map(({ line }) => line.split(' ')[0])).toEqual(['msg', 'recipient-stanza']);
    expect(sent[0].body.toString()).toMatch(/^warning: .*age 1.2.0 or rage 0.11/);
  });

  test.each([
    [`add-recipient ${pointer.slice(0, -1)}`, 'error recipient 1', /string is damaged/],
    [`add-recipient ${formatPointer({ fingerprint, path: 'alice.pub' })}`, 'error recipient 1', /damaged/],
    [
      `add-recipient ${formatPointer({ fingerprint, path: '/dev/zero' })}`,
      'error recipient 1',
      /not a regular/,
    ],
    [`add-identity ${alice.identity.slice(0, -1)}`, 'error identity 0', /checksum/],
    ['wrap-file-key', 'error internal', /16 bytes, got 0/],
  ])('sends an error and no stanza (%#)', async (bad, line, text) => {
    const good = [message(`add-recipient ${pointer}`), message('wrap-file-key', fileKeys[0])];
    const sent = await replies('recipient-v1', ...good, message(bad));
    expect(sent.map((reply) => reply.line)).toEqual([line]);
    expect(sent[0].body.toString()).toMatch(text);
  });
});

test('identity-v1 answers for each file by itself', async () => {
  const [{ body }] = await recipient.wrapFileKey(fileKeys[0]);
  const stanza = (file, bytes) => message(`recipient-stanza ${file} codekem/v1 ${SMALL}`, bytes);
  const sent = await replies(
    'identity-v1',
    message(`add-identity ${alice.identity}`),
    stanza(0, body) + stanza(0, body.subarray(1)),
    message('recipient-stanza 1 X25519 abc', sample(32)) + stanza(1, body) + stanza(1, body),
    stanza(2, sample(body.length)),
    stanza(3, body).repeat(129),
  );
  expect(sent.map(({ line }) => line)).toEqual(['error stanza 0 1', 'file-key 1', 'error internal']);
  expect(sent[1].body).toEqual(Buffer.from(fileKeys[0]));
});

describe('the program', () => {
  test("prints a string with the key's fingerprint and real path", () => {
    const { sh, path } = workspace();
    const { stdout } = succeeded(sh('ln -s alice.pub link; age-plugin-codekem link'));
    expect(parsePointer(stdout.trim())).toEqual({
      fingerprint: new Uint8Array(fingerprint),
      path: path('alice.pub'),
    });
  });

  test.each([
    ['age-plugin-codekem', /give one public key file/, 2],
    ['age-plugin-codekem --age-plugin=identity-v2', /no option/, 2],
    ['age-plugin-codekem alice.key', /this is an identity/, 1],
    ['age-plugin-codekem --age-plugin=identity-v1 < alice.key', /not its plugin protocol/, 1],
    ['age-plugin-codekem --age-plugin=identity-v1 < /dev/zero', /over the limit of 8 MiB/, 1],
  ])('refuses %s', (script, text, status) => expectFailure(workspace().sh(script), text, status));
});
