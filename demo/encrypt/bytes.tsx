import { count, hex, plural } from '../shell/format.ts';
import type { Scheme } from './families.ts';
import { fieldsOf, type Layout } from './layouts.ts';

const TITLES = { publicKey: 'Public key', secretKey: 'Secret key', cipherText: 'Ciphertext' };

/** A key or a ciphertext, field by field: a bar to scale, and the first bytes of each field with its meaning. */
export function AnnotatedBytes({
  scheme,
  object,
  bytes,
}: {
  scheme: Scheme;
  object: keyof Layout;
  bytes: Uint8Array;
}) {
  const fields = fieldsOf(scheme, object);
  const [mostInFull, excerpt] = object === 'cipherText' ? [256, 72] : [32, 20];
  let end = 0;
  return (
    <section class={`bytes ${object}`} aria-label={TITLES[object]}>
      <header>
        <h4>{TITLES[object]}</h4>
        <span data-stat={TITLES[object]}>{plural(bytes.length, 'byte')}</span>
      </header>
      <div class="to-scale">
        {fields.map(({ name, length }) => (
          <i key={name} style={{ flexGrow: length }} />
        ))}
      </div>
      <dl>
        {fields.map(({ name, length, meaning }) => {
          const start = end;
          end += length;
          const shown = length <= mostInFull ? length : excerpt;
          return (
            <div key={name}>
              <dt>
                {name}{' '}
                <small>
                  bytes {count(start)}–{count(end - 1)}
                </small>
              </dt>
              <dd>
                {meaning}
                <code>
                  {hex(bytes.subarray(start, start + shown)).replace(/..(?!$)/g, '$& ')}
                  {length > shown && '\u00a0…'}
                </code>
              </dd>
            </div>
          );
        })}
      </dl>
    </section>
  );
}

/** A shared secret. Digits that differ from those of `other` are marked. */
export function Secret({
  label,
  bytes,
  other = bytes,
}: {
  label: string;
  bytes: Uint8Array;
  other?: Uint8Array;
}) {
  const expected = hex(other);
  return (
    <p class="shared-secret">
      <span>{label}</span>
      <code data-stat={label}>
        {[...hex(bytes)].map((digit, i) => (digit === expected[i] ? digit : <mark key={i}>{digit}</mark>))}
      </code>
    </p>
  );
}
