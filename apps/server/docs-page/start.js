const SESSION_HEADER = "X-Session-Id";

// A request that names no session would take over the one that plain HTTP callers share, so this page has its own.
let ownSession;
// A turn needs an episode from POST /episode, so its example takes the session that this last opened.
let episodeSession;

async function openOwnSession() {
  // The server lets a session go when it is idle, or finished while others need room.
  if (ownSession && (await fetch("/state", { headers: { [SESSION_HEADER]: ownSession } })).ok)
    return ownSession;
  const reply = await fetch("/session", { method: "POST", body: JSON.stringify({ client: "web" }) });
  const { session_id, detail } = await reply.json();
  if (!reply.ok) throw new Error(detail);
  ownSession = session_id;
  return ownSession;
}

function takesSession(path, method) {
  const operation = window.ui.specSelectors.specJson().getIn(["paths", path, method.toLowerCase()]);
  return operation?.get("parameters")?.some((parameter) => parameter.get("name") === SESSION_HEADER);
}

async function addSession(request) {
  if (request.loadSpec) return request;
  const { pathname } = new URL(request.url, location.href);
  if (takesSession(pathname, request.method))
    request.headers[SESSION_HEADER] ||=
      (pathname === "/episode/turn" && episodeSession) || (await openOwnSession());
  return request;
}

function noteSession(response) {
  if (response.ok && response.url.endsWith("/episode")) episodeSession = response.body.session_id;
  return response;
}

window.ui = window.SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#swagger",
  requestInterceptor: addSession,
  responseInterceptor: noteSession,
  tryItOutEnabled: true,
  // Colouring a long reply, such as a whole split, freezes the tab.
  syntaxHighlight: false,
  // Without this, Swagger UI would send the document's address to an outside service.
  validatorUrl: null,
});
