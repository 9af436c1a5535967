import { createHash } from "node:crypto";
import type { Context } from "hono";

// The page stands alone, because the style sheet is behind the token too.
const STYLE = `
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
  body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: light-dark(#f6f7f9, #0e1116); }
  form { display: grid; gap: 12px; width: min(340px, 76vw); padding: 28px; border-radius: 10px;
    background: light-dark(#fff, #161b22); border: 1px solid light-dark(#dde1e7, #2b323c); }
  h1, p { margin: 0; }
  h1 { font-size: 20px; }
  input, button { font: inherit; padding: 8px 12px; border-radius: 6px; border: 1px solid #8a93a0; }
  button { background: #1f62d6; border: 0; color: #fff; font-weight: 600; cursor: pointer; }
  [role=alert] { color: light-dark(#c1272d, #ff8a8a); }
`;

const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");

export function signInPage(c: Context, { wrongToken }: { wrongToken: boolean }): Response {
  const page = `<!doctype html>
<html lang="en">
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Sign in · Agentrology</title>
  <link rel="icon" href="data:,">
  <style>${STYLE}</style>
  <form method="post">
    <h1>Agentrology</h1>
    <p>Enter the token that this server was started with.</p>
    ${wrongToken ? '<p role="alert">That is not the token.</p>' : ""}
    <input name="token" type="password" aria-label="Token" autocomplete="current-password" required autofocus>
    <button>Sign in</button>
  </form>
</html>`;
  return c.html(page, 401, {
    "WWW-Authenticate": "Bearer",
    "Content-Security-Policy": `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; img-src data:; form-action 'self'; frame-ancestors 'none'`,
  });
}
