/* What compilers call for copying and filling. Leave this file out if you link a C library. */
#include <stddef.h>
#include <stdint.h>

/* The core reads and writes single words at any address. `volatile` keeps these loops from becoming calls. */
typedef volatile uint32_t __attribute__((aligned(1), may_alias)) any_word;

void *memcpy(void *restrict to, const void *restrict from, size_t n) {
  volatile uint8_t *out = to;
  const uint8_t *in = from;
  for (; n >= 4; n -= 4, out += 4, in += 4) *(any_word *)out = *(const any_word *)in;
  while (n-- > 0) *out++ = *in++;
  return to;
}

void *memset(void *to, int byte, size_t n) {
  volatile uint8_t *out = to;
  for (; n >= 4; n -= 4, out += 4) *(any_word *)out = 0x01010101U * (uint8_t)byte;
  while (n-- > 0) *out++ = (uint8_t)byte;
  return to;
}

/* clang calls the same by the names of Arm's run-time ABI. */
/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#define ALIAS(name) __attribute__((alias(#name)))
void *__aeabi_memcpy(void *restrict to, const void *restrict from, size_t n) ALIAS(memcpy);
void *__aeabi_memcpy4(void *restrict to, const void *restrict from, size_t n) ALIAS(memcpy);
void *__aeabi_memcpy8(void *restrict to, const void *restrict from, size_t n) ALIAS(memcpy);

void __aeabi_memset(void *to, size_t n, int byte) {
  memset(to, byte, n);
}
void __aeabi_memset4(void *to, size_t n, int byte) ALIAS(__aeabi_memset);
void __aeabi_memset8(void *to, size_t n, int byte) ALIAS(__aeabi_memset);

void __aeabi_memclr(void *to, size_t n) {
  memset(to, 0, n);
}
void __aeabi_memclr4(void *to, size_t n) ALIAS(__aeabi_memclr);
void __aeabi_memclr8(void *to, size_t n) ALIAS(__aeabi_memclr);
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
