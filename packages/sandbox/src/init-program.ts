import { readFileSync } from "node:fs";
import { built } from "./image.js";

type Name = "main" | "site";

const sources: Partial<Record<Name, string>> = {};
const programs = new WeakMap<object, Partial<Record<Name, InitProgram>>>();

/** What init runs. A backend's first init compiles it, which spares all later ones the parsing. */
export class InitProgram {
  /** By image. Null while it is being made. */
  private readonly bytecode = new Map<string, string | null>();

  private constructor(private readonly source: string) {}

  static of(backend: object, name: Name): InitProgram {
    const known = programs.get(backend) ?? {};
    programs.set(backend, known);
    sources[name] ??= readFileSync(built(`init/${name}.js`), "utf8");
    known[name] ??= new InitProgram(sources[name]);
    return known[name];
  }

  /** The answer to an init's greeting. */
  linesFor(image: string): string[] {
    const bytecode = this.bytecode.get(image);
    return bytecode ? [JSON.stringify("native.runCompiled()"), bytecode] : [JSON.stringify(this.source)];
  }

  /** Call only with an init that has run nothing yet, as its answer is trusted in every later arena. */
  async learn(image: string, compile: (source: string) => Promise<string>): Promise<void> {
    if (this.bytecode.has(image)) return;
    this.bytecode.set(image, null);
    try {
      this.bytecode.set(image, await compile(this.source));
    } catch (error) {
      this.bytecode.delete(image);
      throw error;
    }
  }
}
