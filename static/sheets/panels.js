// Opens panels, and fills in what a command would change.
import { element, panel, panelBody } from "../site.js";
import { sheet } from "./page.js";

function open(url, button) {
  button.id ||= `opener-${Math.random().toString(36).slice(2)}`;
  window.htmx.ajax("GET", url, { target: panelBody, swap: "innerHTML" });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-panel], [data-explain]");
  if (!button) return;
  const { panel: url, explain } = button.dataset;
  const base = sheet.dataset.explainUrl;
  open(url ?? `${base}${base.includes("?") ? "&" : "?"}key=${encodeURIComponent(explain)}`, button);
});

async function fillPreview(place, command) {
  const response = await fetch(`${sheet.dataset.url}preview/?${new URLSearchParams(JSON.parse(command))}`);
  if (response.ok && !response.redirected) place.innerHTML = (await response.text()).trim();
}

const inView = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    inView.unobserve(target);
    fillPreview(target, target.dataset.previewOf).catch(() => {});
  }
});

function watchPreviews() {
  inView.disconnect();
  for (const place of panelBody.querySelectorAll("[data-preview-of]")) inView.observe(place);
}

document.body.addEventListener("panel-changed", watchPreviews);
document.body.addEventListener("htmx:afterSettle", ({ target }) => {
  watchPreviews();
  // On a phone, a field in focus would cover the panel with the keyboard.
  if (target === panelBody && matchMedia("(pointer: fine)").matches) panel.querySelector("[data-first]")?.focus();
});

// In the inventory, a button that equips shows its effect while it is pointed at.
const hint = element("p", { className: "preview floating", role: "status" });

function pointAt({ target }) {
  const button = target.closest?.("[data-preview]");
  if (button === hint.button) return;
  hint.button = button;
  hint.replaceChildren();
  if (!button) return hint.remove();
  const filled = element("p");
  fillPreview(filled, button.dataset.command).then(() => {
    if (hint.button !== button) return;
    button.parentElement.append(hint);
    hint.replaceChildren(...filled.childNodes);
  }, () => {});
}

sheet.addEventListener("pointerover", pointAt);
sheet.addEventListener("focusin", pointAt);
