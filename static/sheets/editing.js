// Turns typing, buttons and forms into commands.
import { panel, toast } from "../site.js";
import { clearProblem, drafts, fieldName, fieldsNamed, isField, readField, showProblem, writeField } from "./drafts.js";
import { state } from "./page.js";
import { enqueue, handOver, markBehind, takeOver } from "./queue.js";

const PAUSE = { number: 150, text: 500 };

function report(answer) {
  if (!answer.summary) return;
  const revert = () => send({ command: "revert", change: answer.made });
  toast(answer.summary, { actions: answer.undoable ? { Undo: revert } : {} });
}

export function send(fields, { done, refused } = {}) {
  commitDrafts();
  const settled = (status, answer) => {
    if (status < 400) return report(answer), done?.();
    if (!refused?.(answer)) toast(answer.error, { error: true });
    if (status === 409) markBehind();
  };
  enqueue({ fields, settled });
}

// In a counter, -7 means seven fewer, and =-4 exactly that.
function commandFor(field, text) {
  const fields = field.dataset.send ? JSON.parse(field.dataset.send) : { command: "set", key: field.dataset.input };
  if (!("counter" in field.dataset)) return { ...fields, value: text };
  const [, sign, rest] = text.match(/^\s*([-−–+=]?)(.*)$/s);
  const isHitPoints = fields.key === "hp.current";
  if (sign === "" || sign === "=") return isHitPoints ? { command: "set_hp", value: rest } : { ...fields, value: rest };
  if (isHitPoints) return { command: sign === "+" ? "heal" : "damage", amount: rest };
  return { ...fields, command: fields.item ? "adjust_item" : "adjust", by: text };
}

function commit(name) {
  const draft = drafts.get(name);
  if (!draft?.unsent) return;
  clearTimeout(draft.timer);
  draft.unsent = false;
  draft.pending++;
  const { text } = draft;
  const fields = { ...draft.fields };
  const settled = (status, answer) => {
    draft.pending--;
    if (status < 400) draft.revision = answer.made;
    if (draft.unsent || draft.pending) return;
    if (status >= 400) return refuse(name, draft, status, answer);
    drafts.delete(name);
    for (const field of fieldsNamed(name)) if (!("counter" in field.dataset)) field.dataset.saved = text;
    report(answer);
  };
  enqueue({ fields, field: name, settled, prepare: () => (fields.revision = draft.revision) });
}

function refuse(name, draft, status, answer) {
  const settle = (keepMine) => () => {
    for (const field of fieldsNamed(name)) (clearProblem(field), field.focus());
    Object.assign(draft, { problem: null, unsent: true, revision: state.revision });
    delete draft.fields.request_id;
    if (keepMine) return commit(name);
    drafts.delete(name);
    markBehind();
  };
  const choices = status === 409 ? { "Keep mine": settle(true), "Take theirs": settle(false) } : {};
  draft.problem = [answer.error, choices];
  const fields = [...fieldsNamed(name)];
  for (const field of fields) showProblem(field, ...draft.problem);
  if (!fields.some((field) => field.checkVisibility())) {
    toast(`“${draft.text.slice(0, 30)}” is not saved. ${answer.error}`, { error: true, actions: choices, seconds: 30 });
  }
  if (status === 409) markBehind();
}

// A counter waits for Enter or for the focus to leave, since "-1" may be the start of "-15".
function commitDrafts(counters = false) {
  for (const [name, draft] of drafts) if (counters || !draft.counter) commit(name);
}

function draftOf(name, revision) {
  if (!drafts.has(name)) drafts.set(name, { revision, pending: 0 });
  return drafts.get(name);
}

document.addEventListener("input", ({ target: field }) => {
  if (field.form) (field.dataset.edited = ""), isField(field) || clearProblem(field);
  if (!isField(field)) return;
  const name = fieldName(field);
  const text = readField(field);
  const draft = draftOf(name, state.revision);
  const counter = "counter" in field.dataset;
  Object.assign(draft, { text, counter, fields: commandFor(field, text), unsent: true, problem: null });
  clearProblem(field);
  clearTimeout(draft.timer);
  const isNumber = field.classList.contains("number");
  const halfTyped = isNumber && field.dataset.input && /^\s*[-−+]?\s*$/.test(text);
  if (!counter && !halfTyped) draft.timer = setTimeout(commit, isNumber ? PAUSE.number : PAUSE.text, name);
});

document.addEventListener("change", ({ target }) => {
  if (isField(target) && !("counter" in target.dataset)) commit(fieldName(target));
  if (target.dataset.on) {
    const { checked } = target;
    send(JSON.parse(checked ? target.dataset.on : target.dataset.off), { refused: () => void (target.checked = !checked) });
  }
});

document.addEventListener("focusout", ({ target }) => {
  // A field that is being redrawn loses the focus too, and gets it back.
  if (isField(target)) queueMicrotask(() => [...fieldsNamed(fieldName(target))].includes(document.activeElement) || commit(fieldName(target)));
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("input.number, [data-counter]") && !drafts.has(fieldName(target))) target.select();
});

document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (!isField(field) || field.localName !== "input" || event.isComposing) return;
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (event.key === "Enter") commit(fieldName(field));
  if (step && field.inputMode === "numeric" && /^\d+$/.test(field.value)) {
    event.preventDefault();
    field.value = Math.max(Number(field.value) + step, 0);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (event.key === "Escape" && drafts.get(fieldName(field))?.pending === 0) {
    event.preventDefault();
    clearTimeout(drafts.get(fieldName(field)).timer);
    drafts.delete(fieldName(field));
    clearProblem(field);
    markBehind();
  }
});

// After a counter is saved, its new total is selected, ready for the next "-3".
document.body.addEventListener("sheet-changed", () => {
  const field = document.activeElement;
  if (field.matches("[data-counter]") && !drafts.has(fieldName(field))) field.select();
});

const closer = (source) => () => "closes" in source.dataset && panel.contains(source) && panel.close();

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-command]");
  if (button) send(JSON.parse(button.dataset.command), { done: closer(button) });
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.command || event.defaultPrevented) return;
  event.preventDefault();
  const fields = JSON.parse(form.dataset.command);
  if (event.submitter?.name) fields[event.submitter.name] = event.submitter.value;
  const controls = [...form.querySelectorAll("[name]:not(button)")];
  for (const control of controls) {
    clearProblem(control);
    const value = control.type === "checkbox" ? control.checked : control.value;
    if (value === "" || (control.dataset.only ?? fields.command) !== fields.command) continue;
    const [name, inner] = control.name.split(/\.(.*)/);
    fields[name] = inner ? { ...fields[name], [inner]: value } : value;
  }
  const sent = controls.map(readField).join();
  const done = () => {
    if (controls.map(readField).join() === sent) (form.reset(), controls.forEach((control) => delete control.dataset.edited));
    closer(form)();
  };
  const refused = ({ error, field }) => {
    const control = controls.find(({ name }) => name === field || name.endsWith(`.${field}`));
    if (!control?.isConnected) return false;
    showProblem(control, error);
    control.focus();
    return true;
  };
  send(fields, { done, refused });
});

panel.addEventListener("close", () => commitDrafts(true));
document.addEventListener("visibilitychange", () => document.hidden && commitDrafts());
addEventListener("pagehide", () => (commitDrafts(true), handOver()));
addEventListener("beforeunload", (event) => [...drafts.values()].some((draft) => draft.problem?.[1]["Keep mine"]) && event.preventDefault());

for (const { fields, field: name } of takeOver()) {
  if (!name) {
    enqueue({ fields, settled: (status, answer) => status < 400 || toast(answer.error, { error: true }) });
    continue;
  }
  const text = fields.value ?? fields.by ?? fields.amount;
  Object.assign(draftOf(name, fields.revision), { text, fields, unsent: true });
  if (fields.command === "set") for (const field of fieldsNamed(name)) writeField(field, text);
  commit(name);
}
