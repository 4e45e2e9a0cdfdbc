// What has been typed and is not saved yet. A draft outlives any redrawing of its field.
import { element } from "../site.js";

// By field name: {text, revision, timer, problem}. `revision` is the one that the typing started from.
export const drafts = new Map();
let problems = 0;

export const isField = (node) => node.matches?.("[data-input], [data-send]") ?? false;
export const fieldName = (field) => field.dataset.input ?? field.id;
export const readField = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

export function fieldsNamed(name) {
  return document.querySelectorAll(`[data-input="${CSS.escape(name)}"], [data-send][id="${CSS.escape(name)}"]`);
}

export function writeField(field, text) {
  if (field.type === "checkbox") field.checked = text === "true";
  else field.value = text;
}

export function clearProblem(field) {
  document.getElementById(field.dataset.problem)?.remove();
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-errormessage");
}

// `choices` maps a button's label to what it does.
export function showProblem(field, message, choices = {}) {
  clearProblem(field);
  const note = element("div", { className: "problem", id: `problem-${++problems}`, role: "alert" }, message);
  for (const [label, onclick] of Object.entries(choices)) note.append(" ", element("button", { type: "button", onclick }, label));
  field.dataset.problem = note.id;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", note.id);
  const cell = field.closest("tr")?.firstElementChild ?? field.closest(".pairs > div")?.firstElementChild;
  if (cell) cell.append(note);
  else (field.closest("form, .hp, .field, .check") ?? field).after(note);
}

export function restoreProblem(field) {
  const problem = drafts.get(fieldName(field))?.problem;
  if (problem) showProblem(field, ...problem);
}
