/* What stack.h does, for the AVR. */
#ifdef __AVR__

  .section .text.codekem_wipe_stack, "ax", @progbits
  .global codekem_wipe_stack
  .type codekem_wipe_stack, @function
/* Zeroes r24 bytes below the stack pointer, and the registers that a call need not restore. */
codekem_wipe_stack:
  movw r26, r24
.Lpush:
  push r1
  sbiw r24, 1
  brne .Lpush
.Lpop:
  pop r0
  sbiw r26, 1
  brne .Lpop
  .irp i, 18, 19, 20, 21, 22, 23, 30, 31
    clr r\i
  .endr
  clt
  sub r0, r0
  ret
  .size codekem_wipe_stack, . - codekem_wipe_stack

#endif
