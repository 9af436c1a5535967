// QuickJS as every init has it.
#pragma once
#include "values.h"

/** It has the modules `std` and `os`, and the global `native` (packages/sandbox/init/native.ts). */
JSContext *new_interpreter(JSValue *native);
/** Returns when the module has nothing left to wait for, with the exit code. */
int run_module(JSContext *js, const char *source, size_t size, const char *name);
