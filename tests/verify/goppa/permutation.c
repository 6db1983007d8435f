/* The shuffle and the control bits as exports. Random keys hardly reach their worst cases. */
#include "common/kem.h"
#include "goppa/code.h"
#include "goppa/control_bits.h"

static u32x4 words[GOPPA_Q / 4];
static u32x4 order[GOPPA_Q / 4];
static benes_network network;

KEM_BUFFER(words, words, sizeof words)
KEM_BUFFER(order, order, sizeof order)
KEM_BUFFER(network, &network, sizeof network)

EXPORT("shuffle") uint32_t shuffle(void) {
  return goppa_shuffle(order, words) & 1;
}

EXPORT("control_bits") void control_bits(void) {
  static control_bits_state state;
  for (unsigned depth = 0; depth < GOPPA_M; depth++) control_bits_step(&network, &state, order, depth);
}
