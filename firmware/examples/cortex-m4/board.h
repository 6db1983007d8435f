/* What the example needs of a board. Each function returns 0 if it worked. */
#pragma once

#include <stddef.h>
#include <stdint.h>

int board_random(void *context, uint8_t *bytes, size_t length);
int board_receive(uint8_t *bytes, size_t length);
int board_send(const uint8_t *bytes, size_t length);
_Noreturn void board_stop(int status);
