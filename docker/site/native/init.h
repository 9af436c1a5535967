// System calls that QuickJS lacks, as the global `sys` (packages/sandbox/init/site/sys.d.ts).
// Every string holds one character per byte. A failure is a negated errno, or null for a reading.
#include "common.h"
#include <errno.h>
#include <quickjs/quickjs.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NATIVE(name) static JSValue name(JSContext *js, JSValueConst self, int count, JSValueConst *arg)
#define FREED __attribute__((cleanup(free_text)))
#define CLOSED __attribute__((cleanup(close_fd)))

static inline void free_text(char **text) { free(*text); }
static inline void close_fd(int *fd) {
  if (*fd >= 0) close(*fd);
}

/** The caller frees it. `size` may be null. */
char *bytes_of(JSContext *js, JSValueConst value, size_t *size);
JSValue string_of(JSContext *js, const char *bytes, size_t size);
int int_of(JSContext *js, JSValueConst value);
JSValue outcome(JSContext *js, long result);
/** An array of the values, which it takes over. */
#define TUPLE(...) tuple_of(js, (JSValue[]){__VA_ARGS__}, sizeof((JSValue[]){__VA_ARGS__}) / sizeof(JSValue))
#define NUMBER(value) JS_NewInt64(js, value)
#define TEXT(value) string_of(js, value, strlen(value))
JSValue tuple_of(JSContext *js, JSValue *values, size_t count);

#define EXPORT(name, arguments) JS_SetPropertyStr(js, exports, #name, JS_NewCFunction(js, name, #name, arguments))
void export_common(JSContext *js, JSValue exports);
void export_files(JSContext *js, JSValue exports);
void export_processes(JSContext *js, JSValue exports);
void export_routing(JSContext *js, JSValue exports);
void export_sockets(JSContext *js, JSValue exports);
void export_stall_watch(JSContext *js, JSValue exports);

/** Those of the arena's threads, besides init, that want a processor now. */
int count_working_threads(void);
