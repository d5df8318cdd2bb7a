// The dialog that referees and analyses a pasted board.

import * as address from "./address";
import { BoardView, outcomeNotes } from "./board";
import { button, find, html, sentence } from "../dom";
import { askOutcomes, verdictOn } from "./engine";
import type { Answer, Diagram, ReadOptions, Verdict } from "./engine";
import { ask } from "./search";

/** Many times the largest board, however it is drawn. */
const LONGEST_TEXT = 200_000;

const dialog = find<HTMLDialogElement>("#paste");
const text = find<HTMLTextAreaElement>("#paste-text");
const k = find<HTMLInputElement>("#paste-k input");
const report = find("#paste-verdict");
const picture = find("#paste-board");
const view = new BoardView(picture);
let searches = new AbortController();
/** The reader's suggestions that the person has taken up. */
let cures: ReadOptions = {};

export function listen(): void {
  find("#paste-open").onclick = open;
  dialog.onclose = () => searches.abort();
  k.oninput = check;
  text.oninput = () => {
    cures = {};
    check();
  };
  document.addEventListener("paste", ({ clipboardData, target }) => {
    if (dialog.open || target instanceof HTMLInputElement) return;
    [text.value, cures] = [clipboardData?.getData("text") ?? "", {}];
    // Opened at once, the text box would be pasted into as well.
    setTimeout(open);
  });
}

function open(): void {
  dialog.showModal();
  check();
}

function check(): void {
  searches.abort();
  searches = new AbortController();
  picture.hidden = true;
  report.replaceChildren();
  if (!text.value.trim()) return;
  const options = k.value ? { ...cures, k: k.value } : cures;
  try {
    if (text.value.length > LONGEST_TEXT) throw new Error("that is too long to be one board");
    if (!k.validity.valid) throw new Error("the number in a row must be from 1 to 26");
    const verdict = verdictOn(text.value, options);
    report.append(html("h3", {}, verdict.verdict));
    if (verdict.board && verdict.game) show(verdict.board, verdict.game);
    report.append(...advise(verdict));
  } catch (error) {
    report.append(html("p", {}, sentence(error)));
  }
}

function show(board: Diagram, game: string): void {
  picture.hidden = false;
  view.show({ board });
  const turn = board.toMove ? `${board.toMove.toUpperCase()} to move. ` : "";
  const line =
    board.winningCells.length > 0 ? `The line is ${board.winningCells.join(", ")}. ` : "";
  const detail = report.appendChild(html("p", {}, `${board.k} in a row wins. ${turn}${line}`));
  if (!board.toMove) return;
  ask(askOutcomes(game), searches.signal).then(
    (found) => {
      const { outcomes } = JSON.parse(found) as Extract<Answer, { outcomes: unknown }>;
      detail.append(
        outcomes.result
          ? `With best play: ${outcomes.result}.`
          : "The result could not be proved in time.",
      );
      view.show({ board, notes: outcomeNotes(outcomes) });
    },
    (error) => detail.append(sentence(error)),
  );
}

function advise({ advice, game }: Verdict): HTMLElement[] {
  const cure = ([condition, option, value]: [string, string, string]): HTMLElement =>
    button(`Read it as if ${condition}`, () => {
      if (option === "k") k.value = value;
      else cures[option] = value;
      text.focus();
      check();
    });
  const parts = advice.flatMap((it) => [html("p", {}, sentence(it.text)), ...it.cures.map(cure)]);
  if (!game) return parts;
  const takeUp = button(game.includes("/") ? "Play on from here" : "Open this game", () => {
    dialog.close();
    location.hash = address.of(game);
  });
  return [...parts, takeUp];
}
