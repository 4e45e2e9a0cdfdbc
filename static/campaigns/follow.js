// Keeps the page's data-follow region current. It changes only the nodes that differ, so that ticks, open
// folds, the focus and a click in progress all survive.
import { announce } from "../site.js";

let fetching = false;
let behind = false;

export async function refresh() {
  const region = document.querySelector("[data-follow]");
  behind = true;
  if (fetching || !region) return;
  fetching = true;
  try {
    while (behind) {
      behind = false;
      const response = await fetch(location.href, { cache: "no-store" });
      if (response.status === 403 || response.status === 404 || response.redirected) return location.reload();
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(region.id);
      if (fresh) show(region, fresh);
    }
  } catch {
    // The stream has failed too; it says so, and asks for a refresh when it is back.
  } finally {
    fetching = false;
  }
}

function show(region, fresh) {
  const focused = document.activeElement;
  const changed = new Set();
  morph(region, fresh, changed);
  if (focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
  window.htmx.process(region);
  region.dispatchEvent(new CustomEvent("htmx:load", { bubbles: true }));
  for (const cell of changed) {
    cell.classList.add("flash");
    cell.onanimationend = () => cell.classList.remove("flash");
  }
  const words = [...changed].slice(0, 5).map((cell) => {
    const name = cell.closest("tr")?.querySelector(".who a, .who strong").textContent ?? "";
    return `${name} ${cell.dataset.label ?? ""} ${cell.textContent}`.trim();
  });
  if (words.length) announce(words.join(", "));
}

function morph(old, fresh, changed) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.matches("td, [data-flashes]") && old.textContent !== fresh.textContent) changed.add(old);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  // A child is known by its id, or else by its tag and its place among those without one.
  const spare = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((node) => node.nodeName === child.nodeName && node.id === child.id);
    if (index < 0) return child;
    const [twin] = spare.splice(index, 1);
    morph(twin, child, changed);
    return twin;
  });
  for (const node of spare) node.remove();
  children.forEach((child, index) => old.childNodes[index] === child || old.insertBefore(child, old.childNodes[index] ?? null));
}

document.body.addEventListener("changed", ({ detail }) => {
  if (document.querySelector(`[data-follow][data-live~="${detail.topic}"]`)) refresh();
});
document.body.addEventListener("campaign-done", refresh);
document.body.addEventListener("live-refused", refresh);
