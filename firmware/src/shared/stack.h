/* Compilers spill secrets where C cannot name them. So a public function does its work in a function that is
 * not inlined, and then zeroes the stack that the work used. */
#pragma once

#include "common/base.h"

#ifndef __OPTIMIZE__
#warning "Compile codekem with -Os. Unoptimised, it branches on secrets and leaves them on the stack."
#endif

#ifdef __thumb2__
/* Zeroes `bytes` below the stack pointer, and the registers that a call need not restore. */
#define WIPE_STACK(bytes)     \
  __asm__ volatile(           \
      "mov r12, sp\n"         \
      "movs r0, #0\n"         \
      "movs r1, #0\n"         \
      "movw r2, %0\n"         \
      "1: push {r0, r1}\n"    \
      "subs r2, #1\n"         \
      "bne 1b\n"              \
      "movs r3, #0\n"         \
      "mov sp, r12\n"         \
      :                       \
      : "i"(DIV_UP(bytes, 8)) \
      : "r0", "r1", "r2", "r3", "r12", "cc", "memory")
#else
#define WIPE_STACK(bytes) wipe(__builtin_alloca(bytes), bytes)
#endif
