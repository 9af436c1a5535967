#include "netlink.h"
#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

static struct {
  struct nlmsghdr header;
  char body[512];
} request;

static void *append(const void *data, size_t size) {
  void *at = (char *)&request + request.header.nlmsg_len;
  memcpy(at, data, size);
  request.header.nlmsg_len += NLMSG_ALIGN(size);
  return at;
}

void begin(int type, int flags, const void *body, size_t size) {
  memset(&request, 0, sizeof request);
  request.header = (struct nlmsghdr){NLMSG_HDRLEN, type, NLM_F_REQUEST | NLM_F_ACK | flags, 0, 0};
  append(body, size);
}

struct rtattr *attribute(int type, const void *data, size_t size) {
  struct rtattr *added = append(&(struct rtattr){RTA_LENGTH(size), type}, sizeof *added);
  append(data, size);
  return added;
}

void address_attribute(int type, const char *address) {
  attribute(type, &(in_addr_t){inet_addr(address)}, sizeof(in_addr_t));
}

void enclose(struct rtattr *outer) { outer->rta_len = (char *)&request + request.header.nlmsg_len - (char *)outer; }

int send_request(void) {
  int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE);
  if (fd < 0) return -1;
  int was_answered = send(fd, &request, request.header.nlmsg_len, 0) >= 0 && recv(fd, &request, sizeof request, 0) >= 0;
  int error = was_answered ? -((struct nlmsgerr *)NLMSG_DATA(&request.header))->error : errno;
  close(fd);
  errno = error;
  return error ? -1 : 0;
}
