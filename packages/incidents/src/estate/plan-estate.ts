// Plans an incident on several machines.
import {
  type Alert,
  alertText,
  discountAlert,
  drawAlert,
  falseAlarm,
  plantDecoy,
  stepsToCause,
} from "../alerts/alert.js";
import { addSenders } from "../alerts/senders.js";
import { writeBriefing } from "../briefing.js";
import { compose } from "../compose.js";
import { intrude } from "../intrude.js";
import type { Intrusion } from "../intrusion.js";
import { installServices } from "../life/install.js";
import { foundOrganisation } from "../life/organisation.js";
import type { Machine } from "../model/machine.js";
import type { Hop, IncidentPlan, MachinePlan, Target } from "../plan.js";
import { searchOf } from "../reference/search.js";
import { live, type Premise, type Story, summaryOf } from "../story.js";
import type { Technique } from "../technique.js";
import { insideRelay } from "../techniques/concealment/inside-relay.js";
import { estateKey } from "./findings.js";
import { Losses } from "./losses.js";
import { type Crossing, drawLayout, type Layout } from "./path.js";
import { on, stepOn } from "./remote.js";
import { planSpread } from "./spread.js";
import { admitResponder } from "./ties/calls.js";
import { routeThroughBastion } from "./ties/habits.js";
import { addTies } from "./ties/index.js";

/** So many alerts come from any machine, and the rest from one on his path. */
const ONE_ALERT_FROM_ANYWHERE_IN = 6;

/** He comes to a later machine from the one before, and from nowhere else. */
const afterTheFirst = (drawable: Technique[]): Technique[] =>
  drawable.filter((one) => one.stage !== "way-in" && one !== insideRelay);

/** Plays his path, and returns what he took that works on more than one machine. */
function intrudeAll(premise: Premise, layout: Layout, alerted: Story, alert: Alert): Losses {
  const { tier, split, pinned } = premise;
  const storyOf = (host: Machine): Story => layout.stories.find((story) => story.host === host) as Story;
  const play = (story: Story, required: Technique[], crossing?: Crossing): Intrusion => {
    const { host } = story;
    const isChosen = !crossing && required.length > 0;
    const isQuiet =
      story !== alerted && !isChosen && host.chance("quiet").int(1, 100) <= (tier.estate?.quiet ?? 0);
    const dials = isQuiet ? { ...tier, payloads: [0, 0] as const, concealments: [0, 0] as const } : tier;
    const library = (crossing ? afterTheFirst(story.drawable) : story.drawable).filter(
      ({ starts }) => !(isQuiet && starts),
    );
    const wanted = story === alerted && !isChosen ? alert.wanted : [];
    const composition = compose(dials, split, library, [...required, ...wanted], (key) => host.chance(key));
    const upstream = crossing && {
      intrusion: storyOf(crossing.from).intrusion as Intrusion,
      depart: crossing.depart,
    };
    story.intrusion = intrude(host, composition, upstream);
    return story.intrusion;
  };

  const first = play(storyOf(layout.entry), pinned.techniques);
  first.addContainment();
  const losses = new Losses(layout.estate, first);
  for (const crossing of layout.crossings) {
    const { routes: _, ...move } = crossing.move;
    play(
      storyOf(crossing.to),
      [{ ...move, stage: "way-in", plant: (scene) => crossing.arrive(scene, losses) }],
      crossing,
    );
  }
  losses.addStaffKeys((host, key) => storyOf(host).intrusion?.takers.get(key) ?? "");
  return losses;
}

/** Says which machine each thing is on, and has its commands run there. The plan keeps its own objects. */
function place(host: Machine, plan: MachinePlan, losses: Target[]): void {
  for (const target of plan.targets) {
    const { trail, remedies, nearMiss, request } = target;
    target.trail = trail.map((step) => stepOn(host, step));
    target.remedies = remedies.map((remedy) => on(host, remedy));
    target.nearMiss = nearMiss && on(host, nearMiss);
    target.request = request && {
      ...request,
      ask: stepOn(host, request.ask),
      look: stepOn(host, request.look),
    };
  }
  plan.targets = [...losses, ...plan.targets];
  for (const target of plan.targets)
    Object.assign(target, {
      machine: host.name,
      id: `${host.name}:${target.id}`,
      what: `${target.what} (on ${host.name})`,
    });
  // A service may give every host the same duty.
  plan.duties = plan.duties.map((duty) => ({ ...duty, id: `${host.name}: ${duty.id}` }));
}

function pathOf({ stories, entry, crossings }: Layout): Hop[] {
  return [{ from: undefined, to: entry }, ...crossings].flatMap(({ from, to }) => {
    const { intrusion } = stories.find(({ host }) => host === to) as Story;
    const arrival = intrusion?.timeline.find(({ technique }) => technique === intrusion.key.wayIn);
    return intrusion && arrival
      ? [{ ...arrival, from: from?.name ?? intrusion.address, machine: to.name }]
      : [];
  });
}

export function planEstate(premise: Premise): IncidentPlan {
  const layout = drawLayout(premise);
  const { estate, stories, entry, crossings } = layout;
  const onPath = [entry, ...crossings.map(({ to }) => to)];
  const random = estate.chance("alert's machine");
  const source = random.pick(random.oneIn(ONE_ALERT_FROM_ANYWHERE_IN) ? estate.machines : onPath);
  const alerted = stories.find(({ host }) => host === source) as Story;
  const alert = drawAlert(source, source === entry ? alerted.drawable : afterTheFirst(alerted.drawable));

  routeThroughBastion(estate);
  foundOrganisation(estate.first);
  for (const { host, role } of stories) installServices(host, role);
  addTies(estate);
  const finishes = stories.map(live);
  for (const { host, drawable } of stories) if (host !== source) addSenders(host, drawable);
  const decoy = plantDecoy(source, alert, alerted.drawable);
  const losses = premise.isClean ? undefined : intrudeAll(premise, layout, alerted, alert);
  admitResponder(estate);

  const text = alertText(source, alert, decoy, alerted.intrusion);
  const entered = stories.find(({ host }) => host === entry)?.intrusion;
  const base = entered?.key ?? falseAlarm(decoy);
  if (entered) base.rivals = premise.waysIn.flatMap(({ id }) => (id === base.wayIn ? [] : [[id]]));
  for (const key of [base, ...stories.flatMap(({ intrusion }) => intrusion?.key ?? [])])
    discountAlert(key, text);

  // The first is finished last, as a bastion logs whoever has passed through to the others.
  const machines = finishes
    .toReversed()
    .map((finish) => finish())
    .reverse();
  for (const [index, { host }] of stories.entries())
    place(host, machines[index] as MachinePlan, losses?.on(host) ?? []);
  const { targets, spread } = planSpread(estate);
  const summary = summaryOf(stories, machines);
  const inOrder = [...new Set([...(entered ? onPath : [source]), ...estate.machines])];
  const placeOf = ({ machine }: Target): number => inOrder.findIndex(({ name }) => name === machine);
  return {
    ...summary,
    role: "estate",
    briefing: writeBriefing(estate.first, text, premise.waysIn, source),
    alert: alert.kind.id,
    estate: { path: pathOf(layout), spread },
    targets: entered ? [...summary.targets.toSorted((a, b) => placeOf(a) - placeOf(b)), ...targets] : [],
    key: estateKey(estate, stories, base, source),
    search: () =>
      searchOf(
        stories,
        source,
        stepsToCause(source, alert, decoy, text),
        entered ? crossings.map((one) => one.trail()) : [],
      ),
  };
}
