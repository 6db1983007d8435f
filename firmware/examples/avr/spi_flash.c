#include "spi_flash.h"

#define DDRB (*(volatile uint8_t *)0x24)
#define PORTB (*(volatile uint8_t *)0x25)
#define SPCR (*(volatile uint8_t *)0x4c)
#define SPSR (*(volatile uint8_t *)0x4d)
#define SPDR (*(volatile uint8_t *)0x4e)

enum { SELECT = 1 << 4, MOSI = 1 << 5, SCK = 1 << 7 };
enum { MSTR = 1 << 4, SPE = 1 << 6, SPI2X = 1 << 0, SPIF = 1 << 7 };
enum { READ_DATA = 0x03 };

/* The bus runs at half the processor's clock. */
void spi_flash_start(void) {
  PORTB |= SELECT;
  DDRB |= SELECT | MOSI | SCK;
  SPCR = SPE | MSTR;
  SPSR = SPI2X;
}

static inline __attribute__((always_inline)) uint8_t receive(void) {
  while (!(SPSR & SPIF)) continue;
  return SPDR;
}

static void send(uint8_t byte) {
  SPDR = byte;
  receive();
}

int spi_flash_read(void *context, uint32_t offset, uint8_t *bytes, size_t length) {
  (void)context;
  PORTB &= ~SELECT;
  send(READ_DATA);
  send((uint8_t)(offset >> 16));
  send((uint8_t)(offset >> 8));
  send((uint8_t)offset);
  /* Each byte is stored while the next one arrives. */
  SPDR = 0;
  for (const uint8_t *end = bytes + length; bytes != end;) {
    const uint8_t byte = receive();
    SPDR = 0;
    *bytes++ = byte;
  }
  receive();
  PORTB |= SELECT;
  return 0;
}
