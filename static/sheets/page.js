// Keeps the page equal to the server's sheet, without disturbing what is being typed.
import { announce, panel, panelBody, postJson } from "../site.js";
import { drafts, fieldName, isField, readField, restoreProblem, writeField } from "./drafts.js";

export const sheet = document.getElementById("sheet");
export const state = { revision: Number(sheet.dataset.revision) };
const FOCUSABLE = "a[href], button, input:not([type=hidden]), select, textarea, summary";

export function held() {
  const marks = Array.from(sheet.querySelectorAll("[data-mark]"), (region) => region.dataset.mark);
  return { revision: state.revision, marks: marks.join(" ") };
}

export async function catchUp() {
  const response = await postJson(`${sheet.dataset.url}changes/`, held());
  if (response.status === 404) location.reload();
  if (response.ok && !response.redirected) show(await response.json());
  return response;
}

// `ownField` names the field whose edit this answers.
export function show(answer, ownField) {
  if (answer.revision < state.revision) return;
  state.revision = answer.revision;
  showValues(answer.values);
  for (const [key, text] of Object.entries(answer.inputs)) {
    for (const field of document.querySelectorAll(`[data-input="${key}"]`)) {
      const beingTyped = key === ownField && field === document.activeElement && !("counter" in field.dataset);
      if (!drafts.has(key) && !beingTyped && readField(field) !== text) writeField(field, text);
    }
  }
  if (answer.regions.length) keepingFocus(sheet, () => answer.regions.forEach(swapRegion));
  for (const button of document.querySelectorAll(".overridden")) button.classList.remove("overridden");
  for (const key of answer.overridden) {
    for (const button of document.querySelectorAll(`.value[data-explain="${key}"]`)) button.classList.add("overridden");
  }
  document.body.dispatchEvent(new CustomEvent("sheet-changed"));
}

function showValues(values) {
  const said = new Map();
  for (const cell of sheet.querySelectorAll("[data-value]")) {
    const text = values[cell.dataset.value];
    if (text === undefined || text === cell.textContent) continue;
    cell.textContent = text;
    const button = cell.parentElement;
    button.classList.add("flash");
    button.onanimationend = () => button.classList.remove("flash");
    said.set(cell.dataset.value, button.textContent);
  }
  for (const flag of sheet.querySelectorAll("[data-unless]")) {
    if (flag.dataset.unless in values) flag.hidden = values[flag.dataset.unless] === "yes";
  }
  const words = [...said.values()];
  if (words.length) announce(words.slice(0, 5).join(", ") + (words.length > 5 ? `, and ${words.length - 5} more` : ""));
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function swapRegion(html) {
  const fresh = parse(html).firstElementChild;
  for (const kept of fresh.querySelectorAll("template[data-keep]")) kept.replaceWith(document.getElementById(kept.dataset.keep));
  replace(document.getElementById(fresh.id), fresh);
}

function replace(old, fresh) {
  for (const details of old.querySelectorAll("details[id]")) {
    const twin = fresh.querySelector(`details[id="${details.id}"]`);
    if (twin) twin.open = details.open;
  }
  // What was typed into a form that has not been sent yet.
  for (const field of old.querySelectorAll("form[data-command] [name]:not(button)")) {
    const twin = fresh.querySelector(`form${signature(field.form)} [name="${field.name}"]`);
    if (twin && "edited" in field.dataset) (writeField(twin, readField(field)), (twin.dataset.edited = ""));
  }
  old.replaceWith(fresh);
  for (const field of fresh.querySelectorAll("[data-input], [data-send]")) {
    const draft = drafts.get(fieldName(field));
    if (draft) (writeField(field, draft.text), restoreProblem(field));
  }
  window.htmx.process(fresh);
}

// A selector for the same control in new markup.
function signature(control) {
  const name = ["id", "data-input", "data-explain", "data-roll", "data-panel", "data-command", "name", "href", "aria-label"]
    .find((attribute) => control.hasAttribute(attribute));
  return name ? `[${name}="${CSS.escape(control.getAttribute(name))}"]` : control.localName;
}

function keepingFocus(root, change) {
  const active = document.activeElement;
  if (!root.contains(active)) return change();
  const places = [];
  for (let place = active.parentElement.closest("[id]"); place; place = place.parentElement?.closest("[id]")) {
    places.push([place.id, [...place.querySelectorAll(FOCUSABLE)].indexOf(active)]);
  }
  const { selectionStart, selectionEnd, value, scrollTop } = active;
  change();
  document.body.dispatchEvent(new CustomEvent("sheet-swapped"));
  if (document.activeElement === active) return;
  const [id, index] = places.find(([id]) => document.getElementById(id));
  const place = document.getElementById(id);
  const controls = place.querySelectorAll(FOCUSABLE);
  const twin = active.isConnected ? active : place.querySelector(signature(active));
  (twin ?? controls[Math.min(index, controls.length - 1)] ?? place.closest("[tabindex]"))?.focus({ preventScroll: true });
  if (twin && typeof selectionStart === "number") {
    // A saved "1." comes back as "1"; the field that is being typed in keeps its own spelling.
    if (isField(twin) && twin.value !== value && active.dataset.saved === value) (twin.value = value), (twin.dataset.saved = value);
    twin.setSelectionRange(selectionStart, selectionEnd);
    twin.scrollTop = scrollTop;
  }
}

let refreshes = 0;

export async function refreshPanel(isStale) {
  const live = panel.open && panelBody.querySelector("[data-refresh]");
  if (!live) return;
  const turn = ++refreshes;
  const revision = state.revision;
  const response = await fetch(live.dataset.refresh, { headers: { "HX-Target": live.id } });
  const html = await response.text();
  if (turn !== refreshes || !live.isConnected || revision !== state.revision || isStale()) return;
  if (response.status === 404) panel.close();
  const fresh = response.ok && parse(html).getElementById(live.id);
  if (fresh) keepingFocus(panel, () => replace(live, fresh));
  document.body.dispatchEvent(new CustomEvent("panel-changed"));
}
