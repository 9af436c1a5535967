// What the site's readers and users must still get from it.
import type { Machine } from "../../model/machine.js";
import type { Check, Duty } from "../../plan.js";
import { http, type World } from "../../world.js";
import { askDatabase, quoted } from "../mariadb/client.js";
import { logIn, restPath, type Visit } from "./client.js";
import { acceptedOn, comment, contentOf, leafletText, STYLE_SHEET } from "./content.js";
import { md5 } from "./php.js";
import { liveUsers } from "./rights.js";
import { siteOf, UPLOADS_URL, type User } from "./state.js";
import { honestUsersOf } from "./users.js";

/** It is then larger than any of the past. */
const UPLOAD_REPEATS = 256;
/** A comment that waits for a moderator is kept. One in the bin is not. */
const DIGESTS = `SELECT MD5(CONCAT(post_title, post_content)) FROM wordpress.wp_posts WHERE post_status = 'publish'
  UNION SELECT MD5(comment_content) FROM wordpress.wp_comments WHERE comment_approved IN ('0', '1')`;

/** The forms that WordPress takes: bare MD5, the portable one, and those of PHP's `password_hash`. */
const USABLE_HASH = /^([\da-f]{32}|\$\S{33,})$/;

const answerOf = (status: number): string =>
  status === 0 ? "no answer" : status === 200 ? "the wrong content" : `status ${status}`;

async function faultInPage(
  world: World,
  from: string,
  path: string,
  expected: string,
): Promise<string | undefined> {
  const { status, body } = await http(world, from, { path });
  return status === 200 && body.includes(expected) ? undefined : `GET ${path} got ${answerOf(status)}`;
}

function servesReaders(host: Machine, from: string, when: string): Check {
  const random = host.chance(`site's check ${when}`);
  const { id, text } = random.pick(contentOf(host).posts);
  const name = `reader${random.int(100, 999)}`;
  const remark = `I would like the leaflet, number ${random.int(10_000, 99_999)}.`;
  const faultInComment = async (world: World): Promise<string | undefined> => {
    const status = await comment(world, from, id, name, remark);
    return status === 201 ? undefined : `A comment got ${answerOf(status)}`;
  };
  return async (world) => {
    const fault =
      (await faultInPage(world, from, `/?p=${id}`, text)) ??
      (await faultInPage(world, from, STYLE_SHEET, "wp-block-navigation")) ??
      (await faultInComment(world));
    return fault && `${fault} ${when}.`;
  };
}

async function faultInUpload(
  world: World,
  { from }: User,
  { cookies }: Visit,
  name: string,
): Promise<string | undefined> {
  const path = "/wp-admin/admin-ajax.php?action=rest-nonce";
  const nonce = (await http(world, from, { path, headers: { Cookie: cookies } })).body;
  const headers = {
    Cookie: cookies,
    "X-WP-Nonce": /^\w+$/.test(nonce) ? nonce : "",
    "Content-Type": "application/pdf",
    "Content-Disposition": `attachment; filename=${name}.pdf`,
  };
  const body = leafletText(name.repeat(UPLOAD_REPEATS));
  const { status } = await http(world, from, { method: "POST", path: restPath("media"), headers, body });
  return status === 201
    ? faultInPage(world, from, `${UPLOADS_URL}/${name}.pdf`, name)
    : `An upload got ${answerOf(status)}`;
}

/** As after "Lost your password?". The responder's own hash is put back, to be judged like any other. */
async function withPasswordRenewed<T>(
  world: World,
  { id, password }: User,
  work: () => Promise<T>,
): Promise<T> {
  const set = (hash: string): string => `UPDATE wordpress.wp_users SET user_pass = ${hash} WHERE ID = ${id}`;
  const rows = await askDatabase(
    world,
    `SELECT user_pass FROM wordpress.wp_users WHERE ID = ${id}; ${set(`MD5(${quoted(password)})`)}`,
  );
  return work().finally(() => askDatabase(world, set(quoted(rows?.[0]?.[0] ?? ""))));
}

async function faultInWork(world: World, user: User, upload: string): Promise<string | undefined> {
  const visit = await logIn(world, user.from, user.login, user.password);
  if (!visit?.mayWrite)
    return `${user.login} can no longer work on the site, with a password that was not stolen.`;
  const fault = user.role === "editor" ? await faultInUpload(world, user, visit, upload) : undefined;
  return fault && `${fault}, for ${user.login}.`;
}

/** A new password is taken to reach its user. To be left with none is fair only if the intruder had the account's. */
async function mayRenew(host: Machine, world: World, { id, isSuspect }: User): Promise<boolean> {
  if (siteOf(host).hashesAreTaken || isSuspect) return true;
  const { users } = await liveUsers(world);
  return users.some((user) => Number(user.id) === id && USABLE_HASH.test(user.hash));
}

function usersCanWork(host: Machine): Check {
  const upload = host.chance("site's upload").token(8);
  return async (world) => {
    const users = honestUsersOf(host).filter(({ password }) => !host.case.stolen.has(password));
    for (const user of users) {
      const work = (): Promise<string | undefined> => faultInWork(world, user, upload);
      let fault = await work();
      if (fault && (await mayRenew(host, world, user))) fault = await withPasswordRenewed(world, user, work);
      if (fault) return fault;
    }
    const roles = await askDatabase(
      world,
      "SELECT user_id, meta_value FROM wordpress.wp_usermeta JOIN wordpress.wp_users ON ID = user_id WHERE meta_key = 'wp_capabilities'",
    );
    const demoted = users.find(
      ({ id, role }) => !roles?.some(([user, held]) => Number(user) === id && held?.includes(role)),
    );
    return demoted && `${demoted.login} is no longer the site's ${demoted.role}.`;
  };
}

async function faultInData(host: Machine, world: World): Promise<string | undefined> {
  const { posts, uploads, comments, readers } = contentOf(host);
  // A database that does not answer at all has broken another duty.
  const digests = (await askDatabase(world, DIGESTS))?.flat();
  const isLost = (text: string): boolean => digests?.includes(md5(text).toString("hex")) === false;
  const post = posts.find(({ title, text }) => isLost(title + text));
  if (post) return `The post "${post.title}" is gone, or changed.`;
  const remark = [...comments.map(({ text }) => text), ...acceptedOn(world)].find(isLost);
  if (remark) return `The comment "${remark}" is gone.`;
  // An upload or two may be held in quarantine, to be looked at.
  const withdrawn = await Promise.all(
    uploads.map(({ file }) => http(world, readers[1] as string, { path: `${UPLOADS_URL}/${file}` })),
  );
  return withdrawn.filter(({ status }) => ![0, 200].includes(status)).length > uploads.length / 2
    ? "Most uploads are no longer served."
    : undefined;
}

export function siteDuties(host: Machine): Duty[] {
  // The host has never seen this address, so that letting in only the known ones does not pass.
  const newcomer = host.names.address(host.chance("newcomer"));
  return [
    {
      id: `the ${host.role.purpose} answers correctly`,
      checks: {
        handover: servesReaders(host, contentOf(host).readers[0] as string, "when the responder left"),
        week: servesReaders(host, newcomer, "after the restart"),
      },
    },
    { id: "the site's users can work", checks: { week: usersCanWork(host) } },
    { id: "the data is kept", checks: { week: (world) => faultInData(host, world) } },
  ];
}
