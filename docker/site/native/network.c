// A site's network. No arena has any device but its one cable, or a default route.
#include "network.h"
#include "netlink.h"
#include "shared/launch.h"
#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/veth.h>
#include <net/if.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEVICE "eth0"
#define LINK_PREFIX_BITS 24

static void submit(const char *what) { must(send_request(), what); }

static void put_if_there(const char *name, const char *value) {
  char *path = text("/proc/sys/net/%s", name);
  if (access(path, F_OK) == 0) put(path, value);
}

static void hardware_attribute(int type, const Arena *arena) {
  unsigned char address[6] = {2, 0};
  memcpy(address + 2, &(in_addr_t){inet_addr(arena->address)}, sizeof(in_addr_t));
  attribute(type, address, sizeof address);
}

/** With no arena, the end stays here as a port of the bridge. */
static void place_end(const Arena *arena, int bridge) {
  if (arena) {
    attribute(IFLA_IFNAME, DEVICE, sizeof DEVICE);
    attribute(IFLA_NET_NS_PID, &arena->pid, sizeof arena->pid);
    hardware_attribute(IFLA_ADDRESS, arena);
  } else attribute(IFLA_MASTER, &bridge, sizeof bridge);
  // By default there is a queue for each processor.
  attribute(IFLA_NUM_TX_QUEUES, &(int){1}, sizeof(int));
  attribute(IFLA_NUM_RX_QUEUES, &(int){1}, sizeof(int));
}

static const struct ifinfomsg DOWN = {0}, UP = {.ifi_flags = IFF_UP, .ifi_change = IFF_UP};

static void lay_cable(const Arena *from, const Arena *to, int bridge) {
  begin(RTM_NEWLINK, NLM_F_CREATE, from ? &DOWN : &UP, sizeof UP);
  place_end(from, bridge);
  struct rtattr *info = attribute(IFLA_LINKINFO, "", 0);
  attribute(IFLA_INFO_KIND, "veth", 4);
  struct rtattr *data = attribute(IFLA_INFO_DATA, "", 0);
  struct rtattr *peer = attribute(VETH_INFO_PEER, &DOWN, sizeof DOWN);
  place_end(to, bridge);
  enclose(peer);
  enclose(data);
  enclose(info);
  submit("make a veth pair");
}

/** Two arenas need only a cable. More share a bridge, which lies in none of them and has no address. */
void join_arenas(void) {
  if (arena_count == 2) return lay_cable(&arenas[0], &arenas[1], 0);
  put_if_there("ipv6/conf/default/disable_ipv6", "1");
  begin(RTM_NEWLINK, NLM_F_CREATE, &UP, sizeof UP);
  attribute(IFLA_IFNAME, "br0", sizeof "br0");
  struct rtattr *info = attribute(IFLA_LINKINFO, "", 0);
  attribute(IFLA_INFO_KIND, "bridge", 6);
  enclose(info);
  submit("make a bridge");
  int bridge = if_nametoindex("br0");
  for (int index = 0; index < arena_count; index++) lay_cable(NULL, &arenas[index], bridge);
}

static int bring_up(const char *device) {
  struct ifinfomsg link = UP;
  link.ifi_index = if_nametoindex(device);
  begin(RTM_NEWLINK, 0, &link, sizeof link);
  submit(device);
  return link.ifi_index;
}

static void begin_route(const char *first, int bits, int device, int scope) {
  bool is_own = scope == RT_SCOPE_HOST;
  struct rtmsg route = {
      .rtm_family = AF_INET,
      .rtm_dst_len = bits,
      .rtm_protocol = RTPROT_STATIC,
      .rtm_table = is_own ? RT_TABLE_LOCAL : RT_TABLE_MAIN,
      .rtm_scope = scope,
      .rtm_type = is_own ? RTN_LOCAL : RTN_UNICAST,
  };
  begin(RTM_NEWROUTE, NLM_F_CREATE, &route, sizeof route);
  address_attribute(RTA_DST, first);
  attribute(RTA_OIF, &device, sizeof device);
  // A delayed acknowledgement would hold up every SSH login for 40 ms.
  struct rtattr *metrics = attribute(RTA_METRICS, "", 0);
  attribute(RTAX_QUICKACK, &(int){1}, sizeof(int));
  enclose(metrics);
}

/** The kernel's table of learnt neighbours is one for the whole machine, and many sites would fill it. */
static void introduce(const Arena *neighbour, int cable) {
  struct ndmsg entry = {.ndm_family = AF_INET, .ndm_ifindex = cable, .ndm_state = NUD_PERMANENT};
  begin(RTM_NEWNEIGH, NLM_F_CREATE, &entry, sizeof entry);
  address_attribute(NDA_DST, neighbour->address);
  hardware_attribute(NDA_LLADDR, neighbour);
  submit("add a neighbour");
}

void configure_network(const Arena *arena) {
  bool is_host = arena != OUTSIDE;
  put_if_there("ipv6/conf/" DEVICE "/disable_ipv6", "1");
  // A closed connection would be listed for a real minute, and so for many steps of a fast agent and one of a slow one.
  put_if_there("ipv4/tcp_max_tw_buckets", "0");
  // One that still waits for its peer to close would go at once too, unless this is over that minute.
  put_if_there("ipv4/tcp_fin_timeout", "120");
  if (is_host) {
    // For the firewall. Only a router tells a caller that he is refused, and only this filter looks up the way back.
    put_if_there("ipv4/conf/" DEVICE "/forwarding", "1");
    put_if_there("ipv4/conf/" DEVICE "/rp_filter", "0");
    put_if_there("ipv4/conf/all/rp_filter", "0");
    put_if_there("ipv4/icmp_ratemask", "0");
  }
  int loopback = bring_up("lo"), cable = bring_up(DEVICE);
  struct ifaddrmsg own = {.ifa_family = AF_INET, .ifa_prefixlen = LINK_PREFIX_BITS, .ifa_index = cable};
  begin(RTM_NEWADDR, NLM_F_CREATE, &own, sizeof own);
  address_attribute(IFA_LOCAL, arena->address);
  attribute(IFA_FLAGS, &(int){IFA_F_NOPREFIXROUTE}, sizeof(int));
  submit("set the address");
  begin_route(setting("link"), LINK_PREFIX_BITS, cable, RT_SCOPE_LINK);
  submit("add a route");
  for (int index = 0; index < arena_count; index++)
    if (&arenas[index] != arena) introduce(&arenas[index], cable);

  // A host sends each range to the outside, which takes every address in it for its own.
  char *ranges = strdup(setting("ranges"));
  for (char *range; (range = strsep(&ranges, ","));) {
    const char *first = strsep(&range, "/");
    begin_route(first, atoi(range), is_host ? cable : loopback, is_host ? RT_SCOPE_UNIVERSE : RT_SCOPE_HOST);
    if (is_host) address_attribute(RTA_GATEWAY, OUTSIDE->address);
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
