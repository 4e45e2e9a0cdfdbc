// One stream for the tab, for every topic that a data-live attribute names. Each event becomes a `changed`
// event on the body, and the server opens every connection with one for each topic, so pages catch up.
import { showTrouble } from "./site.js";

const SILENCE_MS = 50_000; // The server sends a heartbeat every 20 seconds.
let connection;
let listeningTo = "";

function wantedQuery() {
  if (document.hidden) return ""; // A browser allows only six connections to a host.
  const topics = [...document.querySelectorAll("[data-live]")].flatMap((holder) => holder.dataset.live.split(/\s+/));
  return new URLSearchParams([...new Set(topics)].filter(Boolean).sort().map((topic) => ["topic", topic])).toString();
}

function connect(query = wantedQuery()) {
  connection?.abort();
  connection = new AbortController();
  listeningTo = query;
  if (query) keepListening(query, connection.signal);
}

async function keepListening(query, stopped) {
  for (let failures = 0; !stopped.aborted; ) {
    const outcome = await listen(query, stopped);
    if (stopped.aborted) return;
    if (outcome === "refused") {
      showTrouble("live", "You can no longer see this page, so it has stopped updating.");
      return document.body.dispatchEvent(new CustomEvent("live-refused"));
    }
    failures = outcome === "heard" ? 0 : failures + 1;
    if (failures > 1) showTrouble("live", "The connection is lost. Trying again…");
    await new Promise((resume) => setTimeout(resume, Math.min(200 * 2 ** failures, 4000) * (0.5 + Math.random())));
  }
}

// Unlike EventSource, fetch tells a refusal from a failure, and lets a silent connection be noticed.
async function listen(query, stopped) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  stopped.addEventListener("abort", abort);
  let watchdog = setTimeout(abort, SILENCE_MS);
  let outcome = "failed";
  try {
    const response = await fetch(`/live/?${query}`, { signal: attempt.signal, redirect: "manual", cache: "no-store" });
    if (response.status === 404 || response.type === "opaqueredirect") return "refused";
    if (!response.ok) return outcome;
    showTrouble("live", "");
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = "", chunk; !(chunk = await reader.read()).done; ) {
      outcome = "heard";
      clearTimeout(watchdog);
      watchdog = setTimeout(abort, SILENCE_MS);
      const events = (text + chunk.value).split("\n\n");
      text = events.pop();
      for (const event of events.filter((event) => event.startsWith("data: "))) {
        document.body.dispatchEvent(new CustomEvent("changed", { detail: JSON.parse(event.slice(6)) }));
      }
    }
  } catch {
    // A broken connection ends the attempt like any other ending.
  } finally {
    clearTimeout(watchdog);
    stopped.removeEventListener("abort", abort);
  }
  return outcome;
}

const follow = () => wantedQuery() !== listeningTo && connect();
document.addEventListener("visibilitychange", follow);
document.body.addEventListener("htmx:afterSettle", follow);
addEventListener("pageshow", follow);
addEventListener("pagehide", () => connect(""));
addEventListener("online", () => connect());
follow();
