#include <codekem/mdpcNiederreiter4801.h>

#define RING_BITS 4801
#define PUBLIC(name) codekem_mdpcNiederreiter4801_##name
#define LENGTH(name) CODEKEM_MDPCNIEDERREITER4801_##name##_BYTES

#include "mdpc/hybrid.h"
