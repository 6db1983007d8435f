/* The cycle model: a Cortex-M4 whose memory has no wait states. An instruction takes one cycle, but for those
 * named here. The encodings are those of the Armv7-M Architecture Reference Manual, chapter A5. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TAKEN_BRANCH_CYCLES = 2 };

static bool is_wide(const uint16_t *code) {
  return code[0] >= 0xe800;
}

static bool is_division(const uint16_t *code) {
  return (code[0] & 0xffd0) == 0xfb90;
}

static bool is_single_load(const uint16_t *code) {
  const uint16_t op = code[0];
  if (is_wide(code)) return (op & 0xfe10) == 0xf810 || (op & 0xfff0) == 0xe8d0; /* or TBB and TBH */
  if (op >> 12 == 5) return op >= 0x5600;                                       /* at a register's offset */
  return op >> 11 == 9 || (op >= 0x6000 && op < 0xa000 && (op & 0x0800));
}

static uint32_t instruction_cycles(const uint16_t *code, bool after_load) {
  const uint16_t op = code[0];
  if (is_single_load(code)) return after_load ? 1 : 2;
  if (is_division(code)) return 7;
  if ((op & 0xfe40) == 0xe840) return 3;                                  /* LDRD, STRD */
  if ((op & 0xfe40) == 0xe800) return 1 + __builtin_popcount(code[1]);    /* LDM, STM, PUSH, POP */
  if ((op & 0xf000) == 0xc000) return 1 + __builtin_popcount(op & 0xff);  /* the short LDM, STM */
  if ((op & 0xf600) == 0xb400) return 1 + __builtin_popcount(op & 0x1ff); /* the short PUSH, POP */
  if ((op & 0xff00) == 0xbf00 && (op & 0xf)) return 0;                    /* IT */
  return 1;
}

/* A run of instructions with no branch but at its end. */
static uint32_t block_cycles(const uint16_t *code, const uint16_t *end) {
  uint32_t cycles = 0;
  for (bool after_load = false; code < end; code += is_wide(code) ? 2 : 1) {
    cycles += instruction_cycles(code, after_load);
    after_load = is_single_load(code);
  }
  return cycles;
}
