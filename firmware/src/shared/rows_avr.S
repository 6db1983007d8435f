/* codekem_add_two_rows of goppa/rows.h, for the AVR. Its three pointers leave none for a compiler's frame. */
#ifdef __AVR__

  .section .text.codekem_add_two_rows, "ax", @progbits
  .global codekem_add_two_rows
  .type codekem_add_two_rows, @function
/* r24: sum, r22: rows, r20: width, r18: choices */
codekem_add_two_rows:
  push r28
  push r29
  movw r26, r24
  movw r28, r22
  movw r30, r22
  add r30, r20
  adc r31, r21
  lsr r18
  sbc r22, r22
  lsr r18
  sbc r23, r23
  movw r24, r20
  sbiw r24, 1
.Lsixteen_bytes:
  .rept 16
    ld r18, Y+
    ld r19, Z+
    ld r20, X
    and r18, r22
    and r19, r23
    eor r20, r18
    eor r20, r19
    st X+, r20
  .endr
  sbiw r24, 16
  brcs .Ldone
  rjmp .Lsixteen_bytes
.Ldone:
  pop r29
  pop r28
  ret
  .size codekem_add_two_rows, . - codekem_add_two_rows

#endif
