/* QC-MDPC Niederreiter at r = 4801, for the Cortex-M4. It was designed for 80 bits of security, which is too
 * few today. A key pair is for ONE message. Keep the workspace in SRAM that has no cache, since secrets
 * choose addresses in it. common.h has the rules that all calls follow. */
#pragma once

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CODEKEM_MDPCNIEDERREITER4801_PUBLIC_KEY_BYTES 601
#define CODEKEM_MDPCNIEDERREITER4801_SECRET_KEY_BYTES 212
#define CODEKEM_MDPCNIEDERREITER4801_CIPHERTEXT_BYTES 601
#define CODEKEM_MDPCNIEDERREITER4801_SHARED_SECRET_BYTES 32
#define CODEKEM_MDPCNIEDERREITER4801_MESSAGE_BYTES 1202
#define CODEKEM_MDPCNIEDERREITER4801_WORKSPACE_BYTES 2488
/* A call zeroes up to this much stack, which is more than its work takes. Allow 64 bytes more. */
#define CODEKEM_MDPCNIEDERREITER4801_STACK_BYTES 704

typedef struct {
  uint64_t opaque[CODEKEM_MDPCNIEDERREITER4801_WORKSPACE_BYTES / 8];
} codekem_mdpcNiederreiter4801_workspace;

/* Draws a seed of 32 bytes. Errors: RANDOM. */
int codekem_mdpcNiederreiter4801_keygen(uint8_t public_key[CODEKEM_MDPCNIEDERREITER4801_PUBLIC_KEY_BYTES],
                                        uint8_t secret_key[CODEKEM_MDPCNIEDERREITER4801_SECRET_KEY_BYTES],
                                        const codekem_random *random,
                                        codekem_mdpcNiederreiter4801_workspace *workspace);

/* Draws 336 bytes. Errors: PUBLIC_KEY, RANDOM. */
int codekem_mdpcNiederreiter4801_encapsulate(
    uint8_t cipher_text[CODEKEM_MDPCNIEDERREITER4801_CIPHERTEXT_BYTES],
    uint8_t shared_secret[CODEKEM_MDPCNIEDERREITER4801_SHARED_SECRET_BYTES],
    const uint8_t public_key[CODEKEM_MDPCNIEDERREITER4801_PUBLIC_KEY_BYTES], const codekem_random *random,
    codekem_mdpcNiederreiter4801_workspace *workspace);

/* Wipes the secret key. A forged ciphertext is no error, and gives an unrelated secret. Errors, which leave
 * the key as it was: CIPHERTEXT, SECRET_KEY. */
int codekem_mdpcNiederreiter4801_decapsulate(
    uint8_t shared_secret[CODEKEM_MDPCNIEDERREITER4801_SHARED_SECRET_BYTES],
    const uint8_t cipher_text[CODEKEM_MDPCNIEDERREITER4801_CIPHERTEXT_BYTES],
    uint8_t secret_key[CODEKEM_MDPCNIEDERREITER4801_SECRET_KEY_BYTES],
    codekem_mdpcNiederreiter4801_workspace *workspace);

/* For a message of `length` bytes: the size of its seal, and the room that opening it takes. */
#define CODEKEM_MDPCNIEDERREITER4801_SEALED_BYTES(length) \
  (634 + CODEKEM_MDPCNIEDERREITER4801_ROOM_BYTES(length))
#define CODEKEM_MDPCNIEDERREITER4801_ROOM_BYTES(length) ((length) | 15)

/* Encrypts and authenticates up to 1 GiB, into SEALED_BYTES(length) bytes. Draws 336 bytes, and then 16.
 * Errors: LIMIT, which writes nothing; PUBLIC_KEY, RANDOM. */
int codekem_mdpcNiederreiter4801_seal(uint8_t *sealed, const uint8_t *message, size_t length,
                                      const uint8_t public_key[CODEKEM_MDPCNIEDERREITER4801_PUBLIC_KEY_BYTES],
                                      const codekem_random *random,
                                      codekem_mdpcNiederreiter4801_workspace *workspace);

/* Gives the message and its length, and zeroes the rest of its `room` bytes. Wipes the secret key, even if
 * the error is SEAL_BROKEN. Errors that leave the key as it was: SECRET_KEY; LENGTH, if room < sealed_length
 * - 634. */
int codekem_mdpcNiederreiter4801_open(uint8_t *message, size_t room, size_t *length, const uint8_t *sealed,
                                      size_t sealed_length,
                                      uint8_t secret_key[CODEKEM_MDPCNIEDERREITER4801_SECRET_KEY_BYTES],
                                      codekem_mdpcNiederreiter4801_workspace *workspace);

/* The bare trapdoor, which hides nothing by itself. A message is two blocks of 4801 bits, each in 601 bytes,
 * with 84 bits set in all. Errors: PUBLIC_KEY, MESSAGE. */
int codekem_mdpcNiederreiter4801_encrypt(
    uint8_t cipher_text[CODEKEM_MDPCNIEDERREITER4801_CIPHERTEXT_BYTES],
    const uint8_t message[CODEKEM_MDPCNIEDERREITER4801_MESSAGE_BYTES],
    const uint8_t public_key[CODEKEM_MDPCNIEDERREITER4801_PUBLIC_KEY_BYTES],
    codekem_mdpcNiederreiter4801_workspace *workspace);

/* Whoever can call this on a key can break that key. Errors: CIPHERTEXT, SECRET_KEY, DECODING. */
int codekem_mdpcNiederreiter4801_decrypt(
    uint8_t message[CODEKEM_MDPCNIEDERREITER4801_MESSAGE_BYTES],
    const uint8_t cipher_text[CODEKEM_MDPCNIEDERREITER4801_CIPHERTEXT_BYTES],
    const uint8_t secret_key[CODEKEM_MDPCNIEDERREITER4801_SECRET_KEY_BYTES],
    codekem_mdpcNiederreiter4801_workspace *workspace);

#ifdef __cplusplus
}
#endif
