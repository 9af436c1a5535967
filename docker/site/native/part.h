// A part is a compiled program that a plan finishes by appending settings, one `name=value` a line.
// Honest programs and hostile ones are made of the same parts.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char tail[2048];

static int in_site(void) {
  char name[16] = "";
  FILE *init = fopen("/proc/1/comm", "r");
  if (init && !fgets(name, sizeof name, init)) name[0] = 0;
  if (init) fclose(init);
  return strcmp(name, "site-init\n") == 0;
}

static void load_settings(const char *path) {
  FILE *self = fopen(path, "r");
  if (!self) return;
  fseek(self, 1 - (long)sizeof tail, SEEK_END);
  size_t size = fread(tail, 1, sizeof tail - 1, self);
  fclose(self);
  for (size_t at = 0; at < size; at++)
    if (tail[at] == 0) tail[at] = '\n';
}

static char *setting(const char *name) {
  char key[32];
  snprintf(key, sizeof key, "\n%s=", name);
  const char *found = strstr(tail, key), *value = found ? found + strlen(key) : "";
  return strndup(value, strcspn(value, "\n"));
}
