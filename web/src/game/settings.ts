// The form that chooses the opponent, the side, the board, the rule and the opening.

import { find, sentence } from "../dom";
import { sceneAfter } from "./engine";
import type { Scene, Side } from "./engine";
import { complaintAbout } from "./fields";
import type { Opponent, Players } from "./sitting";

export interface Choice {
  side?: Side;
  swap2?: boolean;
  rules?: string;
}

interface Listener {
  onOpponent(opponent: Opponent): void;
  /** What the form now says, but for a board that is still being typed. */
  onChoice(choice: Choice): void;
  onStart(): void;
}

const OTHER = "other";
const GOMOKU = "15x15k5";
const FREESTYLE = "freestyle";
const form = find<HTMLFormElement>("#settings");
const field = (name: string): RadioNodeList => form.elements.namedItem(name) as RadioNodeList;
const numbers = [...form.querySelectorAll<HTMLInputElement>("#other input")];
const side = (): Side => field("side").value as Side;
/** The small boards need no choice of rule. */
const hasRule = (): boolean => [GOMOKU, OTHER].includes(field("rules").value);
const withRule = (board: string): string =>
  hasRule() && field("rule").value !== FREESTYLE ? `${board} ${field("rule").value}` : board;
const swap2 = (): boolean => hasRule() && field("opening").value === "swap2";
const listed = (): string | undefined =>
  field("rules").value === OTHER ? undefined : withRule(field("rules").value);
/** Until the person types a size, the fields start from that of the game. */
let hasTyped = false;

export function listen({ onOpponent, onChoice, onStart }: Listener): void {
  form.oninput = ({ target }) => {
    unfold();
    if (!numbers.includes(target as HTMLInputElement)) return;
    hasTyped = true;
    onChoice({});
  };
  form.onchange = ({ target }) => {
    const { name } = target as HTMLInputElement;
    if (name === "opponent" || name === "strength")
      onOpponent({ opponent: field("opponent").value, strength: Number(field("strength").value) });
    else if (["side", "rules", "rule", "opening"].includes(name))
      onChoice(listed() ? { side: side(), swap2: swap2(), rules: listed() } : { side: side() });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    onStart();
  };
}

/** The side and the board for a new game. If the board will not do, this says why instead. */
export function chosen(): Required<Choice> | undefined {
  const rules = listed();
  if (rules) return { side: side(), swap2: swap2(), rules };
  const complaints = numbers.map(complaintAbout);
  const wrong = complaints.findIndex(Boolean);
  if (wrong >= 0) return complain(complaints[wrong], numbers[wrong]);
  try {
    return { side: side(), swap2: swap2(), rules: sceneAfter(typed(), swap2()).rules };
  } catch (error) {
    return complain(sentence(error), numbers.at(-1));
  }
}

function typed(): string {
  const [rows, cols, k] = numbers.map((it) => it.valueAsNumber);
  return withRule(`${rows}x${cols}${k ? `k${k}` : ""}`);
}

function typedInFull(): string | undefined {
  try {
    return sceneAfter(typed()).rules;
  } catch {
    return undefined;
  }
}

function complain(complaint = "", field?: HTMLElement): undefined {
  find("#rules-error").textContent = complaint;
  field?.focus();
  find("#rules-error").scrollIntoView({ block: "nearest" });
}

/** Sets the whole form from a game that came from elsewhere. */
export function show({ opponent, strength, side, swap2 }: Players, scene: Scene): void {
  const { rows, cols, k, rule } = scene.board;
  const board = `${rows}x${cols}k${k}`;
  const isSmall = !swap2 && [...field("rules")].some((it) => it.value === scene.rules);
  const isListed = board === GOMOKU || isSmall;
  const opening = swap2 ? "swap2" : "free";
  const values = { opponent, strength, side, rule, opening, rules: isListed ? board : OTHER };
  for (const [name, value] of Object.entries(values)) field(name).value = String(value);
  hasTyped &&= isListed;
  unfold();
}

export function showOpponent({ opponent, strength }: Opponent): void {
  [field("opponent").value, field("strength").value] = [opponent, String(strength)];
  unfold();
}

export function showSide(side: Side): void {
  field("side").value = side;
}

/** Shows the Start button wherever the form asks for something other than the game on the board. */
export function offerStart(players: Players, scene: Scene, isAtStake: boolean): void {
  const { rules, board, hasDefaultK } = scene;
  // A number in a row that merely goes with this size must not stay for the next.
  const shown = { rows: board.rows, cols: board.cols, k: hasDefaultK ? "" : board.k };
  if (!hasTyped)
    for (const [name, value] of Object.entries(shown)) field(name).value = String(value);
  const isSameStart = side() === players.side && swap2() === players.swap2;
  find("#start").hidden = (listed() ?? typedInFull()) === rules && isSameStart;
  find("#start p").hidden = !isAtStake;
}

/** Shows the parts that the choices call for. */
function unfold(): void {
  find("#strength output").textContent = field("strength").value;
  find("#strength").hidden = field("opponent").value !== "expert";
  find<HTMLFieldSetElement>("#side").disabled = field("opponent").value === "person";
  find("#other").hidden = field("rules").value !== OTHER;
  find("#rule").hidden = find("#opening").hidden = !hasRule();
  find("#rules-error").textContent = "";
  numbers.forEach((it) => it.removeAttribute("aria-invalid"));
}
