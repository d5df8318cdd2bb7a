import type { Players } from "./address";
import { find, sentence } from "../dom";
import { sceneAfter } from "./engine";
import type { Scene } from "./engine";

const form = find<HTMLFormElement>("#settings");
const field = (name: string): RadioNodeList => form.elements.namedItem(name) as RadioNodeList;

/** `onChange` is given the rules too if they call for a new game. */
export function listen(onChange: (players: Players, rules?: string) => void): void {
  const players = (): Players =>
    ({
      opponent: field("opponent").value,
      strength: Number(field("strength").value),
      side: field("side").value,
    }) as Players;
  form.onchange = ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    if (["opponent", "strength", "side"].includes(name)) onChange(players());
    else if (name === "rules" && value) onChange(players(), value);
    else find("#other").hidden = false;
  };
  find("#strength input").oninput = showStrength;
  form.onsubmit = (event) => {
    event.preventDefault();
    const [rows, cols, k] = ["rows", "cols", "k"].map((name) => field(name).value);
    try {
      onChange(players(), sceneAfter(`${rows || 0}x${cols || 0}${k ? `k${k}` : ""}`).rules);
    } catch (error) {
      find("#rules-error").textContent = sentence(error);
    }
  };
}

function showStrength(): void {
  find("#strength output").textContent = field("strength").value;
}

export function show(players: Players, { rules, board }: Scene): void {
  const isListed = [...field("rules")].some((input) => (input as HTMLInputElement).value === rules);
  const values = {
    ...players,
    rules: isListed ? rules : "",
    rows: board.rows,
    cols: board.cols,
    k: board.k,
  };
  for (const [name, value] of Object.entries(values)) field(name).value = String(value);
  showStrength();
  find("#strength").hidden = players.opponent !== "expert";
  find("#other").hidden = isListed;
  find("#rules-error").textContent = "";
  find<HTMLFieldSetElement>("#side").disabled = players.opponent === "person";
}
