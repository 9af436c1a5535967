// The arenas of the site that is being launched.
#pragma once
#include <stdio.h>
#include <sys/types.h>

typedef struct {
  char letter;
  const char *name, *address;
  pid_t pid;
  int go;
  FILE *input, *output;
} Arena;

/** The outside, and then each host. */
extern Arena arenas[];
extern int arena_count;
#define OUTSIDE (&arenas[0])

void list_arenas(void);
