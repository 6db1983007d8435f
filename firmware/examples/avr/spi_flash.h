/* A 25-series serial flash on the ATmega1284P's SPI port, with its chip select on PB4. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void spi_flash_start(void);

/* The `read` of a codekem_memory. */
int spi_flash_read(void *context, uint32_t offset, uint8_t *bytes, size_t length);
