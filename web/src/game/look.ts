// Whether a large board is drawn as players of five in a row have it: black and white stones on the
// crossings, with their moves' numbers, and row 1 at the bottom.

import { find, onPress } from "../dom";
import { recall, remember } from "../storage";
import type { Diagram } from "./engine";

const KEY = "noughts-look";
const STONES = "stones";

const isChosen = (): boolean => recall(KEY) === STONES;

export function isDense({ rows, cols }: Diagram): boolean {
  return Math.max(rows, cols) > 7;
}

export function hasStones(board: Diagram): boolean {
  return isDense(board) && isChosen();
}

/** Where row 1 is on that board, or on a large one. */
export function firstRow(board?: Diagram): "top" | "bottom" {
  return (board ? hasStones(board) : isChosen()) ? "bottom" : "top";
}

export function offer(board: Diagram): void {
  find("#stones").hidden = !isDense(board);
  find("#stones").setAttribute("aria-pressed", String(isChosen()));
}

export function listen(onChange: () => void): void {
  onPress("#stones", () => {
    remember(KEY, isChosen() ? "marks" : STONES);
    onChange();
  });
}
