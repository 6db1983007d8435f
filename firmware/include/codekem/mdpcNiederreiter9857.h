/* QC-MDPC Niederreiter at r = 9857, for the Cortex-M4. It was designed for 128 bits of security. A key pair
 * is for ONE message. Keep the workspace in SRAM that has no cache, since secrets choose addresses in it.
 * common.h has the rules that all calls follow. */
#pragma once

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CODEKEM_MDPCNIEDERREITER9857_PUBLIC_KEY_BYTES 1233
#define CODEKEM_MDPCNIEDERREITER9857_SECRET_KEY_BYTES 316
#define CODEKEM_MDPCNIEDERREITER9857_CIPHERTEXT_BYTES 1233
#define CODEKEM_MDPCNIEDERREITER9857_SHARED_SECRET_BYTES 32
#define CODEKEM_MDPCNIEDERREITER9857_MESSAGE_BYTES 2466
#define CODEKEM_MDPCNIEDERREITER9857_WORKSPACE_BYTES 4384
/* A call zeroes up to this much stack, which is more than its work takes. Allow 64 bytes more. */
#define CODEKEM_MDPCNIEDERREITER9857_STACK_BYTES 704

typedef struct {
  uint64_t opaque[CODEKEM_MDPCNIEDERREITER9857_WORKSPACE_BYTES / 8];
} codekem_mdpcNiederreiter9857_workspace;

/* Draws a seed of 32 bytes. Errors: RANDOM. */
int codekem_mdpcNiederreiter9857_keygen(uint8_t public_key[CODEKEM_MDPCNIEDERREITER9857_PUBLIC_KEY_BYTES],
                                        uint8_t secret_key[CODEKEM_MDPCNIEDERREITER9857_SECRET_KEY_BYTES],
                                        const codekem_random *random,
                                        codekem_mdpcNiederreiter9857_workspace *workspace);

/* Draws 536 bytes. Errors: PUBLIC_KEY, RANDOM. */
int codekem_mdpcNiederreiter9857_encapsulate(
    uint8_t cipher_text[CODEKEM_MDPCNIEDERREITER9857_CIPHERTEXT_BYTES],
    uint8_t shared_secret[CODEKEM_MDPCNIEDERREITER9857_SHARED_SECRET_BYTES],
    const uint8_t public_key[CODEKEM_MDPCNIEDERREITER9857_PUBLIC_KEY_BYTES], const codekem_random *random,
    codekem_mdpcNiederreiter9857_workspace *workspace);

/* Wipes the secret key. A forged ciphertext is no error, and gives an unrelated secret. Errors, which leave
 * the key as it was: CIPHERTEXT, SECRET_KEY. */
int codekem_mdpcNiederreiter9857_decapsulate(
    uint8_t shared_secret[CODEKEM_MDPCNIEDERREITER9857_SHARED_SECRET_BYTES],
    const uint8_t cipher_text[CODEKEM_MDPCNIEDERREITER9857_CIPHERTEXT_BYTES],
    uint8_t secret_key[CODEKEM_MDPCNIEDERREITER9857_SECRET_KEY_BYTES],
    codekem_mdpcNiederreiter9857_workspace *workspace);

/* For a message of `length` bytes: the size of its seal, and the room that opening it takes. */
#define CODEKEM_MDPCNIEDERREITER9857_SEALED_BYTES(length) \
  (1266 + CODEKEM_MDPCNIEDERREITER9857_ROOM_BYTES(length))
#define CODEKEM_MDPCNIEDERREITER9857_ROOM_BYTES(length) ((length) | 15)

/* Encrypts and authenticates up to 1 GiB, into SEALED_BYTES(length) bytes. Draws 536 bytes, and then 16.
 * Errors: LIMIT, which writes nothing; PUBLIC_KEY, RANDOM. */
int codekem_mdpcNiederreiter9857_seal(uint8_t *sealed, const uint8_t *message, size_t length,
                                      const uint8_t public_key[CODEKEM_MDPCNIEDERREITER9857_PUBLIC_KEY_BYTES],
                                      const codekem_random *random,
                                      codekem_mdpcNiederreiter9857_workspace *workspace);

/* Gives the message and its length, and zeroes the rest of its `room` bytes. Wipes the secret key, even if
 * the error is SEAL_BROKEN. Errors that leave the key as it was: SECRET_KEY; LENGTH, if room < sealed_length
 * - 1266. */
int codekem_mdpcNiederreiter9857_open(uint8_t *message, size_t room, size_t *length, const uint8_t *sealed,
                                      size_t sealed_length,
                                      uint8_t secret_key[CODEKEM_MDPCNIEDERREITER9857_SECRET_KEY_BYTES],
                                      codekem_mdpcNiederreiter9857_workspace *workspace);

/* The bare trapdoor, which hides nothing by itself. A message is two blocks of 9857 bits, each in 1233 bytes,
 * with 134 bits set in all. Errors: PUBLIC_KEY, MESSAGE. */
int codekem_mdpcNiederreiter9857_encrypt(
    uint8_t cipher_text[CODEKEM_MDPCNIEDERREITER9857_CIPHERTEXT_BYTES],
    const uint8_t message[CODEKEM_MDPCNIEDERREITER9857_MESSAGE_BYTES],
    const uint8_t public_key[CODEKEM_MDPCNIEDERREITER9857_PUBLIC_KEY_BYTES],
    codekem_mdpcNiederreiter9857_workspace *workspace);

/* Whoever can call this on a key can break that key. Errors: CIPHERTEXT, SECRET_KEY, DECODING. */
int codekem_mdpcNiederreiter9857_decrypt(
    uint8_t message[CODEKEM_MDPCNIEDERREITER9857_MESSAGE_BYTES],
    const uint8_t cipher_text[CODEKEM_MDPCNIEDERREITER9857_CIPHERTEXT_BYTES],
    const uint8_t secret_key[CODEKEM_MDPCNIEDERREITER9857_SECRET_KEY_BYTES],
    codekem_mdpcNiederreiter9857_workspace *workspace);

#ifdef __cplusplus
}
#endif
