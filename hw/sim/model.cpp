// Compiled once for each model, after Verilator's output. MODEL is its class, and MODEL_NAME the export that
// makes it.
#include "harness.h"

#define PASTE(left, right) left##right
#define JOIN(left, right) PASTE(left, right)
#define REGION(name) JOIN(MODEL, ___024root___eval_##name)

static MODEL *model;

// Follows a change of the clock. eval() would do, but its virtual calls through all of SystemVerilog's
// scheduling regions cost more than a small core's logic. Synthesisable code has work in only these three.
static void edge() {
  auto *root = model->rootp;
  for (bool is_first = true; REGION(ico)(root, is_first);) is_first = false;
  do {
    while (REGION(act)(root)) continue;
  } while (REGION(nba)(root));
}

EXPORT(MODEL_NAME) void JOIN(make_, MODEL)(int seed) {
  model = new MODEL{new_context(seed)};
  auto *state = model->rootp->vlSymsp;
  attach({[] { model->eval(); }, edge, state, sizeof *state});
}
