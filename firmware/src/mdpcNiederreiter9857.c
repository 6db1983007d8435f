#include <codekem/mdpcNiederreiter9857.h>

#define RING_BITS 9857
#define PUBLIC(name) codekem_mdpcNiederreiter9857_##name
#define LENGTH(name) CODEKEM_MDPCNIEDERREITER9857_##name##_BYTES

#include "mdpc/hybrid.h"
