/* A sensor seals a reading with a key that a web server has just made for it. docs/firmware.md has the
 * server. */
#include <codekem/mdpcNiederreiter9857.h>

#include "board.h"

static const uint8_t READING[] = "21.5 C";
enum { READING_BYTES = sizeof READING - 1 };

static uint8_t public_key[CODEKEM_MDPCNIEDERREITER9857_PUBLIC_KEY_BYTES];
static uint8_t sealed[CODEKEM_MDPCNIEDERREITER9857_SEALED_BYTES(READING_BYTES)];
static codekem_mdpcNiederreiter9857_workspace workspace;

int main(void) {
  const codekem_random random = {.fill = board_random};
  int status = board_receive(public_key, sizeof public_key);
  if (status == 0) {
    status =
        codekem_mdpcNiederreiter9857_seal(sealed, READING, READING_BYTES, public_key, &random, &workspace);
  }
  if (status == 0) status = board_send(sealed, sizeof sealed);
  board_stop(status);
}
