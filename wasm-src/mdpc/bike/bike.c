/* The BIKE KEM, version 5.1. H, L and K are the specification's hashes. */
#include "mdpc/bike/decode.h"
#include "mdpc/module.h"

static struct {
  struct {
    uint8_t code[32];
    uint8_t sigma[HASH_BYTES];
  } seed;
  struct {
    uint8_t h[2][RING_BYTES];
    uint8_t sigma[HASH_BYTES];
  } key;
  uint8_t message[HASH_BYTES];
} secrets;

static struct {
  uint8_t c0[RING_BYTES];
  uint8_t c1[HASH_BYTES];
} cipher_text;

KEM_BUFFER(seed, &secrets.seed, sizeof secrets.seed)
KEM_BUFFER(secret_key, &secrets.key, sizeof secrets.key)
KEM_BUFFER(random, secrets.message, sizeof secrets.message)
KEM_BUFFER(cipher_text, &cipher_text, sizeof cipher_text)

static void hash_pair(uint8_t out[HASH_BYTES], const void *a, size_t a_bytes, const void *b, size_t b_bytes) {
  shake256 hash;
  sha3_start(&hash, 48);
  shake256_absorb(&hash, a, a_bytes);
  shake256_absorb(&hash, b, b_bytes);
  shake256_finish(&hash);
  shake256_squeeze(&hash, out, HASH_BYTES);
}

/* errors = H(message). */
static void derive_errors(mdpc_word *errors) {
  uint8_t random[4 * MDPC_T];
  shake256 stream;
  shake256_stream(&stream, secrets.message, sizeof secrets.message);
  shake256_squeeze(&stream, random, sizeof random);
  mdpc_sample_errors(errors, random);
}

/* to = from + L(errors). */
static void add_pad(uint8_t to[HASH_BYTES], const uint8_t from[HASH_BYTES], const mdpc_word *errors) {
  hash_pair(to, &errors->block[0], RING_BYTES, &errors->block[1], RING_BYTES);
  for (size_t i = 0; i < HASH_BYTES; i++) to[i] ^= from[i];
}

/* shared_secret = K(message, cipher_text). */
static void hash_shared_secret(void) {
  hash_pair(shared_secret, secrets.message, HASH_BYTES, &cipher_text, sizeof cipher_text);
}

uint32_t kem_keygen(uint32_t step, uint32_t variant) {
  (void)variant;
  /* 2 is primitive modulo each r, so h0 always has an inverse. */
  if (step > 0) return derive_public_key(step, 0);

  mdpc_code code;
  shake256 stream;
  shake256_stream(&stream, secrets.seed.code, sizeof secrets.seed.code);
  mdpc_sample_code(&code, &stream);
  for (size_t b = 0; b < 2; b++) {
    ring dense;
    ring_from_positions(&dense, code.h[b], MDPC_D, 0);
    copy_bytes(secrets.key.h[b], &dense, RING_BYTES);
  }
  copy_bytes(secrets.key.sigma, secrets.seed.sigma, HASH_BYTES);
  return 1;
}

void kem_load_secret_key(void) {
  for (size_t b = 0; b < 2; b++) {
    ring dense;
    ring_unpack(&dense, secrets.key.h[b]);
    ring_to_positions(loaded_secret_key.code.h[b], MDPC_D, &dense);
  }
  copy_bytes(loaded_secret_key.rejection, secrets.key.sigma, HASH_BYTES);
}

/* The draw is the message itself. */
uint32_t kem_draw(uint32_t variant) {
  (void)variant;
  return 1;
}

void kem_encapsulate(uint32_t variant) {
  (void)variant;
  mdpc_word errors;
  ring c0;
  derive_errors(&errors);
  ring_multiply(&c0, &errors.block[1], &public_key);
  ring_add(&c0, &errors.block[0]);
  copy_bytes(cipher_text.c0, &c0, RING_BYTES);
  add_pad(cipher_text.c1, secrets.message, &errors);
  hash_shared_secret();
}

void kem_decapsulate(uint32_t variant) {
  (void)variant;
  const mdpc_code *code = &loaded_secret_key.code;
  bike_decoder decoder = {0};
  ring c0;
  ring_unpack(&c0, cipher_text.c0);
  ring_add_sparse_product(&decoder.decoding.syndrome, &c0, code->h[0], MDPC_D);
  for (size_t step = 0; step < BIKE_STEPS; step++) bike_decode_step(&decoder, code, step);

  mdpc_word expected;
  add_pad(secrets.message, cipher_text.c1, &decoder.decoding.errors);
  derive_errors(&expected);
  const mask32 no_spare_bit = mask_zero(cipher_text.c0[RING_BYTES - 1] >> RING_BITS % 8);
  const mask32 accepted = mdpc_words_equal(&expected, &decoder.decoding.errors) & no_spare_bit;
  mask_copy(~accepted, secrets.message, loaded_secret_key.rejection, HASH_BYTES);
  hash_shared_secret();
}

void wipe_scheme(void) {
  wipe(&secrets, sizeof secrets);
}
