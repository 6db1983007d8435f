/* The exports that concern all three operations. They, in turn, share only what is in classic.c. */
#include "goppa/classic/classic.h"
#include "goppa/fft.h"

void kem_setup(void) {
  fft_setup();
}

__attribute__((weak)) void wipe_message(void) {
}

void kem_wipe(uint32_t level) {
  wipe(shared_secret, sizeof shared_secret);
  wipe_message();
  wipe_encapsulation();
  if (level >= WIPE_SECRET_KEY) {
    wipe(&secret_key, sizeof secret_key);
    wipe_decapsulation();
  }
  if (level >= WIPE_KEYGEN) wipe_keygen();
}
