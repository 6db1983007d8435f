import { expect, test } from 'vitest';
import { decodeText } from '../../ts/keyfile/text.ts';

const encoders = {
  'a string': (text) => text,
  'UTF-8': (text) => Buffer.from(text),
  'UTF-16LE': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(text, 'utf16le').swap16(),
};

test.each(Object.entries(encoders))('%s reads alike with any mark and line end', (_, encode) => {
  for (const text of ['# Zoë\n\nkey\n', '鍵 of Zoë\nkey', 'k', '']) {
    for (const mark of ['', '\ufeff']) {
      for (const lineEnd of ['\n', '\r\n', '\r']) {
        expect(decodeText(encode(mark + text.replaceAll('\n', lineEnd)))).toBe(text);
      }
    }
  }
});

test('a comment in a legacy code page spoils nothing else', () => {
  expect(decodeText(Buffer.from('# Zoë\nkey', 'latin1'))).toBe('# Zo\ufffd\nkey');
});
