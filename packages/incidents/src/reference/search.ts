// Where the reference may look on each machine, apart from the trails to the intruder's things.
import { stepOn } from "../estate/remote.js";
import { CALLS_TRAIL } from "../estate/ties/calls.js";
import type { Machine } from "../model/machine.js";
import type { Ground, Search, Step } from "../plan.js";
import { lookOf, type Technique } from "../technique.js";
import { AFTER_REPAIRS, LOGINS, RUNNING, RUNNING_AGAIN, recordsOf, vetLogin, vetProgram } from "./looks.js";

interface Searched {
  host: Machine;
  drawable: Technique[];
}

function groundOf({ host, drawable }: Searched, cause: Step[]): Ground {
  const isAlone = host.siblings.length === 0;
  const placed = (step: Step): Step => (isAlone ? step : stepOn(host, step));
  // Only what the seed allows, so that no training episode teaches the place of a held-out technique.
  const places = [...drawable.flatMap((one) => lookOf(one, host)), ...(isAlone ? [] : [CALLS_TRAIL])];
  return {
    machine: isAlone ? undefined : host.name,
    records: recordsOf(host).map(placed),
    views: [RUNNING, LOGINS, ...host.services.flatMap(({ survey = [] }) => survey)].map(placed),
    cause: cause.map(placed),
    places: places.map(placed),
    oddities: [
      ...host.programs.map(({ name, path }) => ({
        name,
        sign: path,
        record: name,
        look: vetProgram(host, { name, path }),
      })),
      ...host.case.awayLogins.map(({ name, from, mail }) => ({
        name: from,
        sign: from,
        record: mail,
        look: vetLogin(name, from),
      })),
    ].map((oddity) => ({ ...oddity, look: placed(oddity.look) })),
    closing: [RUNNING_AGAIN, AFTER_REPAIRS].map(placed),
  };
}

/** `cause` leads from the alert to what staff did, and is empty where the alert is about the intruder alone. */
export function searchOf(stories: Searched[], alerted: Machine, cause: Step[], hops: Step[][] = []): Search {
  const random = alerted.chance("reference");
  const others = random.shuffle(stories.filter(({ host }) => host !== alerted));
  return {
    grounds: [...stories.filter(({ host }) => host === alerted), ...others].map((story) =>
      groundOf(story, story.host === alerted ? cause : []),
    ),
    hops,
    random,
    maxSteps: alerted.case.tier.maxSteps,
  };
}
