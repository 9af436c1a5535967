#pragma once
#include "arenas.h"
#include <stdbool.h>

void join_arenas(void);
/** Runs inside the arena's network namespace. */
void configure_network(const Arena *arena);
int overhear(bool is_host, int protocol);
