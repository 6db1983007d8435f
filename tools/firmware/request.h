/* What the programs behind device.ts share. Each reads calls from standard input, and answers each with one
 * line of JSON. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER, BUFFER, WORKSPACE, RANDOM, MEMORY };
enum { MAX_ARGUMENTS = 8 };

typedef struct {
  uint32_t kind;
  uint32_t size; /* or the number itself */
  uint8_t *allocation;
  uint8_t *bytes;
} argument;

typedef struct {
  struct {
    char function[64];
    uint32_t watch;
    uint32_t count;
  } head;
  argument arguments[MAX_ARGUMENTS];
} request;

static void require(bool condition, const char *otherwise) {
  if (condition) return;
  (void)fprintf(stderr, "%s\n", otherwise);
  _Exit(1);
}

/* Buffers start at odd addresses, since the firmware promises to need no alignment. */
static size_t misalignment(const argument *arg) {
  return arg->kind == BUFFER ? 1 : 0;
}

/* Reads a call and begins its answer, in which draw() then lists the lengths that were drawn. */
static bool begin_call(request *call) {
  if (fread(&call->head, sizeof call->head, 1, stdin) != 1) return false;
  require(call->head.count <= MAX_ARGUMENTS, "Too many arguments");
  for (argument *arg = call->arguments; arg < call->arguments + call->head.count; arg++) {
    *arg = (argument){0};
    require(fread(arg, sizeof(uint32_t), 2, stdin) == 2, "The call is cut short");
    if (arg->kind == NUMBER) continue;
    arg->allocation = malloc(misalignment(arg) + arg->size);
    require(arg->allocation != NULL, "Out of memory");
    arg->bytes = arg->allocation + misalignment(arg);
    require(fread(arg->bytes, 1, arg->size, stdin) == arg->size, "The call is cut short");
  }
  printf("{\"draws\":\"");
  return true;
}

/* The random callback. It gives the argument's bytes in turn, and fails when too few are left. */
static int draw(void *context, uint8_t *bytes, size_t length) {
  argument *tape = context;
  printf("%zu ", length);
  memset(bytes, 0x5a, length);
  if (length > tape->size) return 1;
  memcpy(bytes, tape->bytes, length);
  tape->bytes += length;
  tape->size -= length;
  return 0;
}

/* Leaves the answer open for more fields. */
static void end_call(request *call, int status) {
  printf("\",\"status\":%d,\"after\":[", status);
  for (argument *arg = call->arguments; arg < call->arguments + call->head.count; arg++) {
    printf(arg == call->arguments ? "\"" : ",\"");
    for (size_t i = 0; arg->kind != NUMBER && arg->kind != MEMORY && i < arg->size; i++)
      printf("%02x", arg->bytes[i]);
    printf("\"");
    free(arg->allocation);
  }
  printf("]");
}

static void end_answer(void) {
  puts("}");
  require(fflush(stdout) == 0, "Cannot answer");
}
