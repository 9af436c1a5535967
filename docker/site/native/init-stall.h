#pragma once
#include "shared/values.h"

void export_stall_watch(JSContext *js, JSValue exports);
