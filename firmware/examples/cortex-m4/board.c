/* QEMU has no radio and no random generator, so this board uses the host's files, by Arm's semihosting. */
#include "board.h"

enum { SYS_OPEN = 1, SYS_CLOSE = 2, SYS_WRITE = 5, SYS_READ = 6, SYS_EXIT_EXTENDED = 0x20 };
enum { MODE_READ = 1, MODE_WRITE = 5, APPLICATION_EXIT = 0x20026 };

static int ask_host(int operation, uintptr_t a, uintptr_t b, uintptr_t c) {
  const uintptr_t arguments[3] = {a, b, c};
  register int r0 __asm__("r0") = operation;
  register const uintptr_t *r1 __asm__("r1") = arguments;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

static int transfer(int operation, const char *path, const uint8_t *bytes, size_t length) {
  size_t path_length = 0;
  while (path[path_length] != 0) path_length++;
  const int file =
      ask_host(SYS_OPEN, (uintptr_t)path, operation == SYS_READ ? MODE_READ : MODE_WRITE, path_length);
  if (file < 0) return 1;
  const int left = ask_host(operation, file, (uintptr_t)bytes, length);
  return ask_host(SYS_CLOSE, file, 0, 0) != 0 || left != 0;
}

int board_random(void *context, uint8_t *bytes, size_t length) {
  (void)context;
  return transfer(SYS_READ, "/dev/urandom", bytes, length);
}

int board_receive(uint8_t *bytes, size_t length) {
  return transfer(SYS_READ, "server.pub", bytes, length);
}

int board_send(const uint8_t *bytes, size_t length) {
  return transfer(SYS_WRITE, "reading.sealed", bytes, length);
}

_Noreturn void board_stop(int status) {
  for (;;) ask_host(SYS_EXIT_EXTENDED, APPLICATION_EXIT, (uintptr_t)status, 0);
}
