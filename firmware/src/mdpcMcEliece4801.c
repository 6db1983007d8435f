#include <codekem/mdpcMcEliece4801.h>

#define RING_BITS 4801
#define PUBLIC(name) codekem_mdpcMcEliece4801_##name
#define LENGTH(name) CODEKEM_MDPCMCELIECE4801_##name##_BYTES

#include "mdpc/mceliece.h"
