import { GOPPA_SIZES, TOY_SIZE } from '../../../api/goppa/sizes.ts';
import type { Model, Probe } from '../../design.ts';
import { PATTERSON_PHASES, pattersonSignals } from '../patterson.ts';

export const SIZES = { full: GOPPA_SIZES[2048], toy: TOY_SIZE };

const title = 'MicroEliece: McEliece for Embedded Devices';

const probe = (kind: Probe['kind'], path: string, description: string): Probe => ({
  kind,
  path,
  description,
});

const state = (path: string, description: string, states: string): Probe => ({
  ...probe('state', path, description),
  states: states.split(' '),
});

type Design = Omit<Model, 'size' | 'parameters'>;

const encryptor: Design = {
  core: 'microeliece-encrypt',
  top: 'microeliece_encrypt',
  board: 'microeliece_board',
  phases: ['multiply', 'add errors'],
  signals: {
    state: state('u_core.state_q', 'The state of the controller', 'Idle Multiply Fetch Flip Drain'),
    keyRequest: probe('flag', 'key_request', 'The core asks the external memory for a word'),
    keyAddress: probe('number', 'key_address', 'The word that it asks for'),
    keyValid: probe('flag', 'key_valid_q', 'A word of the public key arrives'),
    keyWord: probe('bits', 'key_data', 'The word that arrives'),
    publicKey: probe('bits', 'u_public_key.mem', 'The external memory: the public key, row after row'),
    row: probe('number', 'u_core.row_q', 'The row of the word that arrives'),
    column: probe('number', 'u_core.column_q', 'Its place in the row, in words'),
    rowDone: probe('event', 'u_core.row_done', 'The last word of a row arrives'),
    message: probe('bits', 'u_core.u_message.mem', 'The message, a bit for each row'),
    selected: probe('flag', 'u_core.selected_q', "The message's bit for this row"),
    addend: probe('bits', 'u_core.addend_q', 'What is added to the word of the sum that was just read'),
    sum: probe('bits', 'u_core.u_sum.mem', 'The sum of the selected rows, and at last the ciphertext'),
    errorPositions: probe('number', 'u_core.u_errors.mem', 'The positions of the errors'),
    errorIndex: probe('number', 'u_core.error_q', 'The error that is added next'),
    position: probe('number', 'u_core.position', 'Its position'),
    flip: probe('event', 'u_core.flip', 'An error is added'),
  },
  paper: {
    title,
    luts: 1044,
    blockRams: 1.5,
    cycles: {
      encrypt: {
        total: 161_878,
        phases: { multiply: 161_480, 'add errors': 398 },
        note: "The paper's figures leave out waits for its flash memory, with which the product takes 7,889,200.",
      },
    },
  },
};

const decryptor: Design = {
  core: 'microeliece-decrypt',
  top: 'microeliece_decrypt',
  phases: ['syndrome', ...PATTERSON_PHASES, 'correct', 'unscramble'],
  signals: {
    state: state(
      'state_q',
      'The state of the controller',
      'Idle Fetch Place Term Decode LookUp Correct Unscramble Prime HandOver Count',
    ),
    goppa: probe('field', 'u_key.goppa_o', 'The Goppa polynomial g, without its leading 1'),
    rootZ: probe('field', 'u_key.root_z_o', 'The square root of z modulo g'),
    seed: probe('bits', 'seed', "The scrambler's seed, which is the key of PRESENT"),
    table: probe('number', 'u_key.u_table.mem', "Each position's source, and above it its element"),

    cipherText: probe('bits', 'u_cipher_text.mem', 'The ciphertext'),
    position: probe('number', 'position_q', 'The position in the secret code'),
    source: probe('number', 'source', "Where the ciphertext has that position's bit"),
    support: probe('field', 'element', "That position's field element"),
    word: probe('bits', 'u_word.mem', 'The ciphertext with P undone, and later without its errors'),

    term: probe('event', 'start_term', 'A 1 is found, which adds a term to the syndrome'),
    termState: state('u_syndrome.state_q', 'The state of the syndrome unit', 'Idle Divide Invert Add'),
    termDegree: probe('number', 'u_syndrome.degree_q', 'The degree of the coefficient in hand'),
    termQuotient: probe('field', 'u_syndrome.quotient_q', 'The quotient of g by z - α, as it is shifted'),
    termRemainder: probe('field', 'u_syndrome.remainder_q', 'The remainder, which ends as g(α)'),
    termScale: probe('field', 'u_syndrome.u_inverter.power_q', 'The power of g(α) that ends as its inverse'),
    syndrome: probe('field', 'u_syndrome.syndrome_q', 'S(z). It turns once around as a term is added'),

    ...pattersonSignals('u_patterson'),
    roots: probe('bits', 'u_roots.mem', 'For each field element, whether it is a root of σ'),
    flip: probe('event', 'flip', 'An error is corrected'),
    errors: probe('number', 'errors_q', 'The errors corrected so far'),

    descramblerState: state('u_descrambler.state_q', 'The state of the descrambler', 'Idle Fill Add'),
    counter: probe('number', 'u_descrambler.counter_q', 'The number that enters PRESENT'),
    rounds: probe('bits', 'u_descrambler.u_present.stage_q', "The block in each stage of PRESENT's pipeline"),
    block: probe('bits', 'u_descrambler.block', 'The 64 bits of S⁻¹ that leave it'),
    row: probe('number', 'u_descrambler.row_q', 'Their row'),
    strip: probe('number', 'u_descrambler.strip_q', 'Their strip of 64 columns'),
    selected: probe('flag', 'u_descrambler.selected_q', 'The bit of the word that selects that row'),
    sum: probe('bits', 'u_descrambler.sum_q', "The sum of the strip's selected rows so far"),
    stripDone: probe('event', 'u_descrambler.strip_done', '64 more bits of the message are complete'),
    message: probe('bits', 'u_descrambler.u_message.mem', 'The message'),
  },
  paper: {
    title,
    luts: 22_034,
    blockRams: 10,
    cycles: {
      decrypt: {
        total: 1_709_620,
        phases: {
          syndrome: 360_184,
          invert: 625,
          'square root': 487,
          euclid: 312,
          search: 312_328,
          unscramble: 1_035_684,
        },
        note: "The paper's search includes the correction. With an ideal generator, it estimates 217,800 to unscramble.",
      },
    },
  },
};

export const models: Model[] = [encryptor, decryptor].flatMap((design) =>
  (['full', 'toy'] as const).map((size) => {
    const { m, n, t } = SIZES[size];
    return { ...design, size, parameters: { M: m, N: n, T: t } };
  }),
);
