/* The two functions of libc that compilers call, for a build without avr-libc. */

  .section .text.memcpy, "ax", @progbits
  .global memcpy
  .type memcpy, @function
memcpy:
  movw r26, r24
  movw r30, r22
  rjmp 2f
1:
  ld r0, Z+
  st X+, r0
2:
  subi r20, 1
  sbci r21, 0
  brcc 1b
  ret

  .section .text.memset, "ax", @progbits
  .global memset
  .type memset, @function
memset:
  movw r26, r24
  rjmp 2f
1:
  st X+, r22
2:
  subi r20, 1
  sbci r21, 0
  brcc 1b
  ret
