#include "interpreter.h"
#include "status.h"
#include <quickjs/quickjs-libc.h>
#include <stdio.h>
#include <time.h>

#define MAX_READ_BYTES 65536
#define FIRST_NAP_NS 50000
#define LONGEST_NAP_NS 1000000

NATIVE(readChunk) {
  static char bytes[MAX_READ_BYTES];
  size_t limit = int_of(js, arg[1]);
  ssize_t size = read(int_of(js, arg[0]), bytes, limit < sizeof bytes ? limit : sizeof bytes);
  return size < 0 ? NUMBER(-errno) : string_of(js, bytes, size);
}

/** Each byte of the bytecode becomes two letters, from `a` to `p`. */
NATIVE(compile) {
  size_t size;
  const char *source = JS_ToCStringLen(js, &size, arg[0]);
  if (!source) return JS_EXCEPTION;
  JS_SetStripInfo(JS_GetRuntime(js), JS_STRIP_DEBUG);
  JSValue program = JS_Eval(js, source, size, "init", JS_EVAL_FLAG_COMPILE_ONLY);
  JS_FreeCString(js, source);
  if (JS_IsException(program)) return program;
  uint8_t *code = JS_WriteObject(js, &size, program, JS_WRITE_OBJ_BYTECODE);
  JS_FreeValue(js, program);
  if (!code) return JS_EXCEPTION;

  char *letters = malloc(2 * size);
  if (!letters) abort();
  for (size_t at = 0; at < size; at++) letters[2 * at] = 'a' + (code[at] >> 4), letters[2 * at + 1] = 'a' + (code[at] & 15);
  JSValue line = JS_NewStringLen(js, letters, 2 * size);
  free(letters);
  js_free(js, code);
  return line;
}

/** Runs what `compile` returned, which is the next line of the input. */
NATIVE(runCompiled) {
  char *line = NULL;
  size_t room = 0;
  ssize_t length = getline(&line, &room, stdin);
  if (length <= 0 || line[length - 1] != '\n') exit(0);
  size_t size = length / 2;
  for (size_t at = 0; at < size; at++) line[at] = (line[2 * at] - 'a') << 4 | (line[2 * at + 1] - 'a');
  JSValue program = JS_ReadObject(js, (uint8_t *)line, size, JS_READ_OBJ_BYTECODE);
  free(line);
  return JS_IsException(program) ? program : JS_EvalFunction(js, program);
}

NATIVE(awaitRest) {
  CLOSED int fd = open_status(int_of(js, arg[0]), 0);
  Status status = {.state = 'R'};
  long left = int_of(js, arg[1]) * 1000000L;
  for (long nap = FIRST_NAP_NS; left > 0 && is_working(status.state); left -= nap) {
    nanosleep(&(struct timespec){0, nap}, NULL);
    if (!read_status(fd, &status)) status.state = 'X';
    nap = nap * 3 / 2 < LONGEST_NAP_NS ? nap * 3 / 2 : LONGEST_NAP_NS;
  }
  return string_of(js, &status.state, 1);
}

JSContext *new_interpreter(JSValue *native) {
  // By default a pipe is read a page at a time.
  static char buffer[MAX_READ_BYTES / 2];
  setvbuf(stdin, buffer, _IOFBF, sizeof buffer);
  JSRuntime *runtime = JS_NewRuntime();
  js_std_init_handlers(runtime);
  JSContext *js = JS_NewContext(runtime);
  js_init_module_std(js, "std");
  js_init_module_os(js, "os");

  JSValue exports = *native = JS_NewObject(js);
  EXPORT(readChunk, 2);
  EXPORT(compile, 1);
  EXPORT(runCompiled, 0);
  EXPORT(awaitRest, 2);
  JS_SetPropertyStr(js, JS_GetGlobalObject(js), "native", exports);
  return js;
}

int run_module(JSContext *js, const char *source, size_t size, const char *name) {
  if (JS_IsException(js_std_await(js, JS_Eval(js, source, size, name, JS_EVAL_TYPE_MODULE)))) {
    js_std_dump_error(js);
    return 1;
  }
  js_std_loop(js);
  return 0;
}
