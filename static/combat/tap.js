// One tap on a sheet's [data-roll] button rolls it. With Shift, a right click or a long press, the dice box opens on it.
import { postJson, requestId, toast } from "../site.js";
import { rollsPrivately } from "./combat.js";

const MOST_FACES = 20;
const diceButton = () => document.getElementById("dice-button");

function openDiceBox(key) {
  htmx.ajax("GET", `${diceButton().getAttribute("hx-get")}?${new URLSearchParams({ key })}`, "#panel-body");
}

function inWords({ label, total, expression, dice, outcome, private: isPrivate }) {
  const faces = dice.slice(0, MOST_FACES).map((die) => die.face).join(", ") + (dice.length > MOST_FACES ? "…" : "");
  const sentences = [`${label}: ${total}${faces && ` (${expression}, rolled ${faces})`}`, outcome, isPrivate && "To the GM alone"];
  return sentences.filter(Boolean).join(". ");
}

async function roll(key) {
  const actions = { Options: () => openDiceBox(key) };
  try {
    const response = await postJson(diceButton().dataset.rolls, { key, private: rollsPrivately(), request_id: requestId() });
    const answer = await response.json();
    if (response.ok) toast(inWords(answer), { actions, seconds: 12 });
    else toast(answer.error, { error: true });
  } catch {
    toast("The server cannot be reached, so nothing was rolled.", { error: true });
  }
}

for (const name of ["click", "contextmenu"]) {
  document.addEventListener(name, (event) => {
    const key = event.target.closest("[data-roll]")?.dataset.roll;
    if (!key) return;
    event.preventDefault();
    (name === "contextmenu" || event.shiftKey ? openDiceBox : roll)(key);
  });
}
