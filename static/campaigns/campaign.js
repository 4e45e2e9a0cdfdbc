// The pages of a campaign, and of a history.
import "../characters/copy.js";
import "./done.js";
import { refresh } from "./follow.js";

const here = [...document.querySelectorAll("#campaign-tabs a")].filter((tab) => location.pathname.startsWith(tab.pathname));
if (!document.querySelector("#campaign-tabs [aria-current]")) {
  here.sort((a, b) => b.pathname.length - a.pathname.length)[0]?.setAttribute("aria-current", "page");
}

for (const field of document.querySelectorAll("[data-time-zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.addEventListener("click", (event) => {
  const sorter = event.target.closest("[data-sorts]");
  if (sorter) {
    event.preventDefault();
    history.replaceState(null, "", sorter.href);
    refresh();
  }
});

document.addEventListener("change", ({ target }) => {
  const group = target.closest(".roster tbody");
  if (!group) return;
  const all = group.querySelector("[data-ticks-all]");
  const ticks = [...group.querySelectorAll("[name=characters]")];
  if (target === all) for (const tick of ticks) tick.checked = all.checked;
  all.checked = ticks.every((tick) => tick.checked);
  all.indeterminate = !all.checked && ticks.some((tick) => tick.checked);
});

for (const form of document.querySelectorAll("[data-guarded]")) {
  form.addEventListener("input", () => form.toggleAttribute("data-unsaved", true));
  form.addEventListener("submit", () => form.removeAttribute("data-unsaved"));
  addEventListener("beforeunload", (event) => form.hasAttribute("data-unsaved") && event.preventDefault());
}
