/* The callbacks of a call in the emulator, where index.ts sees their arguments and answers at two addresses
 * that the ATmega1284P leaves unused. A byte takes 8 cycles, as it does when memcpy copies from SRAM. */
#define STATUS 0xf0
#define DATA 0xf1

.macro callback name, bytes, length
  .section .text.\name, "ax", @progbits
  .global \name
  .type \name, @function
\name:
  movw r26, \bytes
  movw r24, \length
.Lnext_\name:
  lds r0, DATA
  st X+, r0
  sbiw r24, 1
  brne .Lnext_\name
  lds r24, STATUS
  ret
  .size \name, . - \name
.endm

callback emulated_fill, r22, r20
callback emulated_read, r18, r16
