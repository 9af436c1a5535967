#pragma once
#include "shared/values.h"

void export_processes(JSContext *js, JSValue exports);
/** Those of the arena's threads, besides init, that want a processor now. */
int count_working_threads(void);
