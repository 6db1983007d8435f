// The systemizers at sizes that do not ship, where s divides neither the rows nor the columns.
import { expect, test } from 'vitest';
import { blockBytes, fromBlocks, toBlocks } from '../../../ts/hw/cores/systemizer/blocks.ts';
import { model, range } from '../../classic/model.ts';
import {
  packRows,
  permutations,
  predict,
  regularMatrix,
  VARIANTS,
  withDependentColumn,
} from '../../hw/systemizer-model.ts';
import { hex, seeded } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { bench } from './bench.ts';

/** Returns a check that the core gives the model's output, and keeps its schedule to the cycle. */
async function systemizer(parameters) {
  const { rows, columns, s, variant } = parameters;
  const core = await bench('systemizer_core', { Rows: rows, Columns: columns, S: s, Variant: variant });
  const [left, right] = [rows, columns - rows].map((columns) => ({ rows, columns, s }));

  function pulse(input) {
    core.set({ [input]: 1 });
    core.tick();
    core.set({ [input]: 0 });
  }

  /** Spare columns are filled with ones. */
  function load(region, matrix, shape, first) {
    const inverted = toBlocks(
      matrix.map((byte) => ~byte),
      shape,
      first,
    );
    for (const [address, word] of new Uint32Array(inverted.buffer).entries()) {
      core.set({ write_i: 1, region_i: region, address_i: address, write_data_i: ~word >>> 0 });
      core.tick();
    }
    core.set({ write_i: 0 });
  }

  function readRight() {
    const words = Uint32Array.from({ length: blockBytes(right) / 4 }, (_, address) => {
      core.set({ read_i: 1, region_i: 1, address_i: address });
      core.tick();
      return Number(core.get('read_data_o'));
    });
    core.set({ read_i: 0 });
    return hex(fromBlocks(new Uint8Array(words.buffer), right));
  }

  pulse('rst_i');
  return (lines) => {
    const matrix = packRows(lines, columns);
    const { output, phases } = predict(parameters, lines);
    load(0, matrix, left, 0);
    load(1, matrix, right, rows);
    pulse('start_i');
    for (let [index, { cycles }] of phases.entries()) {
      if (core.get('request_o')) {
        load(0, matrix, left, 0);
        pulse('start_i');
        cycles--;
      }
      core.tick(cycles - 1);
      expect(Number(core.get('phase_o'))).toBe(index + 1);
      core.tick();
      expect(Number(core.get('phase_o'))).not.toBe(index + 1);
    }
    expect(core.get('done_o')).toBe(1n);
    expect(core.get('failed_o') ? null : readRight()).toBe(output);
  };
}

const everyVariant = (shape) => VARIANTS.map((name, variant) => ({ ...shape, name, variant }));

const small = [
  ...everyVariant({ rows: 43, columns: 93, s: 16 }),
  ...everyVariant({ rows: 130, columns: 200, s: 64 }).slice(ALL ? 0 : 2),
  ...(ALL ? everyVariant({ rows: 5, columns: 6, s: 8 }) : []),
];

test.each(small)('$name at $rows × $columns, s = $s, agrees with the model', async (parameters) => {
  const expectAsModel = await systemizer(parameters);
  const random = seeded(parameters.name);
  const regular = range(8).map(() => regularMatrix(parameters, random));
  for (const lines of [...regular, ...permutations(regular[0])]) expectAsModel(lines);
  for (const column of range(parameters.rows)) {
    expectAsModel(withDependentColumn(regular[column % 8], column, random));
  }
});

// Each size meets each variant and each width.
const large = ['348864', '460896', '6688128', '6960119', '8192128'].flatMap((size, index) => {
  const { m, n, t } = model(`mceliece${size}`);
  const widthOf = (variant) => [16, 32, 64][(index + variant) % 3];
  return everyVariant({ rows: m * t, columns: n }).map((row) => ({ ...row, s: widthOf(row.variant) }));
});

test.runIf(ALL).each(large)(
  '$name at $rows × $columns, s = $s, agrees with the model',
  async (parameters) => {
    const expectAsModel = await systemizer(parameters);
    const random = seeded(parameters.name);
    const lines = regularMatrix(parameters, random);
    expectAsModel(withDependentColumn(lines, parameters.rows - 1, random));
    expectAsModel(lines);
  },
);
