#pragma once
#include "arenas.h"

/** Runs as the first process of new namespaces, and becomes that arena's init. */
_Noreturn void become_arena(const Arena *arena, int input, int output);
