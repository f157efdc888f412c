// The service worker. It shows the waiting page in the place of a page that cannot be reached, and
// does nothing else. It stores nothing: bundles.py puts that page's files and HEADERS before this.
const SLOW_MS = 2000;
// A busy server answers every request within 7 seconds, if only to say "ask again".
const SILENT_MS = 8000;
const DOWNLOADS = ["pdf", "xlsx", "csv"];
const PAGE = "/waiting/page.html";

function ownFile(path, status) {
  const { type, text } = FILES[path];
  return new Response(text, { status, headers: Object.assign({ "Content-Type": type }, HEADERS) });
}

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
// A proxy's word that the site is down. The site's own 503 names the cause, and says when to retry.
const isDown = (response) => response.status > 501 && !response.headers.has("Retry-After");

function isReachable() {
  const asked = fetch(location.href, { method: "HEAD", cache: "no-store", redirect: "manual" });
  return Promise.race([asked.then((response) => !isDown(response), () => false), pause(SILENT_MS)]);
}

// A slow page is waited for, as long as the site shows that it is there.
async function open(request) {
  let isSettled = false;
  async function silence() {
    do await pause(SLOW_MS);
    while (!isSettled && (await isReachable()));
  }
  const response = await Promise.race([fetch(request).catch(() => null), silence()]);
  isSettled = true;
  return response && !isDown(response) ? response : ownFile(PAGE, 503);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const isAPage = request.mode === "navigate" && request.method === "GET";
  if (path in FILES) event.respondWith(ownFile(path, 200));
  else if (isAPage && !DOWNLOADS.includes(path.split(".").pop())) event.respondWith(open(request));
});

addEventListener("install", (event) => {
  skipWaiting();
  // Where a browser can be told so, a move, a poll or a form does not even wake the worker.
  if (!event.addRoutes) return;
  const routes = [
    { condition: { urlPattern: new URLPattern({ pathname: "/waiting/*" }) }, source: "fetch-event" },
    { condition: { requestMode: "navigate", requestMethod: "GET" }, source: "fetch-event" },
    { condition: { urlPattern: new URLPattern({}) }, source: "network" },
  ];
  event.waitUntil(event.addRoutes(routes).catch(() => {}));
});
