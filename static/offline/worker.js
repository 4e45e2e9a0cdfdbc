// When the server cannot be reached, answers with what copies.js kept. It never stores anything itself.
const HAS_COPIES = /^\/(characters\/[0-9a-f-]{36}\/)?$/;
const PROXY_FAILURES = [502, 504];

addEventListener("install", (event) => {
  // Chromium can drop a closing page's last edit while it waits for this worker, so edits go past it.
  event.waitUntil(event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" }));
  skipWaiting();
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const isPage = request.mode === "navigate" && HAS_COPIES.test(path);
  const isLook = path.startsWith("/static/") && ["style", "image"].includes(request.destination);
  if (request.method === "GET" && (isPage || isLook)) event.respondWith(answer(request, path));
});

async function answer(request, path) {
  const response = await fetch(request).catch(() => Response.error());
  if (response.status === 404) await forget(path);
  const isUnreachable = response.type === "error" || PROXY_FAILURES.includes(response.status);
  return (isUnreachable && (await copyOf(path))) || response;
}

// The home page, where the icon leads, stands for the sheet that was seen last.
async function copyOf(path) {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    const wanted = path === "/" ? (await cache.keys()).findLast(({ url }) => url.includes("/characters/")) : path;
    const copy = wanted && (await cache.match(wanted, { ignoreVary: true }));
    if (copy) return copy;
  }
}

async function forget(path) {
  for (const name of await caches.keys()) await (await caches.open(name)).delete(path);
}
