/* From reset to main, for a program that uses no interrupt. With avr-libc, use its own start instead. */
#define SPL 0x3d
#define SPH 0x3e

  .section .vectors, "ax", @progbits
  .global __vectors
__vectors:
  jmp reset

  .section .text.reset, "ax", @progbits
reset:
  clr r1
  ldi r28, lo8(__stack)
  ldi r29, hi8(__stack)
  out SPL, r28
  out SPH, r29

/* A compiler asks for these two names wherever a file has variables. */
  .global __do_copy_data
__do_copy_data:
  ldi r26, lo8(__data_start)
  ldi r27, hi8(__data_start)
  ldi r30, lo8(__data_load_start)
  ldi r31, hi8(__data_load_start)
  ldi r17, hi8(__data_end)
  rjmp 2f
1:
  lpm r0, Z+
  st X+, r0
2:
  cpi r26, lo8(__data_end)
  cpc r27, r17
  brne 1b

  .global __do_clear_bss
__do_clear_bss:
  ldi r17, hi8(__bss_end)
  rjmp 2f
1:
  st X+, r1
2:
  cpi r26, lo8(__bss_end)
  cpc r27, r17
  brne 1b

  call main
halt:
  rjmp halt
