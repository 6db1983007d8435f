/* Calls the firmware's functions natively. It is linked with a set, under the sanitizers. */
#include <codekem/common.h>
#include <dlfcn.h>

#include "request.h"

/* Every argument is a pointer or a size, and the calling convention lets a function ignore spare ones. */
typedef int any_function(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                         uintptr_t);

__attribute__((no_sanitize("function"))) int main(void) {
  for (request call; begin_call(&call); end_answer()) {
    codekem_random random = {draw, NULL};
    uintptr_t v[MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < call.head.count; i++) {
      argument *arg = &call.arguments[i];
      if (arg->kind == RANDOM) random.context = arg;
      v[i] = arg->kind == NUMBER   ? arg->size
             : arg->kind == RANDOM ? (uintptr_t)&random
                                   : (uintptr_t)arg->bytes;
    }
    any_function *function = (any_function *)dlsym(dlopen(NULL, RTLD_NOW), call.head.function);
    require(function != NULL, "There is no such function");
    end_call(&call, function(v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]));
  }
}
