// PID 1 of each arena of a site: QuickJS with more system calls. It greets its owner, then runs the program
// that the owner sends, so a new release rarely needs a new image.
#include "init.h"
#include <quickjs/quickjs-libc.h>
#include <signal.h>
#include <sys/prctl.h>

static const char BOOTSTRAP[] = "import * as os from 'os'; import * as std from 'std';"
                                "Object.assign(globalThis, { os, std });"
                                "std.out.puts('{\"protocol\":1,\"image\":\"" IMAGE_HASH "\"}\\n'); std.out.flush();"
                                "const source = std.in.getline();"
                                "if (source !== null) std.evalScript(JSON.parse(source));";

char *bytes_of(JSContext *js, JSValueConst value, size_t *size) {
  size_t length, used = 0;
  const unsigned char *utf8 = (const unsigned char *)JS_ToCStringLen(js, &length, value);
  char *bytes = utf8 ? malloc(length + 1) : NULL;
  if (!bytes) abort();
  for (size_t at = 0; at < length; at++) {
    unsigned char lead = utf8[at];
    bytes[used++] = lead < 0x80 ? lead : lead << 6 | (utf8[++at] & 0x3f);
  }
  bytes[used] = 0;
  if (size) *size = used;
  JS_FreeCString(js, (const char *)utf8);
  return bytes;
}

JSValue outcome(JSContext *js, long result) { return NUMBER(result < 0 ? -errno : result); }

JSValue tuple_of(JSContext *js, JSValue *values, size_t count) {
  JSValue tuple = JS_NewArray(js);
  for (size_t index = 0; index < count; index++) JS_SetPropertyUint32(js, tuple, index, values[index]);
  return tuple;
}

int main(void) {
  // Payloads look for this name, and refuse to start anywhere else.
  prctl(PR_SET_NAME, "site-init");
  signal(SIGPIPE, SIG_IGN);
  // `prlimit` needs the caller's group to equal all three of its target's. With two that differ, no command can
  // starve init of descriptors, or have the kernel kill it for its CPU time.
  if (setresgid(0, 0, 1) < 0) return 1;
  JSRuntime *runtime = JS_NewRuntime();
  js_std_init_handlers(runtime);
  JSContext *js = JS_NewContext(runtime);
  js_init_module_std(js, "std");
  js_init_module_os(js, "os");

  JSValue sys = JS_NewObject(js);
  JS_SetPropertyStr(js, sys, "writableLayer", NUMBER(WRITABLE_LAYER_FD));
  JS_SetPropertyStr(js, sys, "image", NUMBER(IMAGE_FD));
  JS_SetPropertyStr(js, sys, "parts", NUMBER(PARTS_FD));
  JS_SetPropertyStr(js, sys, "overheard", TUPLE(NUMBER(TCP_ATTEMPTS_FD), NUMBER(DATAGRAMS_FD)));
  JS_SetPropertyStr(js, sys, "figures", TUPLE(NUMBER(LOAD_FD), NUMBER(MEMORY_FD), NUMBER(PROCESSOR_FD)));
  export_files(js, sys);
  export_processes(js, sys);
  export_routing(js, sys);
  export_sockets(js, sys);
  export_stall_watch(js, sys);
  JS_SetPropertyStr(js, JS_GetGlobalObject(js), "sys", sys);
  JSValue native = JS_NewObject(js);
  export_common(js, native);
  JS_SetPropertyStr(js, JS_GetGlobalObject(js), "native", native);

  JSValue started = js_std_await(js, JS_Eval(js, BOOTSTRAP, sizeof BOOTSTRAP - 1, "init", JS_EVAL_TYPE_MODULE));
  if (JS_IsException(started)) js_std_dump_error(js);
  else js_std_loop(js);
  return 1;
}
