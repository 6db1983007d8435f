// The driver on an AXI4-Lite bus to the Verilated wrapper. tools/firmware/host.c calls the board_ functions.
#include <codekem/fpga.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "Vwrapped.h"

namespace {

codekem_fpga fpga;
std::uint32_t accesses_left = UINT32_MAX;  // until one fails
std::uint32_t pauses = 0;

void tick(Vwrapped &core) {
  core.aclk = 0;
  core.eval();
  core.aclk = 1;
  core.eval();
}

// It powers up with junk in its registers and memories.
Vwrapped *power_up() {
  Verilated::randReset(2);
  Verilated::randSeed(1);
  auto *core = new Vwrapped;
  core->s_axi_awvalid = core->s_axi_wvalid = core->s_axi_arvalid = core->aresetn = 0;
  core->s_axi_bready = core->s_axi_rready = 1;
  core->s_axi_wstrb = 0xf;
  tick(*core);
  core->aresetn = 1;
  return core;
}

Vwrapped &core = *power_up();

// Runs to the edge at which `signal` is high.
void await(const CData &signal) {
  while (!signal) tick(core);
  tick(core);
}

int read_word(void *, std::uint32_t offset, std::uint32_t *word) {
  if (accesses_left-- == 0) return 1;
  core.s_axi_araddr = offset;
  core.s_axi_arvalid = 1;
  await(core.s_axi_arready);
  core.s_axi_arvalid = 0;
  await(core.s_axi_rvalid);
  *word = core.s_axi_rdata;
  return core.s_axi_rresp;
}

int write_word(void *, std::uint32_t offset, std::uint32_t word) {
  if (accesses_left-- == 0) return 1;
  core.s_axi_awaddr = offset;
  core.s_axi_wdata = word;
  core.s_axi_awvalid = core.s_axi_wvalid = 1;
  await(core.s_axi_awready);
  core.s_axi_awvalid = core.s_axi_wvalid = 0;
  await(core.s_axi_bvalid);
  return core.s_axi_bresp;
}

void pause_awhile(void *) {
  pauses++;
  for (int i = 0; i < 50; i++) tick(core);
}

struct Flash {
  const std::uint8_t *bytes;
  std::size_t size;
};

int read_flash(void *context, std::uint32_t offset, std::uint8_t *bytes, std::size_t length) {
  const auto *flash = static_cast<const Flash *>(context);
  if (offset + length > flash->size) return 1;
  std::memcpy(bytes, flash->bytes + offset, length);
  return 0;
}

// A call must leave no random byte in the handle.
int checked(int status) {
  return std::all_of(std::begin(fpga.drawn), std::end(fpga.drawn), [](int byte) { return byte == 0; })
             ? status
             : 1;
}

}  // namespace

extern "C" {

int board_open(std::uint32_t m, std::uint32_t n, std::uint32_t t) {
  return codekem_fpga_open(&fpga, CODEKEM_FPGA_SET(m, n, t), {read_word, write_word, pause_awhile, nullptr},
                           UINT32_MAX);
}

int board_keygen(std::uint8_t *public_key, std::uint8_t *secret_key, const codekem_random *random) {
  return checked(codekem_fpga_keygen(public_key, secret_key, random, &fpga));
}

int board_load(const std::uint8_t *public_key, std::size_t size) {
  Flash flash = {public_key, size};
  const codekem_memory memory = {read_flash, &flash};
  return codekem_fpga_load_public_key(&memory, &fpga);
}

int board_encapsulate(std::uint8_t *cipher_text, std::uint8_t *secret, const std::uint8_t *public_key,
                      const codekem_random *random) {
  return checked(codekem_fpga_encapsulate(cipher_text, secret, public_key, random, &fpga));
}

int board_decapsulate(std::uint8_t *secret, const std::uint8_t *cipher_text, const std::uint8_t *secret_key) {
  return codekem_fpga_decapsulate(secret, cipher_text, secret_key, &fpga);
}

int board_erase() {
  return codekem_fpga_erase(&fpga);
}

// Sets the time-out and the accesses before a failure. Returns the pauses since it was last called.
int board_limit(std::uint32_t polls, std::uint32_t accesses) {
  fpga.polls = polls;
  accesses_left = accesses;
  return static_cast<int>(std::exchange(pauses, 0));
}

int board_peek(std::uint32_t offset, std::uint8_t *bytes, std::size_t length) {
  for (std::size_t i = 0; i < length; i += 4) {
    std::uint32_t word = 0;
    if (read_word(nullptr, offset + i, &word) != 0) return CODEKEM_ERR_DEVICE;
    std::memcpy(bytes + i, &word, 4);
  }
  return CODEKEM_OK;
}

// Opens an image of the registers as if it were a mapped wrapper.
int board_open_mapped(std::uint8_t *image, std::size_t size) {
  std::vector<std::uint32_t> registers(size / 4);
  std::memcpy(registers.data(), image, size);
  codekem_fpga other;
  const int status =
      codekem_fpga_open(&other, CODEKEM_MCELIECE348864PC, codekem_fpga_mapped(registers.data()), 1);
  std::memcpy(image, registers.data(), size);
  return status;
}

// For each of the header's sets, its three lengths.
int board_lengths(std::uint8_t *bytes) {
  for (const std::uint32_t set :
       {CODEKEM_MCELIECE348864PC, CODEKEM_MCELIECE460896PC, CODEKEM_MCELIECE6688128PC,
        CODEKEM_MCELIECE6960119PC, CODEKEM_MCELIECE8192128PC}) {
    const std::uint32_t lengths[] = {CODEKEM_FPGA_PUBLIC_KEY_BYTES(set), CODEKEM_FPGA_SECRET_KEY_BYTES(set),
                                     CODEKEM_FPGA_CIPHERTEXT_BYTES(set)};
    std::memcpy(bytes, lengths, sizeof lengths);
    bytes += sizeof lengths;
  }
  return CODEKEM_OK;
}
}
