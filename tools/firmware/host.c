/* Calls the firmware's functions natively. It is linked with a set, under the sanitizers. */
#include <codekem/common.h>
#include <dlfcn.h>

#include "request.h"

/* Every argument is a pointer or a size, and the calling convention lets a function ignore spare ones. */
typedef int any_function(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                         uintptr_t);

/* The read callback. The argument's first word counts down to the read that fails, and the memory follows. */
static int read_memory(void *context, uint32_t offset, uint8_t *bytes, size_t length) {
  const argument *memory = context;
  uint32_t *countdown = (uint32_t *)memory->bytes;
  memset(bytes, 0x5a, length);
  if ((*countdown)-- == 0 || sizeof *countdown + offset + length > memory->size) return 1;
  memcpy(bytes, memory->bytes + sizeof *countdown + offset, length);
  return 0;
}

__attribute__((no_sanitize("function"))) int main(void) {
  for (request call; begin_call(&call); end_answer()) {
    codekem_random random = {draw, NULL};
    codekem_memory memory = {read_memory, NULL};
    uintptr_t v[MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < call.head.count; i++) {
      argument *arg = &call.arguments[i];
      if (arg->kind == RANDOM) random.context = arg;
      if (arg->kind == MEMORY) memory.context = arg;
      v[i] = arg->kind == NUMBER   ? arg->size
             : arg->kind == RANDOM ? (uintptr_t)&random
             : arg->kind == MEMORY ? (uintptr_t)&memory
                                   : (uintptr_t)arg->bytes;
    }
    any_function *function = (any_function *)dlsym(dlopen(NULL, RTLD_NOW), call.head.function);
    require(function != NULL, "There is no such function");
    end_call(&call, function(v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]));
  }
}
