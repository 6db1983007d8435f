/* The sponge is the library's own. */
#include "common/shake256.c"
