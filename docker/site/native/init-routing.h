#pragma once
#include "shared/values.h"

void export_routing(JSContext *js, JSValue exports);
