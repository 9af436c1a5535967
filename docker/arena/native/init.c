// PID 1 of an arena: QuickJS, with what is slow in JavaScript added to `native`. It runs the module that it is given.
#include "init-ports.h"
#include "init-processes.h"
#include "shared/interpreter.h"
#include <quickjs/quickjs-libc.h>

int main(int count, char **arguments) {
  JSValue native;
  JSContext *js = new_interpreter(&native);
  export_processes(js, native);
  export_ports(js, native);

  size_t size;
  const char *source = count == 2 ? (const char *)js_load_file(js, &size, arguments[1]) : NULL;
  if (!source) {
    fprintf(stderr, "%s: %s\n", count == 2 ? arguments[1] : "init", strerror(count == 2 ? errno : EINVAL));
    return 1;
  }
  return run_module(js, source, size, arguments[1]);
}
