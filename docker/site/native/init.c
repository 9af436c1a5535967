// PID 1 of each arena of a site: QuickJS with more system calls, as the global `sys`
// (packages/sandbox/init/site/sys.d.ts). It greets its owner, then runs the program that the owner sends, so a new
// release rarely needs a new image.
#include "inherited.h"
#include "init-files.h"
#include "init-processes.h"
#include "init-routing.h"
#include "init-sockets.h"
#include "init-stall.h"
#include "shared/interpreter.h"
#include <signal.h>
#include <sys/prctl.h>

static const char BOOTSTRAP[] = "import * as os from 'os'; import * as std from 'std';"
                                "Object.assign(globalThis, { os, std });"
                                "std.out.puts('{\"protocol\":1,\"image\":\"" IMAGE_HASH "\"}\\n'); std.out.flush();"
                                "const source = std.in.getline();"
                                "if (source !== null) std.evalScript(JSON.parse(source));";

int main(void) {
  // Payloads look for this name, and refuse to start anywhere else.
  prctl(PR_SET_NAME, "site-init");
  signal(SIGPIPE, SIG_IGN);
  // `prlimit` needs the caller's group to equal all three of its target's. With two that differ, no command can
  // starve init of descriptors, or have the kernel kill it for its CPU time.
  if (setresgid(0, 0, 1) < 0) return 1;

  JSValue native;
  JSContext *js = new_interpreter(&native);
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
  return run_module(js, BOOTSTRAP, sizeof BOOTSTRAP - 1, "init");
}
