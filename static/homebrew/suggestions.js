// Offers the ruleset's names for the word at the caret. Arrow keys choose, Enter takes, Escape closes.
import { announce, element } from "../site.js";

const MOST = 6;
const names = JSON.parse(document.getElementById("known-names").textContent);
const ARGUMENTS = { has: "entry", levels: "entry", lookup: "table", picked: "slot" };
const list = element("div", { id: "suggestions", className: "suggestions", role: "listbox", ariaLabel: "Known names" });
let field;

function wordAtCaret() {
  const before = field.value.slice(0, field.selectionStart);
  if (field.dataset.suggests !== "formula") return { word: before, among: field.dataset.suggests };
  const [, call, word = ""] = before.match(/(?:(\w+)\(\s*)?([a-z_][\w.-]*)?$/i);
  return { word, among: Object.hasOwn(ARGUMENTS, call) ? ARGUMENTS[call] : "formula" };
}

function matches({ word, among }) {
  const typed = word.trim().toLowerCase();
  if (!typed || Object.hasOwn(names[among], word)) return [];
  const found = Object.entries(names[among]).filter((pair) => pair.join(" ").toLowerCase().includes(typed));
  const rank = ([key, name]) => (key.startsWith(typed) ? 0 : name.toLowerCase().startsWith(typed) ? 1 : 2);
  return found.sort((a, b) => rank(a) - rank(b) || a[0].length - b[0].length).slice(0, MOST);
}

function close() {
  list.remove();
  field?.removeAttribute("aria-activedescendant");
  field?.removeAttribute("aria-controls");
}

function take(option) {
  const start = field.selectionStart - wordAtCaret().word.length;
  const rest = field.value.slice(field.selectionStart).match(/^[\w.-]*/)[0];
  field.setRangeText(option.dataset.key, start, field.selectionStart + rest.length, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function option([key, name], index) {
  const made = element("div", { id: `suggestion-${index}`, role: "option" }, element("code", {}, key), ` ${name}`);
  made.dataset.key = key;
  return made;
}

document.addEventListener("input", ({ target }) => {
  close();
  if (!target.dataset.suggests) return;
  field = target;
  list.replaceChildren(...matches(wordAtCaret()).map(option));
  if (!list.children.length) return;
  field.parentElement.append(list);
  field.setAttribute("aria-controls", list.id);
  announce(`${list.children.length} suggested. Press the down arrow to choose.`);
});

document.addEventListener("keydown", (event) => {
  if (!list.isConnected) return;
  const options = [...list.children];
  const chosen = options.findIndex((each) => each.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const next = options.at(chosen < 0 && step < 0 ? -1 : (chosen + step) % options.length);
    for (const each of options) each.ariaSelected = String(each === next);
    field.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Enter") take(options[Math.max(chosen, 0)]);
  else if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) return close();
  else return;
  event.preventDefault();
});

// The field keeps the focus, so that the list is still there for the click.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => take(target.closest("[role=option]")));
document.addEventListener("focusout", close);
