/* From reset to main, for link.ld. A vendor's start-up code does the same. */
#include <stddef.h>
#include <stdint.h>

extern uint8_t stack_top[], data_image[], data_start[], data_end[], bss_start[], bss_end[];
int main(void);

static void halt(void) {
  for (;;) __asm__ volatile("wfi");
}

void reset(void) {
  __builtin_memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
  __builtin_memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
  main();
  halt();
}

__attribute__((section(".vectors"), used)) static const struct {
  void *stack;
  void (*reset)(void);
  void (*non_maskable_interrupt)(void);
  void (*hard_fault)(void);
} VECTORS = {stack_top, reset, halt, halt};
