#pragma once
#include "shared/values.h"

void export_sockets(JSContext *js, JSValue exports);
