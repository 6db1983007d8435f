import { GOPPA_SIZES, streamBytes, TOY_SIZE } from '../../../api/goppa/sizes.ts';
import type { Model, Probe } from '../../design.ts';
import { PATTERSON_PHASES, pattersonSignals } from '../patterson.ts';

export const SIZES = { full: GOPPA_SIZES[2048], toy: TOY_SIZE };

const title = 'Towards One Cycle per Bit Asymmetric Encryption';

const probe = (kind: Probe['kind'], path: string, description: string): Probe => ({
  kind,
  path,
  description,
});

const state = (states: string): Probe => ({
  ...probe('state', 'state_q', 'The state of the controller'),
  states: states.split(' '),
});

const walkSignals = {
  position: probe('number', 'u_walk.position_q', 'Where the walk along the error vector stands'),
  onesLeft: probe('number', 'u_walk.ones_left_q', 'The ones that are still ahead'),
  step: probe('number', 'u_walk.step_o', 'The positions that a 1 skips now'),
  inOffset: probe('flag', 'u_walk.in_offset_q', 'The bit is one of those that lead to the next one'),
  target: probe('number', 'u_walk.target_o', 'Where this bit leads'),
  place: probe('event', 'u_walk.place_o', 'The walk reaches a one'),
};

type Design = Omit<Model, 'size' | 'parameters'>;

const encryptor: Design = {
  core: 'niederreiter-encrypt',
  top: 'niederreiter_encrypt',
  phases: ['encode', 'last column'],
  signals: {
    state: state('Idle Encode Fetch Add Done'),
    stream: probe('bits', 'u_stream.mem', 'The message, and then its padding'),
    bitIndex: probe('number', 'u_stream.index_o', 'How many bits the encoder has read'),
    bit: probe('flag', 'stream_bit', 'The bit that it reads now'),
    ...walkSignals,
    publicKey: probe('bits', 'u_key.u_columns.mem', 'The public key H, a column to a word'),
    fetching: probe('flag', 'choose_q', 'A column of the public key is read'),
    columnIndex: probe('number', 'column_q', 'The position of the latest one'),
    adding: probe('flag', 'u_key.adding_q', 'The column is added to the sum'),
    column: probe('bits', 'u_key.column', 'The latest column'),
    sum: probe('bits', 'u_key.sum_o', 'The sum of the columns, and at last the ciphertext'),
  },
  paper: {
    title,
    luts: 926,
    blockRams: 17,
    cycles: { encrypt: { total: 200, phases: { encode: 200 }, note: 'The paper says "about 200".' } },
  },
};

const decryptor: Design = {
  core: 'niederreiter-decrypt',
  top: 'niederreiter_decrypt',
  phases: ['unscramble', ...PATTERSON_PHASES, 'sort', 'decode'],
  signals: {
    state: state('Idle Unscramble Add HandOver Patterson Sort Count Decode Done Failed LookUp'),
    cipherText: probe('bits', 'u_cipher_text.mem', 'The ciphertext'),
    cipherIndex: probe('number', 'cipher_index', 'The place of the bit that is read'),
    cipherBit: probe('flag', 'cipher_bit', 'That bit of the ciphertext'),
    unscrambler: probe('bits', 'u_unscrambler.u_columns.mem', 'M⁻¹, a column to a word'),
    adding: probe('flag', 'u_unscrambler.adding_q', 'A column of M⁻¹ is added to the syndrome'),
    column: probe('field', 'u_unscrambler.column', 'The latest column: the syndrome of one error'),
    syndrome: probe('field', 'syndrome', 'S(z), the sum of the columns'),
    goppa: probe('field', 'goppa_q', 'g(z), without its leading 1'),
    rootZ: probe('field', 'root_z_q', 'The square root of z modulo g'),
    ...pattersonSignals('u_patterson'),
    positions: probe('number', 'u_positions.mem', 'The position of each field element, or n if it has none'),
    rootPosition: probe('number', 'root_position_q', 'The position of the latest root'),
    insert: probe('event', 'inserting', 'That position goes into the sorter'),
    sorted: probe(
      'bits',
      'u_sorter.cells_q',
      "The sorter's cells, with the smallest position in the low bits",
    ),
    filled: probe('bits', 'u_sorter.filled_q', 'The cells that hold a position'),
    nextError: probe('number', 'next_error', 'The smallest position in the sorter'),
    ...walkSignals,
    bit: probe(
      'flag',
      'message_bit',
      'The next bit of the message: whether the next error is a step away or more',
    ),
    bitCount: probe('number', 'u_message.count_q', 'The bits of the message so far'),
    message: probe('bits', 'u_message.bits_q', 'The message, which enters at the top'),
  },
  paper: {
    title,
    luts: 9409,
    blockRams: 9,
    cycles: {
      decrypt: {
        total: 14_500,
        phases: { unscramble: 297, invert: 4310, euclid: 4854, search: 4098, sort: 85, decode: 198 },
        note: 'The paper says "about 14,500". It lists no cycles for the square root or the locator.',
      },
    },
  },
};

export const models: Model[] = (['full', 'toy'] as const).flatMap((size): Model[] => {
  const { m: M, n: N, t: T } = SIZES[size];
  const { message, padding } = streamBytes(SIZES[size]);
  return [
    { ...encryptor, size, parameters: { M, N, T, MessageBytes: message, PaddingBytes: padding } },
    { ...decryptor, size, parameters: { M, N, T, MessageBytes: message } },
  ];
});
