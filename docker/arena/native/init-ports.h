#pragma once
#include "shared/values.h"

void export_ports(JSContext *js, JSValue exports);
