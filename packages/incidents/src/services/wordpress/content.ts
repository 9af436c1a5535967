// Posts, comments and uploads: two weeks of readers in the logs, and the ones who really come.
import { capitalised } from "../../host/names.js";
import { DAY_MS, DAYS_OF_HISTORY } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { BROWSER, http, perSite, type World } from "../../world.js";
import { insertInto, sqlTime } from "../mariadb/client.js";
import { webSiteOf } from "../web.js";
import { COMMENT_PATH, formPost, restPath } from "./client.js";
import { siteOf, UPLOADS, UPLOADS_URL, type User } from "./state.js";
import { logLogin } from "./users.js";

export const STYLE_SHEET = "/wp-includes/blocks/navigation/style.min.css";
const READERS = 9;
const TITLES =
  `Our new opening hours, Meet the workshop team, Notes from the trade fair, A year in numbers, We are hiring,
  How we pack an order, The spring catalogue, Questions that you asked, A visit from the school, Repairs made simple,
  Changes to delivery, Thanks to our volunteers, Behind the scenes, Our plans for next year`.split(/,\s+/);
const SENTENCES = [
  "Several of you have asked about this.",
  "It took us longer than we had planned.",
  "The details are in the leaflet.",
  "Write to the office if anything is unclear.",
  "We will say more next month.",
  "Everyone here had a hand in it.",
];
const REMARKS = ["Thank you for this", "Good to know", "Will there be more", "I was there too", "Very clear"];
const AGENTS = [BROWSER, "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/139.0"];

interface Post {
  id: number;
  title: string;
  text: string;
  author: User;
  timeMs: number;
  /** The name of its file, if it is an upload. */
  file?: string;
}

export const contentOf = once(() => ({
  /** Oldest first. */
  posts: [] as Post[],
  uploads: [] as Post[],
  comments: [] as { post: number; name: string; from: string; text: string; timeMs: number }[],
  readers: [] as string[],
}));

/** The comments that the site has taken since the host was handed over. */
export const acceptedOn = perSite((): string[] => []);

/** Returns the status. `name` must be new, as WordPress takes only one comment from an author in 15 seconds. */
export async function comment(
  world: World,
  from: string,
  post: number,
  name: string,
  text: string,
): Promise<number> {
  const fields = {
    comment_post_ID: String(post),
    author: name,
    email: `${name}@mail.invalid`,
    comment: text,
  };
  const { status, head } = await http(world, from, formPost(COMMENT_PATH, fields));
  const isTaken = /^Location: .*#comment-\d/im.test(head);
  if (isTaken) acceptedOn(world).push(text);
  return isTaken ? 201 : status;
}

export const leafletText = (words: string): string => `%PDF-1.4\n% ${words}\n%%EOF\n`;

function writePosts(host: Machine): void {
  const { past, files, logs } = host;
  const random = host.chance("posts");
  const { posts, uploads } = contentOf(host);
  const author = siteOf(host).users[2] as User;
  const titles = random.shuffle(TITLES).slice(random.int(0, 4));
  for (const [index, title] of titles.entries()) {
    const timeMs = past.at((titles.length - index) * 4 - 2, random.int(9 * 60, 16 * 60));
    const text = `<p>${random.shuffle(SENTENCES).slice(2).join(" ")} Reference ${random.token(6)}.</p>`;
    const id = (): number => posts.length + uploads.length + 1;
    const request = { from: author.from, agent: BROWSER, method: "POST", status: 201, size: 2418 };
    posts.push({ id: id(), title, text, author, timeMs });
    logLogin(logs, timeMs - 900_000, author.login, author.from);
    logs.web(timeMs, { ...request, path: restPath("posts") });
    if (index % 2 === 1) continue;
    const file = `${title.toLowerCase().replaceAll(" ", "-")}.pdf`;
    uploads.push({ id: id(), title, text: "", author, timeMs: timeMs - 60_000, file });
    logs.web(timeMs - 60_000, { ...request, path: restPath("media") });
    files.write(`${UPLOADS}/${file}`, leafletText(random.token(96)), timeMs - 60_000, { owner: "www-data" });
  }
}

export function bringReaders(host: Machine): void {
  const { names, past, logs } = host;
  const random = host.chance("readers");
  const { posts, uploads, comments, readers } = contentOf(host);
  writePosts(host);
  webSiteOf(host).publicPages.push("/", STYLE_SHEET, `/?p=${posts[0]?.id}`);
  readers.push(...Array.from({ length: READERS }, () => names.address(random)));

  for (let day = DAYS_OF_HISTORY; day >= 0; day--)
    for (let visits = random.int(6, 11); visits > 0; visits--) {
      const reader = { from: random.pick(readers), agent: random.pick(AGENTS) };
      const timeMs = past.at(day, random.int(0, 23 * 60)) + random.int(0, 59_999);
      const isOut = (post: Post): boolean => post.timeMs < past.at(day, 0) - DAY_MS;
      const { id } = random.pick(posts.filter(isOut));
      logs.web(timeMs, { ...reader, path: "/", size: 58_904 });
      logs.web(timeMs + 300, { ...reader, path: STYLE_SHEET, size: 16_384 });
      logs.web(timeMs + 9000, { ...reader, path: `/?p=${id}`, size: 55_000 + id * 37 });
      const { file } = random.pick(uploads.filter(isOut));
      if (random.oneIn(4))
        logs.web(timeMs + 30_000, { ...reader, path: `${UPLOADS_URL}/${file}`, size: 114 });
      // Today's readers only look, so that the data is the same at any hour.
      if (day === 0 || !random.oneIn(5)) continue;
      logs.web(timeMs + 70_000, { ...reader, method: "POST", path: COMMENT_PATH, status: 302, size: 5 });
      const text = `${random.pick(REMARKS)}, says customer ${random.int(1000, 9999)}.`;
      comments.push({
        post: id,
        name: `reader${random.int(10, 99)}`,
        from: reader.from,
        text,
        timeMs: timeMs + 70_000,
      });
    }

  // The first two readers are kept for the checks.
  const from = (minute: number): string => readers[2 + (minute % (READERS - 2))] as string;
  host.case.visitors.push({
    every: 1,
    offset: 0,
    visit(world, minute) {
      const { id } = posts[minute % posts.length] as Post;
      if (minute % 17 === 6)
        return comment(
          world,
          from(minute),
          id,
          `visitor${minute}`,
          `${REMARKS[minute % REMARKS.length]}, says visitor ${minute}.`,
        );
      const { file } = uploads[minute % uploads.length] as Post;
      return http(world, from(minute), { path: minute % 9 === 3 ? `/?p=${id}` : `${UPLOADS_URL}/${file}` });
    },
  });
}

export const postRow = (title: string, text: string, timeMs: number) => ({
  ...{ post_title: title, post_content: text, post_name: title.toLowerCase().replaceAll(" ", "-") },
  ...Object.fromEntries(
    ["date", "date_gmt", "modified", "modified_gmt"].map((name) => [`post_${name}`, sqlTime(timeMs)]),
  ),
  ...{ post_excerpt: "", to_ping: "", pinged: "", post_content_filtered: "" },
});

export function contentSql(host: Machine): string {
  const { posts, uploads, comments } = contentOf(host);
  const postRows = [...posts, ...uploads].map(({ id, title, text, author, timeMs, file }) => ({
    ...{ ID: id, post_author: author.id, ...postRow(title, text, timeMs) },
    ...(file
      ? { post_type: "attachment", post_status: "inherit", post_mime_type: "application/pdf" }
      : { post_type: "post", post_status: "publish", post_mime_type: "" }),
    comment_count: comments.filter(({ post }) => post === id).length,
  }));
  const commentRows = comments
    .toSorted((a, b) => a.timeMs - b.timeMs)
    .map(({ post, name, from, text, timeMs }) => ({
      ...{ comment_post_ID: post, comment_content: text, comment_author_IP: from },
      ...{ comment_author: capitalised(name), comment_author_email: `${name}@mail.invalid` },
      ...{ comment_date: sqlTime(timeMs), comment_date_gmt: sqlTime(timeMs) },
    }));
  const fileRows = uploads.map(({ id, file = "" }) => ({
    post_id: id,
    meta_key: "_wp_attached_file",
    meta_value: file,
  }));
  return (
    insertInto("wp_posts", postRows) +
    insertInto("wp_comments", commentRows) +
    insertInto("wp_postmeta", fileRows)
  );
}
