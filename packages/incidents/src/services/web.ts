// What a role's web server, whichever it is, and the application behind it tell each other and the techniques.
import { once } from "../model/once.js";
import { http, type World } from "../world.js";

export interface WebSite {
  /** The web server sets these three. */
  unit: string;
  settingsFile: string;
  accessLog: string;
  /** The folders that anyone can download from, by the start of their URLs. The application adds them. */
  served: { url: string; folder: string; owner: string }[];
  /** The paths that anyone is served, and that crawlers therefore fetch. The application adds them. */
  publicPages: string[];
  /** Whether it is the application that listens there, wherever the responder may have moved it. */
  isApplicationAt?(world: World, address: string): Promise<boolean>;
}

/** For a host that provides `web`. */
export const webSiteOf = once(
  (): WebSite => ({ unit: "", settingsFile: "", accessLog: "", served: [], publicPages: [] }),
);

export const requestsIn = (path: string) => ({
  path,
  what: "requests, with their addresses",
  pattern: /^(?=.*\d\.\d+\.\d+\.\d).*GET \//m,
});

/** The access that a URL prefix gives by serving the host's root folder. */
export const wholeDiskAt = (prefix: string) => ({
  via: "web",
  givesShell: false,
  opens: async (world: World, from: string) =>
    (await http(world, from, { path: `${prefix}etc/passwd` })).body.includes("root:x:0"),
  sign: prefix,
});
