// The host's firewall. Root can only ask for rules, and so has no way to the kernel's packet filter.
import { ACTIONS, ADMIT, routingRulesOf } from "./routing.js";
import { emptyTable, lacks, type Table } from "./rules.js";

const MAX_ROUTING_RULES = 8000;
/** The kernel's own rule, which finds the host's addresses, and one that steps over the rest while they change. */
const [OWN_ADDRESSES, BYPASS] = [0, 1];

function must(result: number): void {
  if (result < 0) throw new Error(`The kernel refused a routing rule: ${std.strerror(-result)}`);
}

const stopsAnything = ({ INPUT, OUTPUT }: Table): boolean =>
  [INPUT, OUTPUT].some(
    ({ policy, rules }) => policy === "DROP" || rules.some(({ target }) => target !== "ACCEPT"),
  );

class Firewall {
  table = emptyTable();
  private guarded: string[] | undefined;
  private isLifted = false;
  /** The priorities of the routing rules in force. */
  private applied: number[] | undefined;

  load(table: Table): void {
    const rules = stopsAnything(table) && !this.isLifted ? routingRulesOf(table, this.guarded) : [];
    // The limit is on what was asked for, so that narrowing cannot fail.
    if (rules.length > MAX_ROUTING_RULES && routingRulesOf(table).length > MAX_ROUTING_RULES)
      throw lacks("room for so many addresses and ports");
    if (rules.length > 0 || this.applied) this.apply(rules);
    this.table = table;
  }

  narrow(guarded: string[]): null {
    this.guarded = guarded;
    this.load(this.table);
    return null;
  }

  lift(): boolean {
    this.isLifted = true;
    this.load(this.table);
    return stopsAnything(this.table);
  }

  private apply(rules: RoutingRule[]): void {
    if (!this.applied) {
      must(sys.addRoutingRule({ priority: ADMIT, action: ACTIONS.findOwnAddress }));
      must(sys.removeRoutingRule(OWN_ADDRESSES));
    }
    must(sys.addRoutingRule({ priority: BYPASS, action: ACTIONS.goTo, target: ADMIT }));
    for (const priority of this.applied ?? []) must(sys.removeRoutingRule(priority));
    this.applied = rules.map(({ priority }) => priority);
    for (const rule of rules) must(sys.addRoutingRule(rule));
    must(sys.removeRoutingRule(BYPASS));
  }
}

export const firewall = new Firewall();
