// Values between C and an init's JavaScript. A failure is a negated errno, or null for a reading.
#pragma once
#include <errno.h>
#include <quickjs/quickjs.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NATIVE(name) static JSValue name(JSContext *js, JSValueConst self, int count, JSValueConst *arg)
#define EXPORT(name, arguments) JS_SetPropertyStr(js, exports, #name, JS_NewCFunction(js, name, #name, arguments))
#define NUMBER(value) JS_NewInt64(js, value)
#define TEXT(value) string_of(js, value, strlen(value))
/** An array of the values, which it takes over. */
#define TUPLE(...) tuple_of(js, (JSValue[]){__VA_ARGS__}, sizeof((JSValue[]){__VA_ARGS__}) / sizeof(JSValue))
#define FREED __attribute__((cleanup(free_text)))
#define CLOSED __attribute__((cleanup(close_fd)))

static inline void free_text(char **text) { free(*text); }
static inline void close_fd(int *fd) {
  if (*fd >= 0) close(*fd);
}

/** One character per byte. */
JSValue string_of(JSContext *js, const char *bytes, size_t size);
/** One byte per character. The caller frees it. `size` may be null. */
char *bytes_of(JSContext *js, JSValueConst value, size_t *size);
int int_of(JSContext *js, JSValueConst value);
JSValue outcome(JSContext *js, long result);
JSValue tuple_of(JSContext *js, JSValue *values, size_t count);
