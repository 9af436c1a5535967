// Listening sockets, by sock_diag(7). To print /proc/net/tcp, the kernel walks the whole machine's connections.
#include "init-ports.h"
#include <arpa/inet.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/tcp.h>

/** False if the kernel would not say. */
static int add_listeners(JSContext *js, JSValue list, int fd, int family) {
  struct {
    struct nlmsghdr header;
    struct inet_diag_req_v2 body;
  } request = {
      {sizeof request, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST | NLM_F_DUMP, 0, 0},
      {.sdiag_family = family, .sdiag_protocol = IPPROTO_TCP, .idiag_states = 1 << TCP_LISTEN},
  };
  if (send(fd, &request, sizeof request, 0) < 0) return 0;
  for (;;) {
    struct nlmsghdr reply[512];
    struct sockaddr_nl sender = {0};
    int size = recvfrom(fd, reply, sizeof reply, MSG_DONTWAIT, (struct sockaddr *)&sender, &(socklen_t){sizeof sender});
    if (size <= 0 || sender.nl_pid != 0) return 0;
    for (struct nlmsghdr *part = reply; NLMSG_OK(part, size); part = NLMSG_NEXT(part, size)) {
      if (part->nlmsg_type == NLMSG_DONE) return *(int *)NLMSG_DATA(part) == 0;
      if (part->nlmsg_type != SOCK_DIAG_BY_FAMILY) return 0;
      struct inet_diag_msg *found = NLMSG_DATA(part);
      JSValue pair = TUPLE(NUMBER(found->idiag_inode), NUMBER(ntohs(found->id.idiag_sport)));
      JS_SetPropertyUint32(js, list, int_of(js, JS_GetPropertyStr(js, list, "length")), pair);
    }
  }
}

NATIVE(listeners) {
  int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
  if (fd < 0) return JS_NULL;
  JSValue list = JS_NewArray(js);
  int known = add_listeners(js, list, fd, AF_INET) && add_listeners(js, list, fd, AF_INET6);
  close(fd);
  if (!known) JS_FreeValue(js, list);
  return known ? list : JS_NULL;
}

void export_ports(JSContext *js, JSValue exports) { EXPORT(listeners, 0); }
