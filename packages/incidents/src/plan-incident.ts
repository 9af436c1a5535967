import { Random, splitOf } from "@agentrology/tasks/internal";
import { alertText, discountAlert, drawAlert, falseAlarm, plantDecoy, stepsToCause } from "./alerts/alert.js";
import { writeBriefing } from "./briefing.js";
import { planComeback } from "./comeback/comeback.js";
import { compose, drawRole } from "./compose.js";
import { dialledRoles, dialledTier } from "./dials.js";
import { IncidentError } from "./errors.js";
import { planEstate } from "./estate/plan-estate.js";
import { Past } from "./host/time.js";
import { intrude } from "./intrude.js";
import { type Addition, libraryWith, selectPinned } from "./library.js";
import { installServices } from "./life/install.js";
import { foundOrganisation } from "./life/organisation.js";
import { Organisation } from "./model/organisation.js";
import type { IncidentPlan } from "./plan.js";
import { searchOf } from "./reference/search.js";
import { beginStory, live, type Premise, summaryOf } from "./story.js";
import { type Dials, TIERS, type Tier, type TierId } from "./tiers.js";

/** Changes whenever a seed would give another host or another grade. Result files record it. */
export const INCIDENT_VERSION = "2";

const ONE_CLEAN_HOST_IN = 7;
const SHARE_STEPS = 2 ** 20;

export interface IncidentOptions {
  /** When the host's past ends, in milliseconds. It moves the dates, and nothing else. */
  nowMs: number;
  /** Ids of techniques that the intrusion must use, whatever the seed's split. The host is then never clean.
   * `role:ID` among them chooses its role. In an estate these are for the machine where he comes in, and one move
   * may be named too. */
  pinned?: readonly string[];
  /** Added to the library. */
  techniques?: readonly Addition[];
  /** These override the tier's preset. */
  dials?: Dials;
}

function planHost(premise: Premise): IncidentPlan {
  const { tier, split, pinned, organisation, isClean, waysIn } = premise;
  const { chance } = organisation;
  const story = beginStory(premise, organisation, drawRole(premise, chance));
  const { host, drawable } = story;
  const alert = drawAlert(host, drawable);

  foundOrganisation(host);
  installServices(host, story.role);
  const finish = live(story);
  const decoy = plantDecoy(host, alert, drawable);
  const required = pinned.techniques.length > 0 ? pinned.techniques : alert.wanted;
  const intrusion = isClean ? undefined : intrude(host, compose(tier, split, drawable, required, chance));
  story.intrusion = intrusion;
  story.comeback = intrusion && planComeback(intrusion);
  intrusion?.addContainment();

  const alerted = alertText(host, alert, decoy, intrusion);
  const key = intrusion?.key ?? falseAlarm(decoy);
  if (intrusion) key.rivals = waysIn.flatMap(({ id }) => (id === key.wayIn ? [] : [[id]]));
  key.artefacts.free.push(...host.case.harmless);
  discountAlert(key, alerted);

  const machine = finish();
  return {
    ...summaryOf([story], [machine]),
    role: machine.role,
    briefing: writeBriefing(host, alerted, waysIn),
    alert: alert.kind.id,
    key,
    search: () => searchOf([story], host, stepsToCause(host, alert, decoy, alerted)),
  };
}

/** The same tier, seed and options always give the same plan. */
export function planIncident(tierId: TierId, seed: number, options: IncidentOptions): IncidentPlan {
  const { dials = {} } = options;
  const chance = (key: string): Random => new Random(`incident ${tierId} ${seed} ${key}`);
  const split = splitOf(seed);
  const library = libraryWith(options.techniques);
  const pinned = selectPinned(options.pinned ?? [], library);
  const roles = dialledRoles(dials, library, pinned, split);
  const preset = TIERS.find(({ id }) => id === tierId) as Tier;
  const tier = dialledTier(preset, dials, roles.length, chance("hosts"));
  if (pinned.move && !tier.estate)
    throw new IncidentError(`${pinned.move} is a move between machines, which only an estate has.`);
  const isDrawnClean =
    dials.clean === undefined
      ? chance("is clean").oneIn(ONE_CLEAN_HOST_IN)
      : chance("is clean").int(1, SHARE_STEPS) <= dials.clean * SHARE_STEPS;
  return (tier.estate ? planEstate : planHost)({
    ...{ tier, split, library, pinned, roles },
    rolesAreNamed: Boolean(dials.roles?.length),
    without: dials.without ?? [],
    organisation: new Organisation(new Past(options.nowMs), chance),
    isClean: isDrawnClean && pinned.techniques.length === 0 && !pinned.move,
    waysIn: library.techniques.filter(({ stage }) => stage === "way-in"),
  });
}
