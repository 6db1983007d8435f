/* What the firmware's sets have in common. Include the header of a set, such as <codekem/hqc1v51.h>.
 *
 * - A function is codekem_SET_VERB, and a length is CODEKEM_SET_THING_BYTES. Keys, ciphertexts and secrets
 *   are the bytes of the JavaScript library's set of the same name.
 * - Arguments come in the order: outputs, inputs, callbacks, workspace. Buffers need no alignment, and must
 *   not overlap.
 * - The workspace, a codekem_SET_workspace, is yours to place. It needs no setting up, holds nothing between
 *   calls, and is all zeros after each. Calls with different workspaces may run at the same time.
 * - A call returns CODEKEM_OK or an error. After an error, its outputs are all zeros. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Where the library has an error of the same name, it has the same causes. */
enum {
  CODEKEM_OK = 0,
  CODEKEM_ERR_LENGTH = -1,      /* an output has too little room */
  CODEKEM_ERR_PUBLIC_KEY = -2,  /* all zeros, a spare bit set, or a weight that no key has */
  CODEKEM_ERR_SECRET_KEY = -3,  /* malformed, or all zeros, as a key for one use is after that use */
  CODEKEM_ERR_CIPHERTEXT = -4,  /* a spare bit set */
  CODEKEM_ERR_MESSAGE = -5,     /* a spare bit set, or the wrong weight */
  CODEKEM_ERR_DECODING = -6,    /* the bare trapdoor cannot decode this ciphertext */
  CODEKEM_ERR_SEAL_BROKEN = -7, /* anything but an intact sealed message for this key */
  CODEKEM_ERR_RANDOM = -8,      /* the random callback failed, or gave 256 unusable draws in a row */
  CODEKEM_ERR_READ = -9,        /* the read callback failed */
  CODEKEM_ERR_LIMIT = -10,      /* a message is longer than the library takes */
};

/* A cryptographic random generator. `fill` writes `length` bytes and returns 0, or returns anything else to
 * end the call. It is asked for what the library's `random` option is asked for, in the same order. */
typedef struct {
  int (*fill)(void *context, uint8_t *bytes, size_t length);
  void *context;
} codekem_random;

/* A memory outside the address space, such as SPI flash. `read` copies `length` bytes from `offset` on and
 * returns 0, or returns anything else to end the call. Offsets and lengths never depend on a secret. */
typedef struct {
  int (*read)(void *context, uint32_t offset, uint8_t *bytes, size_t length);
  void *context;
} codekem_memory;
