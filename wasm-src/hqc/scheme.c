#include "hqc/scheme.h"

#include "common/shake256.h"

/* The specification's hashes are SHA-3, and differ by the byte that ends their input. */
enum { HASH_G, HASH_H, HASH_I, HASH_J };

typedef struct {
  const void *bytes;
  size_t size;
} input;

/* Hashes up to three inputs. The size of the output chooses between SHA3-256 and SHA3-512. */
static void hash(uint8_t domain, void *output, size_t size, const input inputs[3]) {
  shake256 sponge;
  sha3_start(&sponge, size);
  for (size_t i = 0; i < 3; i++) shake256_absorb(&sponge, inputs[i].bytes, inputs[i].size);
  shake256_absorb(&sponge, &domain, 1);
  shake256_finish(&sponge);
  shake256_squeeze(&sponge, output, size);
}

static void take_fingerprint(hqc_recipient *to, const hqc_packed_public_key *packed) {
  hash(HASH_H, to->fingerprint, HQC_HASH_BYTES, (input[3]){{packed, sizeof *packed}});
}

void hqc_keygen(hqc_packed_public_key *packed, hqc_secret_key *key, const uint8_t seed[HQC_SEED_BYTES]) {
  uint8_t tagged[HQC_SEED_BYTES + 1] = {[HQC_SEED_BYTES] = HQC_MESSAGE_BYTES};
  uint8_t inner_seed[HQC_SEED_BYTES];
  shake256 stream;
  copy_bytes(tagged, seed, HQC_SEED_BYTES);
  shake256_stream(&stream, tagged, sizeof tagged);
  shake256_squeeze(&stream, inner_seed, sizeof inner_seed);
  shake256_squeeze(&stream, key->sigma, HQC_MESSAGE_BYTES);

  struct {
    uint8_t secret[HQC_SEED_BYTES];
    uint8_t public[HQC_SEED_BYTES];
  } seeds;
  hash(HASH_I, &seeds, sizeof seeds, (input[3]){{inner_seed, sizeof inner_seed}});
  hqc_expand_h(&key->own.key.h, seeds.public);
  hqc_make_key(&key->own.key, key->y, seeds.secret);
  copy_bytes(packed->seed, seeds.public, HQC_SEED_BYTES);
  copy_bytes(packed->s, &key->own.key.s, RING_BYTES);
}

void hqc_load_secret_key(hqc_secret_key *key, hqc_packed_public_key *packed,
                         const uint8_t seed[HQC_SEED_BYTES]) {
  hqc_keygen(packed, key, seed);
  take_fingerprint(&key->own, packed);
}

void hqc_load_public_key(hqc_recipient *to, const hqc_packed_public_key *packed) {
  hqc_expand_h(&to->key.h, packed->seed);
  ring_unpack(&to->key.s, packed->s);
  take_fingerprint(to, packed);
}

/* draw -> derived, sent. */
static void encrypt_draw(hqc_state *state, hqc_cipher_text *sent, const hqc_recipient *to) {
  const input inputs[3] = {{to->fingerprint, HQC_HASH_BYTES},
                           {&state->secrets.draw, sizeof state->secrets.draw}};
  hash(HASH_G, &state->secrets.derived, sizeof state->secrets.derived, inputs);
  hqc_encrypt(sent, &to->key, state->secrets.draw.message, state->secrets.derived.noise_seed, &state->code);
}

void hqc_encapsulate(hqc_state *state, hqc_packed_cipher_text *packed, const hqc_recipient *to,
                     hqc_cipher_text *scratch) {
  encrypt_draw(state, scratch, to);
  copy_bytes(packed->u, &scratch->u, RING_BYTES);
  copy_bytes(packed->v, &scratch->v, HQC_CODE_BYTES);
  copy_bytes(packed->salt, state->secrets.draw.salt, HQC_SALT_BYTES);
}

void hqc_decapsulate(hqc_state *state, const hqc_packed_cipher_text *packed, const hqc_secret_key *key,
                     hqc_cipher_text *scratch) {
  ring_unpack(&scratch->u, packed->u);
  copy_bytes(&scratch->v, packed->v, HQC_CODE_BYTES);
  for (size_t i = HQC_CODE_BYTES / 16; i < RING_VECTORS; i++) scratch->v.v[i] = VEC128_ZERO;
  hqc_decrypt(state->secrets.draw.message, scratch, key->y, &state->code);

  copy_bytes(state->secrets.draw.salt, packed->salt, HQC_SALT_BYTES);
  encrypt_draw(state, scratch, &key->own);
  /* The spare bits of u are compared too. */
  const mask32 accepted = mask_bytes_equal((const uint8_t *)&scratch->u, packed->u, RING_BYTES) &
                          mask_bytes_equal((const uint8_t *)&scratch->v, packed->v, HQC_CODE_BYTES);

  uint8_t rejection[HQC_HASH_BYTES];
  const input inputs[3] = {
      {key->own.fingerprint, HQC_HASH_BYTES}, {key->sigma, HQC_MESSAGE_BYTES}, {packed, sizeof *packed}};
  hash(HASH_J, rejection, sizeof rejection, inputs);
  mask_copy(~accepted, state->secrets.derived.shared_secret, rejection, HQC_HASH_BYTES);
}
