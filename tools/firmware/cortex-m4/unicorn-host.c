/* Calls functions of a Cortex-M4 program in Unicorn. Standard input starts with the contents of flash.
 * The hooks are C, since they run tens of millions of times in a call. */
#include <inttypes.h>
#include <unicorn/unicorn.h>

#include "../request.h"
#include "cycles.h"

enum {
  FLASH_BYTES = 256 * 1024,
  RETURN = FLASH_BYTES - 8, /* where a call ends */
  CALLBACK = FLASH_BYTES - 4,
  SRAM = 0x20000000,
  SRAM_BYTES = 512 * 1024,
  STACK_BYTES = 128 * 1024, /* first in SRAM, so that an overflow faults */
  GAP_BYTES = 64,           /* between arguments */
  PAINT = 0xc5,
};
static const uint64_t MAX_CYCLES = 4000000000;

static _Alignas(4096) uint16_t flash[FLASH_BYTES / 2];
static _Alignas(4096) uint8_t sram[SRAM_BYTES];

/* The basic block that starts at each halfword. */
static struct block {
  uint32_t bytes;
  uint32_t cycles;
  uint64_t spent;
} blocks[FLASH_BYTES / 2];

static struct run {
  argument *random;
  uint64_t cycles;
  uint64_t next_address;
  uint32_t lowest_sp;
  uint64_t instructions, divisions, flash_reads, addresses; /* digests */
} run;

static void check(uc_err error) {
  require(error == UC_ERR_OK, uc_strerror(error));
}

static uint32_t read_register(uc_engine *uc, int name) {
  uint32_t value = 0;
  check(uc_reg_read(uc, name, &value));
  return value;
}

static void write_register(uc_engine *uc, int name, uint32_t value) {
  check(uc_reg_write(uc, name, &value));
}

static void mix(uint64_t *digest, uint64_t value) {
  *digest = (*digest + value + 1) * 0x9e3779b97f4a7c15;
  *digest ^= *digest >> 32;
}

static void call_back(uc_engine *uc) {
  const uint32_t offset = read_register(uc, UC_ARM_REG_R1) - SRAM;
  const uint32_t length = read_register(uc, UC_ARM_REG_R2);
  require((uint64_t)offset + length <= SRAM_BYTES, "Random bytes were asked for outside SRAM");
  write_register(uc, UC_ARM_REG_R0, (uint32_t)draw(run.random, sram + offset, length));
}

static void on_block(uc_engine *uc, uint64_t address, uint32_t bytes, void *unused) {
  (void)unused;
  struct block *block = &blocks[address / 2];
  if (block->bytes != bytes) block->cycles = block_cycles(&flash[address / 2], &flash[(address + bytes) / 2]);
  block->bytes = bytes;
  const uint32_t cycles = block->cycles + (address == run.next_address ? 0 : TAKEN_BRANCH_CYCLES);
  block->spent += cycles;
  run.cycles += cycles;
  run.next_address = address + bytes;
  require(run.cycles < MAX_CYCLES, "The call does not end");

  const uint32_t sp = read_register(uc, UC_ARM_REG_SP);
  if (sp < run.lowest_sp) run.lowest_sp = sp;
  if (address == CALLBACK) call_back(uc);
}

/* Unicorn leaves out an instruction that an IT block skips, so the digest sees those conditions too. */
static void on_instruction(uc_engine *uc, uint64_t address, uint32_t bytes, void *unused) {
  (void)bytes, (void)unused;
  mix(&run.instructions, address);
  const uint16_t *code = &flash[address / 2];
  for (size_t i = 0; i < 2 && is_division(code); i++) {
    const int number = code[i] & 15;
    mix(&run.divisions, read_register(uc, number == 14 ? UC_ARM_REG_LR : UC_ARM_REG_R0 + number));
  }
}

static void on_access(uc_engine *uc, uc_mem_type type, uint64_t address, int bytes, int64_t value,
                      void *unused) {
  (void)uc, (void)type, (void)bytes, (void)value, (void)unused;
  mix(address < FLASH_BYTES ? &run.flash_reads : &run.addresses, address);
}

static uc_engine *power_on(bool watch) {
  uc_engine *uc = NULL;
  uc_hook hook = 0;
  check(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &uc));
  /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): Unicorn packs flags into its enum. */
  check(uc_ctl_set_cpu_model(uc, UC_CPU_ARM_CORTEX_M4));
  check(uc_mem_map_ptr(uc, 0, FLASH_BYTES, UC_PROT_READ | UC_PROT_EXEC, flash));
  check(uc_mem_map_ptr(uc, SRAM, SRAM_BYTES, UC_PROT_READ | UC_PROT_WRITE, sram));
  check(uc_hook_add(uc, &hook, UC_HOOK_BLOCK, on_block, NULL, 1, 0));
  if (watch) {
    check(uc_hook_add(uc, &hook, UC_HOOK_CODE, on_instruction, NULL, 1, 0));
    check(uc_hook_add(uc, &hook, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, on_access, NULL, 1, 0));
  }
  memset(sram, PAINT, sizeof sram);
  memset(blocks, 0, sizeof blocks);
  run = (struct run){.lowest_sp = SRAM + STACK_BYTES};
  return uc;
}

/* Puts the arguments above the stack, and passes them as Arm's calling convention says. */
static void pass_arguments(uc_engine *uc, request *call, uint32_t values[MAX_ARGUMENTS]) {
  const uint32_t random[2] = {CALLBACK | 1, 0};
  size_t offset = STACK_BYTES + GAP_BYTES;
  for (size_t i = 0; i < call->head.count; i++) {
    argument *arg = &call->arguments[i];
    values[i] = arg->size;
    if (arg->kind == NUMBER) continue;
    values[i] = SRAM + offset + misalignment(arg);
    if (arg->kind == RANDOM) run.random = arg;
    const size_t size = arg->kind == RANDOM ? sizeof random : arg->size;
    check(uc_mem_write(uc, values[i], arg->kind == RANDOM ? (const void *)random : arg->bytes, size));
    offset += size / 8 * 8 + GAP_BYTES;
  }
  for (int i = 0; i < 4; i++) write_register(uc, UC_ARM_REG_R0 + i, values[i]);
  memcpy(sram + STACK_BYTES, values + 4, sizeof(uint32_t[MAX_ARGUMENTS - 4]));
  write_register(uc, UC_ARM_REG_SP, SRAM + STACK_BYTES);
  write_register(uc, UC_ARM_REG_LR, RETURN | 1);
}

static size_t first_unpainted(size_t offset, size_t end) {
  while (offset < end && sram[offset] == PAINT) offset++;
  return offset;
}

static void take_results(request *call, const uint32_t values[MAX_ARGUMENTS]) {
  for (size_t i = 0; i < call->head.count; i++) {
    const argument *arg = &call->arguments[i];
    if (arg->kind == NUMBER) continue;
    uint8_t *bytes = sram + (values[i] - SRAM);
    if (arg->kind != RANDOM) memcpy(arg->bytes, bytes, arg->size);
    memset(bytes, PAINT, arg->kind == RANDOM ? sizeof(uint32_t[2]) : arg->size);
  }
  const size_t start = STACK_BYTES + sizeof(uint32_t[MAX_ARGUMENTS - 4]);
  require(first_unpainted(start, SRAM_BYTES) == SRAM_BYTES, "The call wrote outside its arguments");
}

static void print_measurements(uc_engine *uc) {
  size_t deepest = first_unpainted(0, STACK_BYTES);
  if (deepest > run.lowest_sp - SRAM) deepest = run.lowest_sp - SRAM;
  printf(",\"cycles\":%" PRIu64 ",\"stack\":%zu", run.cycles, STACK_BYTES - deepest);

  uint64_t residue = 0;
  for (size_t i = deepest; i < STACK_BYTES + sizeof(uint32_t[MAX_ARGUMENTS - 4]); i++) mix(&residue, sram[i]);
  for (int name = UC_ARM_REG_R1; name <= UC_ARM_REG_R12; name++) mix(&residue, read_register(uc, name));
  printf(",\"residue\":\"%" PRIx64 "\",\"addresses\":\"%" PRIx64 "\"", residue, run.addresses);
  printf(",\"trace\":{\"instructions\":\"%" PRIx64 "\",\"divisions\":\"%" PRIx64
         "\",\"flashReads\":\"%" PRIx64 "\"}",
         run.instructions, run.divisions, run.flash_reads);

  const char *separator = "";
  printf(",\"blocks\":[");
  for (size_t i = 0; i < FLASH_BYTES / 2; i++) {
    if (blocks[i].spent == 0) continue;
    printf("%s[%zu,%" PRIu64 "]", separator, 2 * i, blocks[i].spent);
    separator = ",";
  }
  printf("]");
}

int main(void) {
  require(fread(flash, sizeof flash, 1, stdin) == 1, "The flash is cut short");
  flash[CALLBACK / 2] = 0x4770; /* bx lr */
  for (request call; begin_call(&call); end_answer()) {
    uc_engine *uc = power_on(call.head.watch);
    uint32_t values[MAX_ARGUMENTS] = {0};
    pass_arguments(uc, &call, values);
    check(uc_emu_start(uc, strtoul(call.head.function, NULL, 10), RETURN, 0, 0));
    take_results(&call, values);
    end_call(&call, (int)read_register(uc, UC_ARM_REG_R0));
    print_measurements(uc);
    check(uc_close(uc));
  }
}
