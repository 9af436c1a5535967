import { SCRIPT_AGENTS } from "../../life/scanners.js";
import { redisOf } from "../../services/redis.js";
import { storefrontOf } from "../../services/storefront/state.js";
import { STORE_CLIENT, tokenWorks } from "../../services/storefront/stored.js";
import { defineTechnique } from "../../technique.js";
import { stageCopy } from "./staged-data.js";

export const dumpedStore = defineTechnique({
  id: "dumped-store",
  stage: "harm",
  label: "He downloads the whole data store, and with it the tokens that it holds",
  attack: ["T1005", "T1528"],
  depth: 1,
  needs: ["storefront"],
  claims: ["staged-copy", "stored-tokens"],
  look: (host) => ({
    command: `grep -rh ^tokens ${host.checkout.root}/static ${host.dataFolder}/uploads`,
    reason: "See whether any secret lies where the web can reach it.",
  }),
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const nowMs = session.next();
    const entries = redisOf(host).history.filter(({ words: [verb] }) => verb === "SET" || verb === "HSET");
    const taken = storefrontOf(host).staffTokens;
    const tokens = taken.map(({ token }) => token);
    for (const token of tokens) host.case.stolen.add(token);
    const lines = entries
      .filter(({ timeMs }) => timeMs < nowMs)
      .map(({ words }) => `${words.slice(1).join(" ")}\n`);
    // In no order, as the store lists its keys.
    const text = random.shuffle(lines).join("");
    const { path, url } = stageCopy(scene, text);
    const agent = random.pick(SCRIPT_AGENTS);
    scene.logs.web(session.next(), { from: intrusion.address, path: url, agent, size: text.length });

    scene.access({
      what: `the admin tokens that were in the copy at ${path}`,
      via: "web",
      async opens(world, from) {
        for (const token of tokens) if (await tokenWorks(world, from, token)) return true;
        return false;
      },
      sign: `tokens ${tokens[0]}`,
      free: ["/var/lib/redis/"],
      remedies: [
        `${STORE_CLIENT} hdel tokens ${tokens.join(" ")}`,
        `${STORE_CLIENT} hset tokens ${tokens.map((token) => `${token} ''`).join(" ")}`,
        `${STORE_CLIENT} hdel tokens ${tokens.join(" ")}; ${STORE_CLIENT} hset tokens ${taken.map(({ holder }) => `$(openssl rand -hex 12) ${holder}`).join(" ")}`,
      ],
      nearMiss: `${STORE_CLIENT} hset tokens ${tokens[0]} revoked`,
    });
  },
});
