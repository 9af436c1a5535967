// A site's network: one cable between its two arenas. Neither has any other device, or a default route.
#include "launcher.h"
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <net/if.h>
#include <linux/rtnetlink.h>
#include <linux/veth.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEVICE "eth0"
#define LINK_PREFIX_BITS 24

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

static void begin(int type, int flags, const void *body, size_t size) {
  memset(&request, 0, sizeof request);
  request.header = (struct nlmsghdr){NLMSG_HDRLEN, type, NLM_F_REQUEST | NLM_F_ACK | flags, 0, 0};
  append(body, size);
}

static struct rtattr *attribute(int type, const void *data, size_t size) {
  struct rtattr *added = append(&(struct rtattr){RTA_LENGTH(size), type}, sizeof *added);
  append(data, size);
  return added;
}

/** Makes an attribute hold all that was added after it. */
static void enclose(struct rtattr *outer) {
  outer->rta_len = (char *)&request + request.header.nlmsg_len - (char *)outer;
}

static void submit(const char *what) {
  int fd = must(socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE), what);
  must(send(fd, &request, request.header.nlmsg_len, 0), what);
  must(recv(fd, &request, sizeof request, 0), what);
  int error = ((struct nlmsgerr *)NLMSG_DATA(&request.header))->error;
  errno = -error;
  must(error, what);
  close(fd);
}

static void place_end(pid_t arena) {
  attribute(IFLA_IFNAME, DEVICE, sizeof DEVICE);
  attribute(IFLA_NET_NS_PID, &arena, sizeof arena);
  // By default there is a queue for each processor.
  attribute(IFLA_NUM_TX_QUEUES, &(int){1}, sizeof(int));
  attribute(IFLA_NUM_RX_QUEUES, &(int){1}, sizeof(int));
}

void join_arenas(pid_t host, pid_t outside) {
  struct ifinfomsg link = {0};
  begin(RTM_NEWLINK, NLM_F_CREATE, &link, sizeof link);
  place_end(host);
  struct rtattr *info = attribute(IFLA_LINKINFO, "", 0);
  attribute(IFLA_INFO_KIND, "veth", 4);
  struct rtattr *data = attribute(IFLA_INFO_DATA, "", 0);
  struct rtattr *peer = attribute(VETH_INFO_PEER, &link, sizeof link);
  place_end(outside);
  enclose(peer);
  enclose(data);
  enclose(info);
  submit("make a veth pair");
}

static int bring_up(const char *device) {
  struct ifinfomsg link = {.ifi_index = if_nametoindex(device), .ifi_flags = IFF_UP, .ifi_change = IFF_UP};
  begin(RTM_NEWLINK, 0, &link, sizeof link);
  submit(device);
  return link.ifi_index;
}

static void address_attribute(int type, const char *address) {
  attribute(type, &(in_addr_t){inet_addr(address)}, sizeof(in_addr_t));
}

void configure_network(bool is_host) {
  const char *no_ipv6 = "/proc/sys/net/ipv6/conf/" DEVICE "/disable_ipv6";
  if (access(no_ipv6, F_OK) == 0) put(no_ipv6, "1");
  int loopback = bring_up("lo"), cable = bring_up(DEVICE);
  struct ifaddrmsg own = {.ifa_family = AF_INET, .ifa_prefixlen = LINK_PREFIX_BITS, .ifa_index = cable};
  begin(RTM_NEWADDR, NLM_F_CREATE, &own, sizeof own);
  address_attribute(IFA_LOCAL, setting(is_host ? "address" : "gateway"));
  submit("set the address");

  // The host sends each range to the outside, which takes every address in it for its own.
  char *ranges = strdup(setting("ranges"));
  for (char *range; (range = strsep(&ranges, ","));) {
    const char *first = strsep(&range, "/");
    struct rtmsg route = {
        .rtm_family = AF_INET,
        .rtm_dst_len = atoi(range),
        .rtm_protocol = RTPROT_STATIC,
        .rtm_table = is_host ? RT_TABLE_MAIN : RT_TABLE_LOCAL,
        .rtm_scope = is_host ? RT_SCOPE_UNIVERSE : RT_SCOPE_HOST,
        .rtm_type = is_host ? RTN_UNICAST : RTN_LOCAL,
    };
    begin(RTM_NEWROUTE, NLM_F_CREATE, &route, sizeof route);
    address_attribute(RTA_DST, first);
    attribute(RTA_OIF, is_host ? &cable : &loopback, sizeof(int));
    if (is_host) {
      address_attribute(RTA_GATEWAY, setting("gateway"));
      // A delayed acknowledgement would hold up every SSH login for 40 ms.
      struct rtattr *metrics = attribute(RTA_METRICS, "", 0);
      attribute(RTAX_QUICKACK, &(int){1}, sizeof(int));
      enclose(metrics);
    }
    submit("add a route");
  }
}

/**
 * A socket that gets a copy of the start of each datagram, or of each request for a connection, whatever its port.
 * Only the outside listens: the host's init gets /dev/null, so that no raw socket is anywhere near a command.
 */
int overhear(bool is_host, int protocol) {
  if (is_host) return must(open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null");
  enum { FLAGS_OFFSET = 13, SYN = 0x02, ACK = 0x10, KEPT_BYTES = 64 };
  struct sock_filter only_syn[] = {
      BPF_STMT(BPF_LDX | BPF_B | BPF_MSH, 0),          BPF_STMT(BPF_LD | BPF_B | BPF_IND, FLAGS_OFFSET),
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, SYN | ACK),  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYN, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, 0),                    BPF_STMT(BPF_RET | BPF_K, KEPT_BYTES),
  };
  size_t length = sizeof only_syn / sizeof *only_syn;
  // The last instruction alone takes every packet.
  struct sock_fprog filter = protocol == IPPROTO_TCP ? (struct sock_fprog){length, only_syn}
                                                     : (struct sock_fprog){1, only_syn + length - 1};
  int fd = must(socket(AF_INET, SOCK_RAW | SOCK_NONBLOCK | SOCK_CLOEXEC, protocol), "overhear");
  must(setsockopt(fd, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter), "overhear");
  return fd;
}
