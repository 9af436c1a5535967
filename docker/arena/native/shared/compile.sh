# shellcheck shell=sh
# For a recipe's finish.sh, in its native/ folder.
compile() { gcc -O2 -s -D_GNU_SOURCE -Wall -Wextra -Wmissing-prototypes -Werror -Wno-unused-parameter "$@"; }
compile_launcher() { compile -static "$@" launcher.c shared/confine.c shared/launch.c; }
compile_init() {
  compile -static "$@" init*.c shared/interpreter.c shared/status.c shared/values.c /usr/lib/*/quickjs/libquickjs.a \
    -lm -Wl,--no-warnings
}
