// Tabs, finding something on the sheet, and the keyboard.
import { element, panel, panelBody } from "../site.js";
import { sheet } from "./page.js";

let current = "play";

function openTab(tab) {
  current = sheet.querySelector(`[data-opens="${CSS.escape(tab)}"]`) ? tab : "play";
  for (const pane of sheet.querySelectorAll("[data-tab]")) pane.hidden = pane.dataset.tab !== current;
  for (const link of sheet.querySelectorAll("[data-opens]")) link.ariaCurrent = link.dataset.opens === current ? "page" : null;
}

function reveal(target) {
  openTab(target.closest("[data-tab]").dataset.tab);
  history.replaceState(null, "", `#${current}`);
  if (target.localName === "details") target.open = true;
  target.scrollIntoView({ block: target.localName === "section" ? "start" : "center" });
  (target.querySelector("input, textarea, [data-panel], [data-command]") ?? target.querySelector("button, summary") ?? target).focus({ preventScroll: true });
  target.classList.add("flash");
  target.onanimationend = () => target.classList.remove("flash");
}

function follow() {
  const name = location.hash.slice(1);
  const section = name.startsWith("s-") && document.getElementById(name);
  if (section) return reveal(section);
  if (name === "main") return;
  openTab(name);
  scrollTo(0, 0);
}

addEventListener("hashchange", follow);
for (const event of ["sheet-swapped", "sheet-changed"]) document.body.addEventListener(event, () => openTab(current));
document.body.addEventListener("sheet-changed", () => (document.title = `${sheet.querySelector("h1").textContent} · Statwright`));
follow();

function matches(words) {
  const found = [];
  for (const label of sheet.querySelectorAll("[data-tab] :is(h2, th[scope=row], dt, .name, summary, .chip, .actions button, textarea)")) {
    const text = label.localName === "textarea" ? label.value : label.firstChild?.textContent ?? "";
    if (label.matches(".facts dt, label") || !words.every((word) => text.toLowerCase().includes(word))) continue;
    const target = label.closest("tr, dl > div, li, details, .chip, .actions button, section");
    const tab = sheet.querySelector(`[data-opens="${label.closest("[data-tab]").dataset.tab}"]`).textContent;
    const value = target?.localName === "section" ? "" : target?.querySelector("[data-value]")?.textContent;
    if (target) found.push({ target, name: label.ariaLabel ?? text, place: `${tab} · ${label.closest("section")?.querySelector("h2").textContent ?? ""}`, value });
  }
  return found.slice(0, 30);
}

function find() {
  const results = element("ul", { className: "lines" });
  const field = element("input", { type: "search", ariaLabel: "Find", placeholder: "A skill, an item, a spell, a word in the notes" });
  field.oninput = () => {
    const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
    const rows = (words.length ? matches(words) : []).map(({ target, name, place, value }) => {
      const button = element("button", { className: "link grow", onclick: () => (panel.close(), reveal(target)) }, `${name} ${value ?? ""}`);
      return element("li", { className: "row" }, button, element("span", { className: "hint" }, place));
    });
    results.replaceChildren(...(rows.length || !words.length ? rows : [element("li", { className: "hint" }, "Nothing on this sheet matches.")]));
  };
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    results.querySelector("button")?.click();
  });
  panelBody.replaceChildren(element("h2", { id: "panel-title", className: "title" }, "Find on the sheet"), field, results);
  panel.showModal();
  field.focus();
}

document.getElementById("find").onclick = find;

document.addEventListener("keydown", (event) => {
  if (panel.open) return;
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  const tab = sheet.querySelectorAll("[data-opens]")[event.code.match(/^Digit(\d)$/)?.[1] - 1];
  // On a Mac, Option with a key types a character.
  const withAlt = event.altKey && !event.ctrlKey && !(typing && /Mac/.test(navigator.platform));
  let act;
  if (withAlt && tab) act = () => (tab.click(), tab.focus());
  else if (withAlt && event.code === "KeyH") act = () => reveal(sheet.querySelector(".hp"));
  else if (!typing && event.key === "/") act = find;
  else if (!typing && event.key === "z" && (event.ctrlKey || event.metaKey)) act = () => document.getElementById("undo")?.click();
  if (act) (event.preventDefault(), act());
});
