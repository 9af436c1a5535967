// The one form in which init changes the network: a routing rule. The firewall is made of these.
#include "init-routing.h"
#include "netlink.h"
#include <linux/fib_rules.h>
#include <sys/socket.h>

static int number_at(JSContext *js, JSValueConst rule, const char *name) { return int_of(js, JS_GetPropertyStr(js, rule, name)); }

/** Empty where the rule has none. The caller frees it. */
static char *text_at(JSContext *js, JSValueConst rule, const char *name) {
  JSValue value = JS_GetPropertyStr(js, rule, name);
  char *text = JS_IsString(value) ? bytes_of(js, value, NULL) : strdup("");
  JS_FreeValue(js, value);
  return text;
}

static void port_attribute(int type, int first, int last) {
  if (first) attribute(type, &(struct fib_rule_port_range){first, last}, sizeof(struct fib_rule_port_range));
}

NATIVE(addRoutingRule) {
#define FIELD(name) number_at(js, arg[0], #name)
  int action = FIELD(action), target = FIELD(target), protocol = FIELD(protocol);
  struct fib_rule_hdr header = {.family = AF_INET, .action = action, .src_len = FIELD(fromBits), .dst_len = FIELD(toBits),
                                .table = action == FR_ACT_TO_TBL ? RT_TABLE_LOCAL : 0};
  FREED char *from = text_at(js, arg[0], "from");
  FREED char *to = text_at(js, arg[0], "to");
  FREED char *device = text_at(js, arg[0], "device");
  begin(RTM_NEWRULE, NLM_F_CREATE, &header, sizeof header);
  attribute(FRA_PRIORITY, &(int){FIELD(priority)}, sizeof(int));
  if (action == FR_ACT_GOTO) attribute(FRA_GOTO, &target, sizeof target);
  if (header.src_len) address_attribute(FRA_SRC, from);
  if (header.dst_len) address_attribute(FRA_DST, to);
  if (*device) attribute(FRA_IIFNAME, device, strnlen(device, 15) + 1);
  if (protocol) attribute(FRA_IP_PROTO, &(unsigned char){protocol}, 1);
  port_attribute(FRA_SPORT_RANGE, FIELD(firstFromPort), FIELD(lastFromPort));
  port_attribute(FRA_DPORT_RANGE, FIELD(firstToPort), FIELD(lastToPort));
  return outcome(js, send_request());
}

NATIVE(removeRoutingRule) {
  begin(RTM_DELRULE, 0, &(struct fib_rule_hdr){.family = AF_INET}, sizeof(struct fib_rule_hdr));
  attribute(FRA_PRIORITY, &(int){int_of(js, arg[0])}, sizeof(int));
  return outcome(js, send_request());
}

void export_routing(JSContext *js, JSValue exports) {
  EXPORT(addRoutingRule, 1);
  EXPORT(removeRoutingRule, 1);
}
