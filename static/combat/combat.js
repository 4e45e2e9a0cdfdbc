// What the combat pages share: parts that keep themselves fresh, refusals shown at their form, and request ids.
import { announce, requestId, toast } from "../site.js";

const on = (name, handle) => document.body.addEventListener(name, handle);

// A [data-refresh] part fetches itself again when one of its topics changes, or when this page changed something.
function refresh(wanted = () => true) {
  for (const part of document.querySelectorAll("[data-refresh]")) if (wanted(part)) htmx.trigger(part, "refresh");
}
on("changed", ({ detail }) => refresh((part) => part.dataset.live?.split(" ").includes(detail.topic)));
on("table-changed", () => refresh());

const shown = new WeakMap();
const newsOf = (part) => [...part.querySelectorAll("[data-announce]")].map((each) => each.dataset.announce || each.textContent).join(" ");
on("htmx:beforeSwap", ({ detail }) => {
  // Even an empty swap into the panel would open it, and take the focus from the field at fault.
  if (detail.xhr.getResponseHeader("HX-Reswap") === "none") detail.shouldSwap = false;
  const part = detail.target;
  if (!part.matches("[data-refresh]") || !detail.shouldSwap) return;
  // Replacing a button between its press and its release would lose the click, so only news is swapped in.
  detail.shouldSwap = shown.get(part)?.html !== detail.serverResponse;
  shown.set(part, { html: detail.serverResponse, news: newsOf(part), focused: part.contains(document.activeElement) });
});
on("htmx:afterSwap", ({ target: part }) => {
  const before = shown.get(part);
  if (!before) return;
  if (newsOf(part) !== before.news) announce(newsOf(part));
  if (before.focused && !part.contains(document.activeElement)) part.focus({ preventScroll: true });
});

// A request keeps its id until the server has answered, so sending it again after a lost connection counts once.
on("htmx:configRequest", ({ detail: { elt, verb, parameters } }) => {
  if (verb !== "post" || !elt.closest("[data-combat]")) return;
  parameters.request_id = elt.dataset.request ??= requestId();
  for (const field of elt.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  for (const slot of elt.querySelectorAll("[data-problem]")) slot.hidden = true;
});
on("htmx:afterRequest", ({ detail: { elt, xhr, successful } }) => {
  if (xhr.status) delete elt.dataset.request;
  if (successful && xhr.status < 300 && elt.matches("form[data-combat]") && elt.elements.faces) elt.elements.faces.value = "";
});

on("problem", ({ target, detail: { message, field, asks } }) => {
  const slot = target.querySelector(":scope > [data-problem]");
  if (!slot) return toast(message, { error: true });
  slot.classList.toggle("error", !asks);
  slot.hidden = false;
  slot.textContent = message;
  const input = [...target.elements].find(({ name }) => field && (name === field || name?.endsWith(`.${field}`)));
  if (!input) return;
  input.closest("details")?.setAttribute("open", "");
  if (asks) input.value = `${input.value.trim()} `;
  else input.setAttribute("aria-invalid", "true");
  input.focus();
});

// A [data-switch] shows the fieldsets of its form that fit it: data-when is "blank" or "chosen".
on("change", ({ target }) => {
  if (target.matches("[data-private]")) localStorage.setItem(PRIVATE, target.checked ? "yes" : "");
  if (!target.matches("[data-switch]")) return;
  for (const group of target.form.querySelectorAll("[data-when]")) {
    group.hidden = group.disabled = (group.dataset.when === "blank") === Boolean(target.value);
  }
});

// "To the GM alone" stays as it was last left, for one-tap rolls too.
const PRIVATE = `private-rolls:${document.body.dataset.user}`;
export const rollsPrivately = () => Boolean(localStorage.getItem(PRIVATE));
const recallPrivacy = (root) => root.querySelectorAll("[data-private]").forEach((box) => (box.checked = rollsPrivately()));
recallPrivacy(document);
on("htmx:load", ({ target }) => recallPrivacy(target));
