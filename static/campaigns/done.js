// A dialog's answer says what was done, and where to take it back.
import { panelBody, toast } from "../site.js";

document.body.addEventListener("campaign-done", ({ detail: { words, undo } }) => {
  toast(words, { actions: undo ? { Undo: () => window.htmx.ajax("POST", undo, { target: panelBody }) } : {} });
});
