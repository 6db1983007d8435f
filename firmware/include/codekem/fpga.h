/* A driver for the Classic McEliece core behind its AXI4-Lite wrapper, for any little-endian processor.
 * common.h has the rules that all calls follow, but a codekem_fpga takes the place of the workspace.
 *
 * The core keeps the last keys that it made or was given, and the last shared secret, until it is erased. Any
 * call may also return TIMEOUT or DEVICE. The core is then reset, which stops it but erases nothing. */
#pragma once

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  CODEKEM_ERR_TIMEOUT = -20, /* the core was still busy at the last poll */
  CODEKEM_ERR_DEVICE = -21,  /* an access failed, or this is not a core for that set */
};

/* A set is its m, n and t. The core computes the pc sets. */
#define CODEKEM_FPGA_SET(m, n, t) ((uint32_t)(m) << 24 | (uint32_t)(t) << 16 | (uint32_t)(n))
#define CODEKEM_FPGA_M(set) ((set) >> 24)
#define CODEKEM_FPGA_N(set) ((set) & 0xffff)
#define CODEKEM_FPGA_T(set) ((set) >> 16 & 0xff)
#define CODEKEM_FPGA_ROWS(set) (CODEKEM_FPGA_M(set) * CODEKEM_FPGA_T(set))

#define CODEKEM_MCELIECE348864PC CODEKEM_FPGA_SET(12, 3488, 64)
#define CODEKEM_MCELIECE460896PC CODEKEM_FPGA_SET(13, 4608, 96)
#define CODEKEM_MCELIECE6688128PC CODEKEM_FPGA_SET(13, 6688, 128)
#define CODEKEM_MCELIECE6960119PC CODEKEM_FPGA_SET(13, 6960, 119)
#define CODEKEM_MCELIECE8192128PC CODEKEM_FPGA_SET(13, 8192, 128)

#define CODEKEM_FPGA_PUBLIC_KEY_BYTES(set) \
  (CODEKEM_FPGA_ROWS(set) * ((CODEKEM_FPGA_N(set) - CODEKEM_FPGA_ROWS(set) + 7) / 8))
/* The start of the library's secret key: delta, c and g. So a whole key of the library's will do as input. */
#define CODEKEM_FPGA_SECRET_KEY_BYTES(set) (40 + 2 * CODEKEM_FPGA_T(set))
#define CODEKEM_FPGA_CIPHERTEXT_BYTES(set) ((CODEKEM_FPGA_ROWS(set) + 7) / 8 + 32)
#define CODEKEM_FPGA_SHARED_SECRET_BYTES 32

/* The way to the wrapper. Both move one word at an offset in bytes and return 0, or anything else if the
 * access failed. `pause` may be NULL. It is called between two polls, and may sleep. */
typedef struct {
  int (*read)(void *context, uint32_t offset, uint32_t *word);
  int (*write)(void *context, uint32_t offset, uint32_t word);
  void (*pause)(void *context);
  void *context;
} codekem_bus;

/* One core, for one thread at a time. Only `polls` is yours to change. */
typedef struct {
  uint32_t polls; /* the time-out: how often one wait may read the status */
  codekem_bus bus;
  uint32_t set, block_columns;
  int status;
  uint8_t has_public_key, has_secret_key;
  uint8_t drawn[512];
} codekem_fpga;

/* A wrapper that is mapped at `base` as device memory. */
codekem_bus codekem_fpga_mapped(void *base);

/* Checks that the core is one for `set`, and resets it. If not, it writes nothing, and every call fails. Call
 * it again whenever the FPGA has been configured anew, so that no key is taken to be kept. */
int codekem_fpga_open(codekem_fpga *fpga, uint32_t set, codekem_bus bus, uint32_t polls);

/* Draws a seed of 32 bytes. With NULL for `public_key`, only the core has that key. Errors: RANDOM. */
int codekem_fpga_keygen(uint8_t *public_key, uint8_t *secret_key, const codekem_random *random,
                        codekem_fpga *fpga);

/* Gives the core a public key from outside the address space, a few bytes at a time. After an error the core
 * has none. Errors: PUBLIC_KEY, READ. */
int codekem_fpga_load_public_key(const codekem_memory *public_key, codekem_fpga *fpga);

/* With NULL for `public_key`, it takes the one that the core has kept. Errors: PUBLIC_KEY, RANDOM. */
int codekem_fpga_encapsulate(uint8_t *cipher_text, uint8_t shared_secret[CODEKEM_FPGA_SHARED_SECRET_BYTES],
                             const uint8_t *public_key, const codekem_random *random, codekem_fpga *fpga);

/* With NULL for `secret_key`, it takes the one that the core has kept, and saves expanding it. A forged
 * ciphertext is no error, and gives an unrelated secret. Errors, which leave the kept key as it was:
 * CIPHERTEXT, and SECRET_KEY, also for a key of an f set. */
int codekem_fpga_decapsulate(uint8_t shared_secret[CODEKEM_FPGA_SHARED_SECRET_BYTES],
                             const uint8_t *cipher_text, const uint8_t *secret_key, codekem_fpga *fpga);

/* Stops the core, and zeroes all its keys and secrets. After an error some may be left. */
int codekem_fpga_erase(codekem_fpga *fpga);

#ifdef __cplusplus
}
#endif
