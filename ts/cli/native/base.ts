// Stands for @scure/base in the command, also within age-encryption.
export { bech32, bech32m } from '@scure/base';

function strict(finish: (padded: string) => string) {
  const encode = (bytes: Uint8Array): string => finish(Buffer.from(bytes).toString('base64'));
  function decode(text: string): Uint8Array {
    const bytes = new Uint8Array(Buffer.from(text, 'base64'));
    // Node passes over what is not base64.
    if (encode(bytes) === text) return bytes;
    throw new Error('invalid base64');
  }
  return { encode, decode };
}

export const base64 = strict((padded) => padded);
export const base64nopad = strict((padded) => padded.replace(/={1,2}$/, ''));
