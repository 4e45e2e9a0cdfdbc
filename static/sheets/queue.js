// Sends commands one at a time, in order, until each has an answer. Nothing here is ever dropped:
// a repeat carries the same request id, and what is unanswered when the page closes is kept in the browser.
import { postJson, requestId, showTrouble } from "../site.js";
import { catchUp, held, refreshPanel, sheet, show } from "./page.js";

const waiting = [];
const saved = document.getElementById("saved");
const storageKey = `unsent:${document.body.dataset.user}:${sheet.dataset.url}`;
const isBusy = () => waiting.length > 0;
let sending = false;
let behind = false;
let wake = () => {};

// `entry` has the command's `fields`, the name of the `field` it came from, and `settled(status, answer)`.
// Its `prepare` runs just before it is first sent.
export function enqueue(entry) {
  entry.fields.request_id ??= requestId();
  waiting.push(entry);
  pump();
}

export function markBehind() {
  behind = true;
  pump();
}

async function pump() {
  if (sending) return;
  sending = true;
  delete sheet.dataset.idle;
  for (let pause = 250; waiting.length || behind; ) {
    const trouble = await (waiting.length ? sendFirst() : refresh());
    showTrouble("edits", waiting.length ? trouble : "");
    if (!trouble) continue;
    await new Promise((resolve) => ((wake = resolve), setTimeout(resolve, pause)));
    pause = Math.min(pause * 2, 3000);
  }
  sending = false;
  sheet.dataset.idle = "";
  refreshPanel(isBusy).catch(() => {});
  document.body.dispatchEvent(new CustomEvent("sheet-idle"));
}

async function refresh() {
  behind = false;
  try {
    if ((await catchUp()).status < 500) return;
  } catch {
    // The connection is lost, which the live stream reports.
  }
  behind = true;
  return "unreachable";
}

async function sendFirst() {
  const entry = waiting[0];
  saved.textContent = "Saving…";
  entry.prepare?.();
  entry.prepare = null;
  let response, answer;
  try {
    const options = { signal: AbortSignal.timeout(15000) };
    response = await postJson(`${sheet.dataset.url}commands/`, { ...entry.fields, page: held() }, options);
    answer = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
  } catch {
    saved.textContent = "Not saved";
    return "The connection is lost. Your changes are not saved yet, and will be sent when it returns.";
  }
  const signedOut = response.redirected || (response.status === 403 && !answer);
  if (signedOut || response.status > 500 || response.status === 429) {
    saved.textContent = "Not saved";
    if (signedOut) return "You are signed out, so your changes are not saved. Sign in again in another tab, and they will be.";
    return `Your changes are not saved yet. ${answer?.error ?? "The server is not answering."} They will be sent again.`;
  }
  waiting.shift();
  const reasons = { 404: "This sheet is no longer yours to change.", 413: "That is too much to save." };
  answer ??= { error: reasons[response.status] ?? "The server could not do that, so it is not saved." };
  entry.settled?.(response.status, answer);
  if (response.ok) show(answer, entry.field);
  saved.textContent = response.ok ? "Saved" : "Not saved";
}

addEventListener("online", () => wake());

export function handOver() {
  if (!waiting.length) return;
  for (const entry of waiting) entry.prepare?.();
  const unsent = waiting.map(({ fields, field }) => ({ fields, field: field ?? "" }));
  const others = JSON.parse(localStorage.getItem(storageKey) ?? "[]");
  localStorage.setItem(storageKey, JSON.stringify([...others, ...unsent]));
  postJson(`${sheet.dataset.url}flush/`, unsent, { keepalive: true }).catch(() => {});
}

// What an earlier page of this sheet left unsent.
export function takeOver() {
  const unsent = JSON.parse(localStorage.getItem(storageKey) ?? "[]");
  localStorage.removeItem(storageKey);
  return unsent;
}
