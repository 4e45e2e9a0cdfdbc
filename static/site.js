// What every page shares: the panel, toasts, the connection banner, and talking to the server.

export const panel = document.getElementById("panel");
export const panelBody = document.getElementById("panel-body");
const toasts = document.getElementById("toasts");
const connection = document.getElementById("connection");
let toastTimer;
let openerId;

// crypto.randomUUID is missing on plain http, as on the phones at a table.
export function requestId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function postJson(url, body, options = {}) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", Accept: "application/json", "X-CSRFToken": token };
  return fetch(url, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// `actions` maps a button's label to what it does.
export function toast(text, { error = false, actions = {}, seconds = 6 } = {}) {
  const note = element("div", { className: error ? "toast error" : "toast" }, element("span", {}, text));
  for (const [label, act] of Object.entries({ ...actions, "×": () => {} })) {
    const button = element("button", { type: "button", onclick: () => (note.remove(), act()) }, label);
    if (label === "×") button.ariaLabel = "Dismiss";
    note.append(button);
  }
  // An open panel makes the rest of the page inert.
  (panel.open ? panel : document.body).append(toasts);
  toasts.replaceChildren(note);
  clearTimeout(toastTimer);
  const expire = () => (note.matches(":focus-within") ? (toastTimer = setTimeout(expire, 2000)) : note.remove());
  toastTimer = setTimeout(expire, (error ? 2 : 1) * seconds * 1000);
}

export function announce(text) {
  const announcer = document.getElementById("announcer");
  (panel.open ? panel : document.body).append(announcer);
  announcer.textContent = text;
}

// Each `source` has its own trouble; the banner shows until all have cleared theirs.
const troubles = new Map();
export function showTrouble(source, text) {
  if (text) troubles.set(source, text);
  else troubles.delete(source);
  connection.textContent = troubles.get("edits") ?? [...troubles.values()][0] ?? "";
  connection.hidden = !troubles.size;
}

// Whatever htmx swaps into #panel-body opens the panel. Its heading is #panel-title.
document.body.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== panelBody) return;
  if (!panel.open) {
    openerId = document.activeElement.id;
    panel.showModal();
  }
  const title = document.getElementById("panel-title");
  if (title) title.tabIndex = -1;
  (panelBody.querySelector("[autofocus]") ?? title)?.focus();
});
panel.addEventListener("mousedown", (event) => {
  const box = panel.getBoundingClientRect();
  const inside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
  if (event.target === panel && !inside) panel.close();
});
panel.addEventListener("close", () => {
  if (panel.open) return;
  document.body.append(toasts);
  panelBody.replaceChildren();
  // The button that opened it may have been replaced meanwhile.
  if (document.activeElement === document.body || panel.contains(document.activeElement)) {
    document.getElementById(openerId)?.focus();
  }
});

// A server answer with `HX-Trigger: {"toast": "Done"}` or `close-panel` does that.
document.body.addEventListener("toast", ({ detail }) => toast(detail.value));
document.body.addEventListener("close-panel", () => panel.close());
document.body.addEventListener("htmx:sendError", () => toast("The server cannot be reached.", { error: true }));
document.body.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const reasons = { 403: "You cannot do that.", 404: "That is no longer there.", 429: "Too many tries. Wait a minute." };
  const said = xhr.getResponseHeader("Content-Type")?.includes("json") ? JSON.parse(xhr.responseText).error : null;
  toast(said ?? reasons[xhr.status] ?? "The server could not do that. Nothing was saved.", { error: true });
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}, true);

for (const time of document.querySelectorAll("time[data-local]")) localize(time);
document.body.addEventListener("htmx:load", ({ target }) => target.querySelectorAll("time[data-local]").forEach(localize));

function localize(time) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
