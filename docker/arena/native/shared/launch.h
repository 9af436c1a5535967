// What both launchers are written in. Any failure ends one with a message, before an arena has run anything.
#pragma once
#include <sys/types.h>

#define EACH(item, ...) for (const char **item = (const char *[]){__VA_ARGS__, NULL}; *item; item++)

/** Takes the settings, joins a cgroup for each descriptor after the third, and closes those descriptors. */
void begin_launch(int count, char **values);
/** The value of the argument `name=value`. */
const char *setting(const char *name);
long must(long result, const char *what);
/** Formats into memory that is never freed. */
char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));
void put(const char *path, const char *content);
/** Like fork. */
pid_t clone_into(int namespaces);
int exit_code_of(pid_t pid);
