// `systemctl`, `journalctl` and `iptables`: hands the arguments to init, which does the work, and prints its answer.
#include "control-socket.h"
#include <errno.h>
#include <error.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/** `iptables-restore` gets its file's text, or its input, as one more argument. */
static char *rules_in(const char *path) {
  FILE *file = path ? fopen(path, "r") : stdin;
  char *text = NULL;
  if (!file) error(1, errno, "Can't open %s", path);
  return getdelim(&text, &(size_t){0}, 0, file) < 0 ? "" : text;
}

int main(int count, char **arguments) {
  if (strcmp(program_invocation_short_name, "iptables-restore") == 0) {
    char *path = count > 1 && *arguments[count - 1] != '-' ? arguments[--count] : NULL;
    arguments[count++] = rules_in(path);
  }
  struct sockaddr_un address = {AF_UNIX, "\0" CONTROL_SOCKET};
  int fd = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connect(fd, (struct sockaddr *)&address, offsetof(struct sockaddr_un, sun_path) + sizeof CONTROL_SOCKET) < 0) {
    perror("Failed to connect to the service manager");
    return 1;
  }
  arguments[0] = program_invocation_short_name;
  for (int index = 0; index < count; index++) dprintf(fd, "%s%c", arguments[index], 0);
  shutdown(fd, SHUT_WR);

  // The answer is the exit code in one byte, the errors, a NUL and the output.
  FILE *answer = fdopen(fd, "r"), *to = stderr;
  setvbuf(stderr, NULL, _IOLBF, 0);
  int code = getc(answer);
  for (int byte; (byte = getc(answer)) != EOF;) {
    if (byte == 0 && to == stderr) to = stdout;
    else putc(byte, to);
  }
  if (code == EOF) fputs("The service manager gave no answer.\n", stderr);
  return code == EOF ? 1 : code;
}
