// The host's part in systemizing a matrix.
import { toBytes } from '../../../support/arguments.ts';
import { KemError } from '../../../support/errors.ts';
import type { Driver, Model } from '../../design.ts';
import { blockBytes, fromBlocks, rowBytes, toBlocks } from './blocks.ts';
import { systematicForm } from './software.ts';

const [LEFT, RIGHT] = [0, 1];

export function systemizeDriver({ core, parameters }: Model): Driver<'systemize'> {
  const { Rows: rows, Columns: columns, S: s } = parameters as Record<'Rows' | 'Columns' | 'S', number>;
  const left = { rows, columns: rows, s };
  const right = { rows, columns: columns - rows, s };
  const length = rowBytes(columns);
  /** The bits of a matrix's byte that are in no column. */
  const spareBits = (index: number) => ((index + 1) % length === 0 ? 0xff << (columns % 8 || 8) : 0);

  function toMatrix(value: unknown): Uint8Array {
    const matrix = toBytes(value, 'The matrix');
    if (matrix.length !== rows * length) {
      const expected = `a matrix of ${rows * length} bytes (${rows} rows of ${length})`;
      throw new KemError('ERR_LENGTH', `${core} needs ${expected}, got ${matrix.length}`);
    }
    const spoilt = matrix.findIndex((byte, index) => (byte & spareBits(index)) !== 0);
    if (spoilt < 0) return matrix;
    const row = Math.floor(spoilt / length);
    throw new KemError(
      'ERR_ARGUMENT',
      `Row ${row} of the matrix has a bit set beyond its ${columns} columns`,
    );
  }

  return {
    code: 0,
    prepare(input) {
      const matrix = toMatrix(input.matrix);
      const square = { region: LEFT, bytes: toBlocks(matrix, left) };
      return {
        loads: [square, { region: RIGHT, bytes: toBlocks(matrix, right, rows) }],
        serve: () => [square],
        collect: (port) => ({
          output: port.failed ? null : fromBlocks(port.read(RIGHT, blockBytes(right)), right),
        }),
      };
    },
    software: (input) => systematicForm(toMatrix(input.matrix), rows, columns),
    // Seven random matrices in ten are singular, which would make dull examples. Here one in eight is.
    example(draw) {
      const wantsSingular = (draw(1)[0] as number) < 32;
      for (;;) {
        const matrix = draw(rows * length).map((byte, index) => byte & ~spareBits(index));
        if ((systematicForm(matrix, rows, columns) === null) === wantsSingular) return { matrix };
      }
    },
  };
}
