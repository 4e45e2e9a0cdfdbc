// The editors of homebrew and house rules: lines that come and go, and each fault beside its field.
import { element } from "../site.js";
import "./suggestions.js";

const form = document.getElementById("editor");
const preview = document.getElementById("preview");
const numbers = [...form.elements].map(({ name }) => Number(name?.split(".")[1]) || 0);
let lastNumber = Math.max(...numbers);

form.addEventListener("click", ({ target }) => {
  const section = target.closest("section");
  if (target.matches("[data-adds]")) {
    const blank = section.querySelector("template");
    blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll(".NEW.", `.${++lastNumber}.`));
    blank.previousElementSibling.querySelector("input, textarea").focus();
  } else if (target.matches("[data-removes]")) {
    target.closest(".line").remove();
    section.querySelector("[data-adds]").focus();
    form.dispatchEvent(new Event("input"));
  }
});

preview.addEventListener("htmx:afterSwap", () => {
  for (const problem of form.querySelectorAll(".problem")) problem.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  const fault = preview.querySelector("[data-place]");
  const field = fault && document.getElementById(`box-${fault.dataset.place}`);
  // A form that nobody has typed in yet is not at fault.
  if (!field || !form.hasAttribute("data-unsaved")) return;
  field.setAttribute("aria-invalid", "true");
  document.getElementById(`about-${field.name}`).append(element("p", { className: "problem" }, fault.textContent));
});
