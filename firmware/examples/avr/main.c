/* An ATmega1284P proves that it holds a secret key, which takes no random bytes. A server sends a ciphertext
 * to its serial port, and it answers with the shared secret, which the server uses for nothing else.
 *
 * The serial flash holds the output of `codekem image`. To keep the example short, so does its secret part.
 */
#include "codekem/goppaMcEliece2048.h"
#include "spi_flash.h"

#define UCSR0A (*(volatile uint8_t *)0xc0)
#define UCSR0B (*(volatile uint8_t *)0xc1)
#define UBRR0L (*(volatile uint8_t *)0xc4)
#define UDR0 (*(volatile uint8_t *)0xc6)

enum { UDRE = 1 << 5, RXC = 1 << 7, TXEN = 1 << 3, RXEN = 1 << 4 };

static codekem_goppaMcEliece2048_workspace workspace;
static const codekem_memory secret_image = {.read = spi_flash_read};

int main(void) {
  UBRR0L = 25; /* 38,400 baud at 16 MHz */
  UCSR0B = RXEN | TXEN;
  spi_flash_start();

  for (;;) {
    uint8_t cipher_text[CODEKEM_GOPPAMCELIECE2048_CIPHERTEXT_BYTES];
    uint8_t secret[CODEKEM_GOPPAMCELIECE2048_SHARED_SECRET_BYTES];
    for (size_t i = 0; i < sizeof cipher_text; i++) {
      while (!(UCSR0A & RXC)) continue;
      cipher_text[i] = UDR0;
    }
    if (codekem_goppaMcEliece2048_decapsulate(secret, cipher_text, &secret_image, &workspace) != CODEKEM_OK) {
      continue;
    }
    for (size_t i = 0; i < sizeof secret; i++) {
      while (!(UCSR0A & UDRE)) continue;
      UDR0 = secret[i];
    }
  }
}
