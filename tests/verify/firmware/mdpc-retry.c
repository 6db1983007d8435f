/* x^8191 - 1 has 630 factors of degree 13, so about one h1 in fourteen has no inverse. */
#include <codekem/common.h>

#define RING_BITS 8191
#define MDPC_D 45
#define MDPC_T 84
#define SHA2_BITS 256
enum { DECODER_SLOPE = 0, DECODER_OFFSET = 0, DECODER_BONUS = 0, DECODER_PASSES = 0 };

#define PUBLIC(name) codekem_retry_##name
#define LENGTH(name) name##_LENGTH
enum {
  PUBLIC_KEY_LENGTH = 1024,
  SECRET_KEY_LENGTH = 212,
  CIPHERTEXT_LENGTH = 1024,
  SHARED_SECRET_LENGTH = 32,
  MESSAGE_LENGTH = 2048,
  WORKSPACE_LENGTH = 4096,
  STACK_LENGTH = 1024,
};
typedef struct {
  uint8_t opaque[WORKSPACE_LENGTH];
} codekem_retry_workspace;

#include "../../../firmware/src/mdpc/niederreiter.h"
