// The blocks of the Goppa decoders and of the constant-weight coder, each against a model of its own.
import { expect, test } from 'vitest';
import { range } from '../../classic/model.ts';
import { polynomials } from '../../goppa/code-model.ts';
import { decode, encode, extremeStream, toStream } from '../../goppa/encoder-model.ts';
import { seeded } from '../../support/bytes.ts';
import { bench } from './bench.ts';

/** A seeded source of numbers below a bound. */
function numbers(label) {
  const random = seeded(label);
  return (bound) => new Uint32Array(random(4).buffer)[0] % bound;
}

function pulse(block, pin, inputs = {}) {
  block.set({ ...inputs, [pin]: 1 });
  block.tick();
  block.set({ [pin]: 0 });
}

test('the inverter inverts all of GF(2^11) in 10 cycles', async () => {
  const { mul } = polynomials(11, 0x805);
  const block = await bench('goppa_inverter', { M: 11 });
  const wrong = range(2048).filter((value) => {
    pulse(block, 'start_i', { value_i: value });
    block.tick(9);
    const wasReady = block.get('ready_o');
    block.tick();
    const inverse = Number(block.get('inverse_o'));
    return wasReady || !block.get('ready_o') || (value === 0 ? inverse !== 0 : mul(value, inverse) !== 1);
  });
  expect(wrong).toEqual([]);
});

// The cores have t = 27 and t = 4. This size is small enough to choose every step of Euclid's algorithm.
test("each step of Patterson's decoder solves its equation, whatever degrees it meets", async () => {
  const [M, T] = [8, 7];
  const { add, multiply, modulo, trim, evaluate, isIrreducible } = polynomials(M, 0x11d);
  const inner = ['inverse_q', 'square_root', 'locator_q'];
  const block = await bench('goppa_patterson', { M, T }, inner);
  const pack = (p) => p.reduceRight((bits, c) => (bits << BigInt(M)) | BigInt(c), 0n);
  const read = (name) => trim(range(T + 1).map((i) => Number((block.get(name) >> BigInt(M * i)) & 255n)));
  const draw = numbers('patterson');
  const ofDegree = (degree) => [...range(degree).map(() => draw(256)), 1 + draw(255)];

  const g = range(100)
    .map(() => [...ofDegree(T - 1), 1])
    .find(isIrreducible);
  const times = (a, b) => modulo(multiply(a, b), g);
  const square = (p) => times(p, p);
  // Modulo g, the polynomials are a field of 2^(mt) elements.
  const rootOfZ = range(M * T - 1).reduce(square, [0, 1]);
  const invert = (p) => range(M * T - 1).reduce((power) => square(times(power, p)), [1]);
  pulse(block, 'rst_i', { goppa_i: pack(g.slice(0, T)), root_z_i: pack(rootOfZ) });

  function rootsFor(syndrome) {
    pulse(block, 'start_i', { syndrome_i: pack(syndrome) });
    const roots = [];
    for (let cycles = 0, isLast = false; !isLast; cycles++) {
      if (cycles > 600) throw new Error('The decoder hangs');
      if (block.get('root_o')) roots.push(Number(block.get('element_o')));
      isLast = block.get('done_o') === 1n;
      block.tick();
    }
    expect(block.get('step_o')).toBe(0n);
    return roots.sort((a, b) => a - b);
  }

  // A quotient p / q of low degrees makes the remainders' degrees jump: in the inversion if it is the
  // syndrome, and in the second run of Euclid's algorithm if it is the square root.
  const quotients = range(T).flatMap((i) => range(T).map((j) => times(ofDegree(i), invert(ofDegree(j)))));
  const fromRoot = (root) => invert(add(square(root), [0, 1]));
  for (const syndrome of [...quotients, ...quotients.map(fromRoot), fromRoot([])]) {
    const roots = rootsFor(syndrome);
    const [inverse, root, locator] = inner.map(read);
    expect(times(inverse, syndrome)).toEqual([1]);
    expect(square(root)).toEqual(add(inverse, [0, 1]));
    const derivative = trim(locator.slice(1).map((c, i) => (i % 2 === 0 ? c : 0)));
    expect(locator).not.toEqual([]);
    expect(times(locator, syndrome)).toEqual(derivative);
    expect(roots).toEqual(range(256).filter((x) => evaluate(locator, x) === 0));
  }

  for (const weight of range(T + 1)) {
    const elements = [...new Set([0, ...range(3 * T).map(() => draw(256))])].slice(0, weight);
    const syndrome = elements.reduce((sum, a) => add(sum, invert([a, 1])), []);
    expect(rootsFor(syndrome)).toEqual(elements.sort((a, b) => a - b));
  }
});

test('the walk takes the steps of the corrected Algorithm 3', async () => {
  const [N, T] = [2048, 27];
  const block = await bench('niederreiter_walk', { N, T });

  function walk(stream) {
    pulse(block, 'start_i', { advance_i: 1 });
    const positions = [];
    let read = 0;
    for (let isLast = false; !isLast && read <= stream.length; block.tick()) {
      block.set({ bits_i: stream[read] === '1' ? N - 1 : 0 });
      if (!block.get('forced_o')) read++;
      if (block.get('place_o')) positions.push(Number(block.get('target_o')));
      isLast = block.get('last_o') === 1n;
    }
    return { positions, read };
  }

  // Streams with many ones run to the end of the word, where the table is tightest.
  const draw = numbers('walk');
  const biased = range(400).map((i) =>
    range(272)
      .map(() => Number(draw(400) < i))
      .join(''),
  );
  const plain = range(100).map((i) => toStream(seeded(i)(34)));
  // These stand on either side of each place where the table's step changes.
  const stepAt = (n, t) => encode('1'.padEnd(300, '0'), n, t)[0];
  const standingAt = (position, t) => [...range(T - t - 1), ...range(t + 1).map((i) => position - 1 + i)];
  const edges = range(T - 1).flatMap((i) => {
    const t = i + 1;
    const steps = range(N - t + 1).map((position) => stepAt(N - position, t));
    return range(N - t)
      .filter((position) => position >= T - t && steps[position] !== steps[position + 1])
      .flatMap((position) => [position, position + 1].map((at) => decode(standingAt(at, t), N)));
  });
  expect(edges.length).toBeGreaterThan(300);

  for (const stream of [extremeStream(N, T, 1), extremeStream(N, T, -1), ...biased, ...plain, ...edges]) {
    const positions = encode(stream, N, T);
    expect(walk(stream)).toEqual({ positions, read: decode(positions, N).length });
  }
});

test('the sorter gives back what went in, smallest first', async () => {
  const [Width, Count] = [4, 6];
  const block = await bench('niederreiter_sorter', { Width, Count });
  const draw = numbers('sorter');
  const seededLists = range(200).map((i) => range(i % (Count + 1)).map(() => draw(16)));
  for (const values of [range(Count), range(Count).reverse(), [15, 0, 15, 0], ...seededLists]) {
    pulse(block, 'clear_i');
    for (const value of values) pulse(block, 'insert_i', { value_i: value });
    block.tick();
    expect(block.get('full_o')).toBe(BigInt(values.length === Count));
    for (const value of values.toSorted((a, b) => a - b)) {
      expect(block.get('smallest_o')).toBe(BigInt(value));
      pulse(block, 'remove_i');
      block.tick(draw(2));
    }
  }
});
