#include <codekem/mdpcMcEliece9857.h>

#define RING_BITS 9857
#define PUBLIC(name) codekem_mdpcMcEliece9857_##name
#define LENGTH(name) CODEKEM_MDPCMCELIECE9857_##name##_BYTES

#include "mdpc/mceliece.h"
