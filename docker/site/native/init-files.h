#pragma once
#include "shared/values.h"

void export_files(JSContext *js, JSValue exports);
