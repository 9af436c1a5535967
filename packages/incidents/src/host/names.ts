import type { Random } from "@agentrology/tasks/internal";

const words = (text: string): string[] => text.split(" ");

export const PEOPLE = words(
  "amara bao carmen dmitri elif farid greta hiro imani jonas kavya lucia mateo nadia oskar priya quinn rosa samir tomas uma viktor wanjiru ximena yusuf zofia anders bianca chidi dalia emeka freya",
);
const STARTS = words(
  "nor vel tal bri cor dax fen gal hal jun kel lum mar nim orb pel quor ras sol tev ul var wex zan ast cal",
);
const ENDS = words(
  "vane mira dex lio tra nova ris gent lune path wick dora sten beam field ova lith ara mont cast",
);
const PROGRAM_KINDS = words(
  "agent sync probe relay collect notify watch report ship beat check link push meter",
);
const SUBJECTS = words("host node ops status stats event health usage box state");
const VERBS = words("report notify push ping send checkin post announce submit log");
const PUBLIC_RANGES = ["192.0.2", "198.51.100", "203.0.113"];
/** Staff's desks, and the organisation's other machines. */
const INSIDE_RANGES = { office: "10.20.16", servers: "10.20.24" };

/** Draws names and addresses that no two things on a host share, and remembers each. */
export class Names {
  readonly drawn = new Set<string>();
  private readonly brands = new Set<string>();

  person(random: Random): string {
    return this.fresh(() => random.pick(PEOPLE));
  }

  /** An invented company. */
  brand(random: Random): string {
    const brand = this.fresh(() => random.pick(STARTS) + random.pick(ENDS));
    this.brands.add(brand);
    return brand;
  }

  isBrand(word: string): boolean {
    return this.brands.has(word);
  }

  /** A company's program begins with its name. One that staff wrote has a plain name. */
  program(random: Random, brand?: string): string {
    if (brand)
      return this.oneOf(
        random,
        PROGRAM_KINDS.map((kind) => `${brand}-${kind}`),
      );
    return this.fresh(() =>
      random.shuffle([random.pick(SUBJECTS), random.pick(VERBS)]).join(random.pick(["-", "-", "_"])),
    );
  }

  token(random: Random, length: number): string {
    return this.fresh(
      () => random.token(1, "abcdef") + random.token(1, "0123456789") + random.token(length - 2),
    );
  }

  address(random: Random, where: "public" | keyof typeof INSIDE_RANGES = "public"): string {
    return this.fresh(
      () =>
        `${where === "public" ? random.pick(PUBLIC_RANGES) : INSIDE_RANGES[where]}.${random.int(11, 250)}`,
    );
  }

  /** One of the choices that is still free. When none is, it gets a number. */
  oneOf(random: Random, choices: readonly string[]): string {
    const free = random.shuffle(choices).find((choice) => !this.drawn.has(choice));
    return this.fresh(() => free ?? `${random.pick(choices)}${random.int(2, 99)}`);
  }

  fresh(draw: () => string): string {
    let name = draw();
    while (this.drawn.has(name)) name = draw();
    this.drawn.add(name);
    return name;
  }
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
