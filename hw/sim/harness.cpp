// One harness for every core. An instance of a module holds one model, and the host reads and writes its
// variables in place.
#include "harness.h"

#include <algorithm>
#include <cstdint>

#include "verilated_syms.h"

namespace {

struct Variable {
  void *address;
  std::uint32_t word_bits, word_bytes, words;
};

VerilatedContext *context;
Model model;
std::uint8_t *clock_in, *phase_out, *request_out;
char names[512];

const VerilatedVar *lookup(const char *scope_name, const char *name) {
  const VerilatedScope *scope = context->scopeFind(scope_name);
  return scope != nullptr ? scope->varFind(name) : nullptr;
}

std::uint8_t *port(const char *name) {
  const VerilatedVar *variable = lookup("TOP.TOP", name);
  return variable != nullptr ? static_cast<std::uint8_t *>(variable->datap()) : nullptr;
}

}  // namespace

VerilatedContext *new_context(int seed) {
  context = new VerilatedContext;
  context->threads(1);
  context->randReset(seed != 0 ? 2 : 0);
  context->randSeed(seed != 0 ? seed : 1);
  return context;
}

void attach(const Model &made) {
  model = made;
  clock_in = port("clk_i");
  phase_out = port("phase_o");
  request_out = port("request_o");
}

EXPORT("state") void *state() {
  return model.state;
}
EXPORT("state_bytes") std::size_t state_bytes() {
  return model.state_bytes;
}
EXPORT("names") char *name_buffer() {
  return names;
}

// Looks for the scope and the variable that the host has written to `names`, each with a final zero.
EXPORT("find") const Variable *find() {
  static Variable found;
  const VerilatedVar *variable = lookup(names, names + std::strlen(names) + 1);
  if (variable == nullptr) return nullptr;
  const std::uint32_t word_bytes = variable->entSize();
  const auto words = static_cast<std::uint32_t>(variable->totalSize() / word_bytes);
  found = {variable->datap(), variable->entBits(), word_bytes, words};
  return &found;
}

EXPORT("settle") void settle() {
  model.settle();
}

EXPORT("tick") void tick() {
  *clock_in = 0;
  model.edge();
  *clock_in = 1;
  model.edge();
}

// Runs at most `limit` cycles, and returns how many. It stops when the phase changes, when the core asks for
// the host, or when one of the watched bytes is not zero.
EXPORT("advance") std::uint32_t advance(std::uint32_t limit, const std::uint8_t *watched, std::size_t bytes) {
  const std::uint8_t phase = *phase_out;
  std::uint32_t cycles = 0;
  while (cycles < limit) {
    tick();
    cycles++;
    if (*phase_out != phase || *request_out != 0) break;
    if (std::any_of(watched, watched + bytes, [](std::uint8_t byte) { return byte != 0; })) break;
  }
  return cycles;
}
