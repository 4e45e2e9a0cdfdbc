// A sheet's page.
import "./editing.js";
import "./navigation.js";
import "./panels.js";
import { sheet, state } from "./page.js";
import { markBehind } from "./queue.js";

// A live event carries only a revision; the page then asks for what it lacks.
let announced = 0;
const catchUpIfBehind = () => announced > state.revision && ((announced = 0), markBehind());

document.body.addEventListener("changed", ({ detail }) => {
  if (!sheet.dataset.url || !detail.topic.startsWith("character:")) return;
  announced = Math.max(announced, detail.revision || Infinity);
  if ("idle" in sheet.dataset) catchUpIfBehind();
});
document.body.addEventListener("sheet-idle", catchUpIfBehind);
addEventListener("pageshow", ({ persisted }) => persisted && sheet.dataset.url && markBehind());
