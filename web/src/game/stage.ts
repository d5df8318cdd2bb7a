// The page's one board, and which of the game and the analysis has it.

import { find } from "../dom";
import { BoardView } from "./board";
import type { Picture } from "./board";
import * as look from "./look";
import { say } from "./words";

export interface Face {
  pick(cell: string): void;
  /** Says whether the key meant anything. */
  press(key: string): boolean;
  draw(): void;
  /** Another has taken the stage. */
  leave(): void;
}

let face: Face | undefined;

const board = new BoardView(find("#board"), find("#key"), {
  onPick: (cell) => face?.pick(cell),
  onAim: (cell) => say(find("#status").textContent, `Tap ${cell} again to play there.`),
});

addEventListener("keydown", (event) => {
  const { altKey, ctrlKey, metaKey, shiftKey, defaultPrevented, key, target } = event;
  const isForAControl = target instanceof HTMLInputElement && key !== "Escape";
  const isTaken = defaultPrevented || isForAControl || document.querySelector("dialog[open]");
  if (altKey || ctrlKey || metaKey || shiftKey || isTaken) return;
  if (face?.press(key)) event.preventDefault();
});

export function take(next: Face): void {
  if (face !== next) face?.leave();
  face = next;
}

export function redraw(): void {
  face?.draw();
}

export function show(picture: Picture): void {
  look.offer(picture.board);
  board.show(picture);
}

/** For a control that changes the board from further down the page. */
export function bringIntoView(): void {
  find("#board").scrollIntoView({ block: "nearest" });
}
