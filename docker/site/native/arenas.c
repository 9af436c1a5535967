#include "arenas.h"
#include "shared/launch.h"
#include <string.h>

#define MAX_HOSTS 6

Arena arenas[1 + MAX_HOSTS];
int arena_count;

void list_arenas(void) {
  arenas[arena_count++] = (Arena){.letter = 'O', .name = "outside", .address = setting("gateway")};
  char *hosts = strdup(setting("hosts"));
  for (char *host, letter = 'H'; arena_count <= MAX_HOSTS && (host = strsep(&hosts, ",")); letter++) {
    const char *name = strsep(&host, ":");
    arenas[arena_count++] = (Arena){.letter = letter, .name = name, .address = host};
  }
}
