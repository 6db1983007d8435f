/* The specification's recursion, a whole depth at a time. Its 2^depth subproblems lie interleaved, as
 * their switches do: entry x of subproblem s is word x * 2^depth + s. So they fill the vectors' lanes
 * however small they get. Sorting takes the place of indexing by a secret. */
#include "goppa/control_bits.h"

#include "common/sort.h"

enum { VECTORS = GOPPA_Q / 4 };

/* The entry number x of each word. */
INLINE u32x4 entries(size_t v, unsigned depth) {
  return (u32x4_splat(4 * v) + (u32x4){0, 1, 2, 3}) >> depth;
}

/* Entry x ^ 1 in the place of each entry x. */
INLINE u32x4 partners(const u32x4 *words, size_t v, unsigned depth) {
  return depth < 2 ? u32x4_neighbours(words[v], depth) : words[v ^ (size_t)1 << (depth - 2)];
}

/* The key that sorts a payload to entry `to`. The bits that choose a lane go on top, where the sort has them.
 */
INLINE u32x4 key_for(u32x4 to, unsigned depth, unsigned payload_bits) {
  const unsigned lane_bits = 2 - MIN(depth, 2);
  return to << 30 << (2 - lane_bits) | to >> lane_bits << payload_bits;
}

/* Moves entry x of `values` to entry to[x]. */
KERNEL static void scatter(u32x4 *values, const u32x4 *to, unsigned depth) {
  for (size_t v = 0; v < VECTORS; v++) values[v] |= key_for(to[v], depth, 16);
  sort_lists(values, GOPPA_M, depth);
  for (size_t v = 0; v < VECTORS; v++) values[v] &= 0xffff;
}

/* The same for two arrays. Entries below 2^10 need only one sort. */
KERNEL static void scatter_both(u32x4 *a, u32x4 *b, const u32x4 *to, unsigned depth) {
  if (GOPPA_M - depth > 10) {
    scatter(a, to, depth);
    scatter(b, to, depth);
    return;
  }
  for (size_t v = 0; v < VECTORS; v++) a[v] |= key_for(to[v], depth, 20) | b[v] << 10;
  sort_lists(a, GOPPA_M, depth);
  for (size_t v = 0; v < VECTORS; v++) {
    b[v] = a[v] >> 10 & 0x3ff;
    a[v] &= 0x3ff;
  }
}

/* Packs the low bits of the even entries into a layer. */
KERNEL static void set_layer(vec128 *layer, const u32x4 *words, unsigned depth) {
  const uint32_t *word = (const uint32_t *)words;
  const size_t distance = (size_t)1 << depth;
  for (size_t i = 0, byte = 0; byte < GOPPA_Q / 16; byte++) {
    uint32_t bits = 0;
  UNROLL for (unsigned bit = 0; bit < 8; bit++) {
      bits |= (word[i] & 1) << bit;
      i = (i + distance + 1) & ~distance;
    }
    ((uint8_t *)layer)[byte] = (uint8_t)bits;
  }
}

/* Lets each entry's `lowest` take in an entry that lies further along its cycle of rho. The cycle through
 * x ^ 1 mirrors that through x, so what the partner has seen counts too, and lies as far the other way. */
KERNEL static void take_in(u32x4 *lowest, const u32x4 *seen, unsigned depth) {
  for (size_t v = 0; v < VECTORS; v++) {
    const u32x4 both = __builtin_elementwise_min(seen[v], partners(seen, v, depth) ^ 1);
    lowest[v] = __builtin_elementwise_min(lowest[v], both);
  }
}

/* Sets `lowest` to the lowest entry of each cycle of rho, which is in `jump`. A round doubles the length of
 * `jump`, and the distance that `lowest` has seen to either side. A cycle holds at most half of the entries.
 * The inverse of any power r of rho is x -> r(x ^ 1) ^ 1, and either direction will do. */
static void find_lowest(control_bits_state *state, unsigned depth) {
  const unsigned rounds = GOPPA_M - depth - 2;
  u32x4 *jump = state->jump;
  u32x4 *further = state->moved[0];
  u32x4 *seen = state->moved[1];
  take_in(state->lowest, jump, depth);
  for (unsigned round = 1; round <= rounds; round++) {
    for (size_t v = 0; v < VECTORS; v++) {
      further[v] = partners(jump, v, depth) ^ 1;
      seen[v] = state->lowest[v];
    }
    /* The first round finds nothing new but the end of the longer jump, and the last needs no jump. */
    if (round == 1 || round == rounds) {
      scatter(round == 1 ? further : seen, jump, depth);
    } else {
      scatter_both(further, seen, jump, depth);
    }
    take_in(state->lowest, round == 1 ? further : seen, depth);
    u32x4 *const spare = jump;
    jump = further;
    further = spare;
  }
}

static void set_outer_layers(control_bits_state *state, unsigned depth) {
  benes_network *network = &state->network;
  u32x4 *p = state->permutation;
  u32x4 *g = state->moved[0];

  /* At entry y = P[x] ^ 1, jump gets rho(y) = P[x ^ 1], and inverse gets x. */
  for (size_t v = 0; v < VECTORS; v++) {
    state->jump[v] = partners(p, v, depth);
    state->inverse[v] = state->lowest[v] = entries(v, depth);
    g[v] = p[v] ^ 1;
  }
  scatter_both(state->jump, state->inverse, g, depth);
  find_lowest(state, depth);
  set_layer(network->layers[depth], state->lowest, depth);

  /* G is P followed by that layer. It sends y to the one of y and y ^ 1 with the parity of lowest[y],
   * and lowest[y ^ 1] is lowest[y] ^ 1. */
  for (size_t v = 0; v < VECTORS; v++) g[v] = (entries(v, depth) | 1) ^ (state->lowest[v] & 1);
  scatter(g, state->inverse, depth);
  set_layer(network->layers[2 * GOPPA_M - 2 - depth], g, depth);

  /* The last layer gives each entry the value of its own parity. Halving leaves the next subproblems. */
  for (size_t v = 0; v < VECTORS; v++) {
    const vec128 crossed = vec128_barrier((vec128)(0 - ((g[v] ^ entries(v, depth)) & 1)));
    p[v] = (u32x4)vec128_select(crossed, (vec128)partners(g, v, depth), (vec128)g[v]) >> 1;
  }
}

void control_bits_step(void *bytes, control_bits_state *state, const u32x4 pi[GOPPA_Q / 4], unsigned depth) {
  if (depth == 0) copy_bytes(state->permutation, pi, sizeof state->permutation);
  if (depth < GOPPA_M - 1) {
    set_outer_layers(state, depth);
    return;
  }
  set_layer(state->network.layers[depth], state->permutation, depth);
  copy_bytes(bytes, &state->network, sizeof state->network);
}
