// The launcher's parts. Any failure ends it with a message, before an arena has run anything.
#include "common.h"
#include <stdbool.h>
#include <sys/types.h>

/** The value of the argument `name=value`. */
const char *setting(const char *name);
long must(long result, const char *what);
void put(const char *path, const char *text);
/** Formats into memory that is never freed. */
char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

void join_arenas(pid_t host, pid_t outside);
void configure_network(bool is_host);
int overhear(bool is_host, int protocol);

/** Runs as the first process of new namespaces, and becomes that arena's init. */
_Noreturn void become_arena(bool is_host, int input, int output);
