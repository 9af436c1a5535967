#pragma once
#include "shared/values.h"

void export_processes(JSContext *js, JSValue exports);
