// QC-MDPC McEliece and Niederreiter, as in the two papers.

import type { KemModule } from '../../runtime/kem-instance.ts';
import { KemError } from '../../support/errors.ts';
import { createKem } from '../kem.ts';
import { fieldsOf } from '../layout.ts';
import { refuseSpareBits } from '../packed.ts';
import type { Scheme } from '../scheme.ts';
import { createTextbook } from '../textbook.ts';
import type { TextbookKem } from '../types.ts';
import { hybrid } from './hybrid.ts';
import { mdpcScheme, weight } from './scheme.ts';
import {
  blockBytes,
  type Code,
  PAPER_SCHEMES,
  PAPER_SIZES,
  type PaperScheme,
  paperLengths,
  paperSecretKey,
} from './sizes.ts';
import type { HybridKem } from './types.ts';

const STANDING =
  'The parameters date from 2013, no standard uses them, and the measured failure rate is far too high ' +
  'to claim IND-CCA security. The smallest size was meant for 80 bits, which is too little today.';

const codeOf = (module: KemModule): Code => PAPER_SIZES[module.name as keyof typeof PAPER_SIZES];

/** Whether d positions of 16 bits rise, and stay below r. They are secret, so there is no early exit. */
function arePositions(bytes: Uint8Array, { r, d }: Code): boolean {
  let previous = -1;
  let signs = 0;
  for (let i = 0; i < 2 * d; i += 2) {
    const position = (bytes[i] as number) | ((bytes[i + 1] as number) << 8);
    signs |= position - previous - 1;
    previous = position;
  }
  return (signs | (r - 1 - previous)) >= 0;
}

function paperScheme(module: KemModule, code: Code, scheme: PaperScheme): Scheme {
  const name = `mdpc${scheme}${code.r}`;
  return {
    ...mdpcScheme(name, module, code, paperLengths(code, scheme), STANDING),
    variant: PAPER_SCHEMES.indexOf(scheme),
    checkCipherText: (cipherText) =>
      refuseSpareBits(cipherText, code.r, 'ERR_CIPHERTEXT', `${name} ciphertext`),
    checkSecretKey(secretKey) {
      const fields = fieldsOf(secretKey, paperSecretKey(code));
      for (const block of ['h0', 'h1'] as const) {
        if (arePositions(fields[block], code)) continue;
        const rule = `${block} must have weight ${code.d}, as rising positions below ${code.r}`;
        throw new KemError('ERR_SECRET_KEY', `This ${name} secret key is damaged: ${rule}`);
      }
    },
  };
}

export function mdpcMcEliece(module: KemModule, code = codeOf(module)): TextbookKem {
  return createKem({
    ...paperScheme(module, code, 'McEliece'),
    randomBytes: blockBytes(code),
    more: (scheme) => ({
      textbook: createTextbook(scheme, { messageBits: code.r, randomBytes: 4 * code.t }),
    }),
  });
}

export function mdpcNiederreiter(module: KemModule, code = codeOf(module)): HybridKem {
  const row = paperScheme(module, code, 'Niederreiter');
  function checkMessage(message: Uint8Array): void {
    const ones = weight(message);
    if (ones === code.t) return;
    const rule = `A message of ${row.name} is an error vector, with exactly ${code.t} bits set`;
    throw new KemError('ERR_MESSAGE', `${rule}, and this has ${ones}. To encrypt any bytes, use seal`);
  }
  return createKem({
    ...row,
    randomBytes: 4 * code.t,
    more: (scheme) => ({
      textbook: createTextbook(scheme, {
        messageBits: code.r,
        messageBlocks: 2,
        randomBytes: 0,
        checkMessage,
      }),
      ...hybrid(scheme, code),
    }),
  });
}
