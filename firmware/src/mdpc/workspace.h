/* All that a call works in, and how it is wiped. A set's source defines RING_BITS, PUBLIC(name) for its
 * functions and LENGTH(NAME) for its header's lengths, and then includes mceliece.h or niederreiter.h. */
#pragma once

#include "../shared/stack.h"
#include "common/shake256.h"
#include "counters.h"
#include "dense.h"

/* It takes SHA2_BITS from the constants above. */
#include "common/sha2.h"

enum { SEED_BYTES = 32, SECRET_BYTES = 32 };

typedef struct {
  ring word[2]; /* an error vector, or a word of the code */
  ring spare;
  union {
    counters counters;
    multiples table;
    struct {
      union {
        shake256 hash;
        sha2 hybrid_hash;
      };
      position positions[MAX(MDPC_T, MDPC_D) + 1];
    };
  };
} workspace;

_Static_assert(sizeof(workspace) <= LENGTH(WORKSPACE) && sizeof(PUBLIC(workspace)) == LENGTH(WORKSPACE),
               "size");
_Static_assert(LENGTH(PUBLIC_KEY) == RING_BYTES && LENGTH(SHARED_SECRET) == SECRET_BYTES, "lengths");

/* More than the work takes under clang and GCC, at -Os and -O2. The tests look for secrets beyond it. */
#define WORK_STACK_BYTES 512
_Static_assert(WORK_STACK_BYTES <= LENGTH(STACK), "the header must state the stack");

/* Ends a public function. `status` is what its work, which must not be inlined, has returned. */
INLINE int finish(int status, void *space) {
  wipe(space, LENGTH(WORKSPACE));
  WIPE_STACK(WORK_STACK_BYTES);
  return status;
}

static bool draw(void *bytes, size_t n, const codekem_random *random) {
  return random->fill(random->context, bytes, n) == 0;
}

/* CODEKEM_OK or the error, with no branch on which. */
INLINE int error_unless(mask32 ok, int error) {
  return (int)((uint32_t)error & ~ok);
}
