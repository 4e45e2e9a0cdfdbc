// A button with data-copy-field="ID" copies that field.
import { toast } from "../site.js";

document.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.closest("[data-copy-field]")?.dataset.copyField);
  if (!field) return;
  field.select();
  // navigator.clipboard is missing on plain http, as on the phones at a table.
  toast(document.execCommand("copy") ? "Copied" : "Copy the selected text.");
});
