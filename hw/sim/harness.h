// What the harness knows of a Verilated model. The rest it finds by name.
#pragma once

#include <cstddef>

#include "verilated.h"

#define EXPORT(name) extern "C" __attribute__((export_name(name)))

struct Model {
  void (*settle)();
  void (*edge)();
  // Every register and memory lies in these bytes, so a copy of them is a snapshot.
  void *state;
  std::size_t state_bytes;
};

// With a seed other than 0, registers and memories start with junk, as in a device that has been in use.
VerilatedContext *new_context(int seed);
void attach(const Model &model);
