/* The HQC KEM: a salted Fujisaki-Okamoto transform with implicit rejection. A secret key is its seed. */
#include "common/kem.h"

#include "common/shake256.h"
#include "hqc/encryption.h"
#include "hqc/reed_solomon.h"

enum { HASH_BYTES = 32, SALT_BYTES = 16 };

/* The specification's hashes are SHA-3, and differ by the byte that ends their input. */
enum { HASH_G, HASH_H, HASH_I, HASH_J };

typedef struct {
  hqc_public_key key;
  uint8_t fingerprint[HASH_BYTES];
} recipient;

static struct {
  uint8_t seed[HQC_SEED_BYTES];
  uint8_t s[RING_BYTES];
} public_key;

static struct {
  uint8_t u[RING_BYTES];
  uint8_t v[HQC_CODE_BYTES];
  uint8_t salt[SALT_BYTES];
} cipher_text;

static struct {
  uint8_t seed[HQC_SEED_BYTES];
  struct {
    uint8_t message[HQC_MESSAGE_BYTES];
    uint8_t salt[SALT_BYTES];
  } draw;
  struct {
    uint8_t shared_secret[HASH_BYTES];
    uint8_t noise_seed[HQC_SEED_BYTES];
  } derived;
} secrets;

static struct {
  recipient own;
  uint32_t y[HQC_KEY_WEIGHT];
  uint8_t sigma[HQC_MESSAGE_BYTES];
} loaded_secret_key;

static recipient given_public_key;
static recipient loaded_public_key;
static const recipient *absorbed;

KEM_BUFFER(seed, secrets.seed, sizeof secrets.seed)
KEM_BUFFER(secret_key, secrets.seed, sizeof secrets.seed)
KEM_BUFFER(random, &secrets.draw, sizeof secrets.draw)
KEM_BUFFER(shared_secret, secrets.derived.shared_secret, HASH_BYTES)
KEM_BUFFER(loaded_secret_key, &loaded_secret_key, sizeof loaded_secret_key)
KEM_BUFFER(public_key, &public_key, sizeof public_key)
KEM_BUFFER(public_key_part, &public_key, sizeof public_key)
KEM_BUFFER(loaded_public_key, &loaded_public_key, sizeof loaded_public_key)
KEM_BUFFER(cipher_text, &cipher_text, sizeof cipher_text)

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

static void take_fingerprint(recipient *to) {
  hash(HASH_H, to->fingerprint, HASH_BYTES, (input[3]){{&public_key, sizeof public_key}});
}

static void expand_public_key(recipient *to) {
  hqc_expand_h(&to->key.h, public_key.seed);
  ring_unpack(&to->key.s, public_key.s);
  take_fingerprint(to);
}

/* seed -> public_key, and loaded_secret_key but for its fingerprint. */
static void expand_seed(void) {
  uint8_t tagged[HQC_SEED_BYTES + 1] = {[HQC_SEED_BYTES] = HQC_MESSAGE_BYTES};
  uint8_t inner_seed[HQC_SEED_BYTES];
  shake256 stream;
  copy_bytes(tagged, secrets.seed, HQC_SEED_BYTES);
  shake256_stream(&stream, tagged, sizeof tagged);
  shake256_squeeze(&stream, inner_seed, sizeof inner_seed);
  shake256_squeeze(&stream, loaded_secret_key.sigma, HQC_MESSAGE_BYTES);

  struct {
    uint8_t secret[HQC_SEED_BYTES];
    uint8_t public[HQC_SEED_BYTES];
  } seeds;
  hash(HASH_I, &seeds, sizeof seeds, (input[3]){{inner_seed, sizeof inner_seed}});
  hqc_public_key *key = &loaded_secret_key.own.key;
  hqc_expand_h(&key->h, seeds.public);
  hqc_make_key(key, loaded_secret_key.y, seeds.secret);
  copy_bytes(public_key.seed, seeds.public, HQC_SEED_BYTES);
  copy_bytes(public_key.s, &key->s, RING_BYTES);
}

/* draw -> derived, sent. */
static void encrypt_draw(hqc_cipher_text *sent, const recipient *to) {
  const input inputs[3] = {{to->fingerprint, HASH_BYTES}, {&secrets.draw, sizeof secrets.draw}};
  hash(HASH_G, &secrets.derived, sizeof secrets.derived, inputs);
  hqc_encrypt(sent, &to->key, secrets.draw.message, secrets.derived.noise_seed);
}

void kem_setup(void) {
  reed_solomon_setup();
}

void kem_wipe(uint32_t level) {
  wipe(&secrets, sizeof secrets);
  if (level >= WIPE_SECRET_KEY) wipe(&loaded_secret_key, sizeof loaded_secret_key);
}

uint32_t kem_keygen_steps(void) {
  return 1;
}

uint32_t kem_keygen(uint32_t step, uint32_t variant) {
  (void)step;
  (void)variant;
  expand_seed();
  return 1;
}

/* The draw is the message and the salt themselves. */
uint32_t kem_draw(uint32_t variant) {
  (void)variant;
  return 1;
}

/* A public key is small, and arrives whole. */
void kem_absorb_part(uint32_t part) {
  (void)part;
  expand_public_key(&given_public_key);
  absorbed = &given_public_key;
}

void kem_absorb_loaded(void) {
  absorbed = &loaded_public_key;
}

void kem_encapsulate(uint32_t variant) {
  (void)variant;
  hqc_cipher_text sent;
  encrypt_draw(&sent, absorbed);
  copy_bytes(cipher_text.u, &sent.u, RING_BYTES);
  copy_bytes(cipher_text.v, &sent.v, HQC_CODE_BYTES);
  copy_bytes(cipher_text.salt, secrets.draw.salt, SALT_BYTES);
}

void kem_load_public_key(void) {
  expand_public_key(&loaded_public_key);
}

void kem_load_secret_key(void) {
  expand_seed();
  take_fingerprint(&loaded_secret_key.own);
}

void kem_decapsulate(uint32_t variant) {
  (void)variant;
  hqc_cipher_text words = {0};
  ring_unpack(&words.u, cipher_text.u);
  copy_bytes(&words.v, cipher_text.v, HQC_CODE_BYTES);
  hqc_decrypt(secrets.draw.message, &words, loaded_secret_key.y);

  copy_bytes(secrets.draw.salt, cipher_text.salt, SALT_BYTES);
  encrypt_draw(&words, &loaded_secret_key.own);
  /* The spare bits of u are compared too. */
  const mask32 accepted = mask_bytes_equal((const uint8_t *)&words.u, cipher_text.u, RING_BYTES) &
                          mask_bytes_equal((const uint8_t *)&words.v, cipher_text.v, HQC_CODE_BYTES);

  uint8_t rejection[HASH_BYTES];
  const input inputs[3] = {{loaded_secret_key.own.fingerprint, HASH_BYTES},
                           {loaded_secret_key.sigma, HQC_MESSAGE_BYTES},
                           {&cipher_text, sizeof cipher_text}};
  hash(HASH_J, rejection, sizeof rejection, inputs);
  mask_copy(~accepted, secrets.derived.shared_secret, rejection, HASH_BYTES);
}
