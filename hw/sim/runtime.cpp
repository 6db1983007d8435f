// Verilator's runtime, and the three calls of it that Emscripten's libc lacks. No thread is ever started.
#include <pthread.h>
#include <sched.h>

#include "verilated.cpp"
#include "verilated_threads.cpp"

extern "C" {
int pthread_getaffinity_np(pthread_t, size_t, cpu_set_t *) {
  return 1;
}
int pthread_setaffinity_np(pthread_t, size_t, const cpu_set_t *) {
  return 1;
}
int sched_getcpu() {
  return 0;
}
}
