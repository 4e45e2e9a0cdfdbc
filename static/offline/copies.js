// Keeps a copy of the open sheet, with no scripts and nothing to edit, for worker.js to show without the network.
const SHEETS_KEPT = 20;
const PAUSE = 1000;
const user = document.body.dataset.user;
const cacheName = `statwright-${user}`;
const sheet = document.querySelector("#sheet[data-url]");
let timer;

// Browsers offer this only over HTTPS and on localhost.
if (navigator.serviceWorker) start().catch(reportRefusal);

// A private window, or a full disk, may refuse storage. The live sheet does not need it.
function reportRefusal(error) {
  console.warn("No copy of this sheet is kept for reading offline.", error);
}

async function start() {
  // Signing out leads to a page with no user, and so removes every copy.
  for (const name of await caches.keys()) if (!user || name !== cacheName) await caches.delete(name);
  if (!user || !sheet) return;
  const cache = await caches.open(cacheName);
  const keepNow = () => (clearTimeout(timer), (timer = 0), keep(cache).catch(reportRefusal));
  document.body.addEventListener("sheet-changed", () => (timer ||= setTimeout(keepNow, PAUSE)));
  document.addEventListener("visibilitychange", () => timer && keepNow());
  await navigator.serviceWorker.register("/service-worker.js");
  await keepLook(cache);
  await keepNow();
}

function keepLook(cache) {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const look = loaded.filter((url) => /\/static\/.*\.(css|svg)$/.test(url));
  return cache.addAll([...new Set([...look, new URL("copy.css", import.meta.url).href])]);
}

async function keep(cache) {
  if (!("idle" in sheet.dataset)) return; // Its fields hold what the server has not saved.
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self' data:" };
  await cache.put(sheet.dataset.url, new Response(`<!DOCTYPE html>${readOnlyCopy().outerHTML}`, { headers }));
  const sheets = (await cache.keys()).filter(({ url }) => url.includes("/characters/"));
  for (const oldest of sheets.slice(0, -SHEETS_KEPT)) await cache.delete(oldest);
}

function readOnlyCopy() {
  const page = document.documentElement.cloneNode(true);
  const all = (selector) => page.querySelectorAll(selector);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  const fields = document.querySelectorAll("input, select, textarea");
  all("input, select, textarea").forEach((field, index) => {
    const { type, checked, value } = fields[index];
    const textContent = type === "checkbox" ? (checked ? "yes" : "no") : value;
    field.replaceWith(type === "hidden" ? "" : make("span", { className: "typed", textContent }));
  });
  for (const gone of all("script, link[rel=manifest], dialog, form, .tools, .tabs, .notice:has([href^='#']), #toasts, #announcer")) gone.remove();
  for (const control of all("button:not(.value, .name)")) control.remove();
  for (const label of all("button")) label.replaceWith(make("span", { className: label.className, innerHTML: label.innerHTML }));
  for (const pane of all(".pane")) pane.hidden = pane.dataset.tab === "edit";
  page.querySelector("body").removeAttribute("hx-headers");
  page.querySelector("head").append(make("link", { rel: "stylesheet", href: new URL("copy.css", import.meta.url) }));

  const seen = new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const textContent = `The server cannot be reached. This is the sheet as it was on ${seen}, to read only. Reload to try again.`;
  Object.assign(page.querySelector("#connection"), { hidden: false, textContent });
  return page;
}
