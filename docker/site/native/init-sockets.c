// Pipes and sockets. Init's own ends never block.
#include "init-sockets.h"
#include "control-socket.h"
#include "inherited.h"
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <stddef.h>
#include <sys/socket.h>
#include <sys/un.h>

#define FLAGS (SOCK_NONBLOCK | SOCK_CLOEXEC)
#define BACKLOG 128
#define MAX_WATCHED 1024

static JSValue opened(JSContext *js, int fd, int result) {
  JSValue value = outcome(js, result < 0 ? result : fd);
  if (result < 0) close(fd);
  return value;
}

static struct sockaddr_in internet(JSContext *js, JSValueConst address, int port) {
  FREED char *text = bytes_of(js, address, NULL);
  return (struct sockaddr_in){AF_INET, htons(port), {inet_addr(text)}, {0}};
}

static struct sockaddr_un local(JSContext *js, JSValueConst value) {
  FREED char *path = bytes_of(js, value, NULL);
  struct sockaddr_un address = {AF_UNIX, {0}};
  strncpy(address.sun_path, path, sizeof address.sun_path - 1);
  return address;
}

/** The end that init keeps is 0 to read, or 1 to write. */
NATIVE(makePipe) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) < 0) return JS_NULL;
  fcntl(ends[int_of(js, arg[0]) & 1], F_SETFL, O_NONBLOCK);
  return TUPLE(NUMBER(ends[0]), NUMBER(ends[1]));
}

NATIVE(listenOnPort) {
  struct sockaddr_in any = {AF_INET, htons(int_of(js, arg[0])), {INADDR_ANY}, {0}};
  int fd = socket(AF_INET, SOCK_STREAM | FLAGS, 0);
  return opened(js, fd, bind(fd, (struct sockaddr *)&any, sizeof any) ?: listen(fd, BACKLOG));
}

NATIVE(listenForControl) {
  struct sockaddr_un address = {AF_UNIX, "\0" CONTROL_SOCKET};
  int fd = socket(AF_UNIX, SOCK_STREAM | FLAGS, 0);
  socklen_t size = offsetof(struct sockaddr_un, sun_path) + sizeof CONTROL_SOCKET;
  return opened(js, fd, bind(fd, (struct sockaddr *)&address, size) ?: listen(fd, BACKLOG));
}

NATIVE(listenForLog) {
  struct sockaddr_un address = local(js, arg[0]);
  int fd = socket(AF_UNIX, SOCK_DGRAM | FLAGS, 0);
  setsockopt(fd, SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int));
  return opened(js, fd, bind(fd, (struct sockaddr *)&address, sizeof address));
}

static JSValue address_of(JSContext *js, struct sockaddr_in end) {
  return TEXT(end.sin_family == AF_INET ? inet_ntoa(end.sin_addr) : "");
}

NATIVE(acceptFrom) {
  struct sockaddr_in own = {0}, other = {0};
  int fd = accept4(int_of(js, arg[0]), (struct sockaddr *)&other, &(socklen_t){sizeof other}, FLAGS);
  if (fd < 0) return JS_NULL;
  struct ucred peer = {0, -1, -1};
  getsockname(fd, (struct sockaddr *)&own, &(socklen_t){sizeof own});
  getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
  return TUPLE(NUMBER(fd), address_of(js, own), NUMBER(peer.uid), address_of(js, other));
}

NATIVE(connectTo) {
  struct sockaddr_in from = internet(js, arg[0], 0), to = internet(js, arg[1], int_of(js, arg[2]));
  int fd = socket(AF_INET, SOCK_STREAM | FLAGS, 0);
  int result = bind(fd, (struct sockaddr *)&from, sizeof from) ?: connect(fd, (struct sockaddr *)&to, sizeof to);
  return opened(js, fd, result < 0 && errno == EINPROGRESS ? 0 : result);
}

/** Replaces the list of the ports that the kernel gives to no caller. */
NATIVE(reservePorts) {
  size_t size;
  FREED char *list = bytes_of(js, arg[0], &size);
  return outcome(js, pwrite(RESERVED_PORTS_FD, list, size, 0));
}

NATIVE(transmit) {
  size_t size;
  FREED char *bytes = bytes_of(js, arg[1], &size);
  return outcome(js, write(int_of(js, arg[0]), bytes, size));
}

/** There is room for the sender's ids alone, so any descriptor that it passes is dropped. */
NATIVE(receiveLog) {
  char bytes[4096], control[CMSG_SPACE(sizeof(struct ucred))];
  struct msghdr message = {
      .msg_iov = &(struct iovec){bytes, sizeof bytes}, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  ssize_t size = recvmsg(int_of(js, arg[0]), &message, 0);
  if (size < 0) return JS_NULL;
  struct cmsghdr *sender = CMSG_FIRSTHDR(&message);
  return TUPLE(string_of(js, bytes, size), NUMBER(sender ? ((struct ucred *)CMSG_DATA(sender))->pid : 0));
}

NATIVE(sendLog) {
  struct sockaddr_un address = local(js, arg[0]);
  size_t size;
  FREED char *bytes = bytes_of(js, arg[1], &size);
  CLOSED int fd = socket(AF_UNIX, SOCK_DGRAM | FLAGS, 0);
  return outcome(js, sendto(fd, bytes, size, 0, (struct sockaddr *)&address, sizeof address));
}

/** Those of the descriptors that have something to read. */
NATIVE(readable) {
  struct pollfd watched[MAX_WATCHED];
  int length = int_of(js, JS_GetPropertyStr(js, arg[0], "length")) % MAX_WATCHED;
  for (int index = 0; index < length; index++)
    watched[index] = (struct pollfd){int_of(js, JS_GetPropertyUint32(js, arg[0], index)), POLLIN, 0};
  poll(watched, length, 0);
  JSValue ready = JS_NewArray(js);
  for (int index = 0, found = 0; index < length; index++)
    if (watched[index].revents) JS_SetPropertyUint32(js, ready, found++, NUMBER(watched[index].fd));
  return ready;
}

void export_sockets(JSContext *js, JSValue exports) {
  EXPORT(makePipe, 1);
  EXPORT(listenOnPort, 1);
  EXPORT(listenForControl, 0);
  EXPORT(listenForLog, 1);
  EXPORT(acceptFrom, 1);
  EXPORT(connectTo, 3);
  EXPORT(reservePorts, 1);
  EXPORT(transmit, 2);
  EXPORT(receiveLog, 1);
  EXPORT(sendLog, 2);
  EXPORT(readable, 1);
}
