// Shows a study: the board, the engine's lines, the moves and the buttons.

import { button, centre, enable, find, html, onPress } from "../dom";
import type { Side, Step, StudyScene } from "../game/engine";
import { NO_NOTES, ofBestLines, withForbidden } from "../game/notes";
import * as stage from "../game/stage";
import { say } from "../game/words";

const LINES = 3;
const BUTTONS: Record<string, Step> = {
  "#study-first": "first",
  "#study-back": "back",
  "#study-on": "forward",
  "#study-last": "last",
  "#study-engine": "toggleEngine",
  "#study-promote": "promote",
  "#study-delete": "delete",
  "#study-restore": "restore",
  "#study-review": "review",
  "#study-set-up": "beginSetUp",
  "#editor-clear": "delete",
  "#editor-cancel": "cancelSetUp",
  "#editor-done": "finishSetUp",
};

const [list, editor] = [find("#study-moves"), find<HTMLFormElement>("#editor")];
/** They stay as their lines change, so that none goes from under the focus. */
const lineButtons = Array.from({ length: LINES }, () => html("button"));
let take: (step: Step) => void;

export function listen(listener: typeof take): void {
  take = (step) => {
    listener(step);
    stage.bringIntoView();
  };
  for (const [selector, step] of Object.entries(BUTTONS)) onPress(selector, () => take(step));
  editor.onchange = ({ target }) => {
    const { name, value } = target as HTMLInputElement & { value: Side };
    take(name === "brush" ? { brush: value } : { toMove: value });
  };
  find("#study-lines").replaceChildren(...lineButtons);
}

/** A notice takes the place of the usual line under the headline. */
export function show(scene: StudyScene, notice?: string): void {
  const { editing, last, canGoOn } = scene;
  find("#panel").hidden = true;
  [find("#study").hidden, editor.hidden] = [editing !== null, editing === null];
  say(scene.headline, notice ?? scene.detail);
  for (const name of ["brush", "toMove"] as const)
    (editor.elements.namedItem(name) as RadioNodeList).value = editing?.[name] ?? "";
  const usable = {
    "#study-first, #study-back, #study-delete": last !== null,
    "#study-on, #study-last": canGoOn,
    "#study-promote": scene.canPromote,
    "#study-review": scene.moves.length > 0 && !scene.isReviewing,
    "#editor-done": !editing?.fault,
  };
  for (const [selectors, isUsable] of Object.entries(usable))
    selectors.split(", ").forEach((it) => enable(it, isUsable));
  find("#study-restore").hidden = !scene.canRestore;
  find("#study-engine").setAttribute("aria-pressed", String(scene.isEngineOn));
  showMoves(scene);
  showThoughts(scene);
}

export function showThoughts(scene: StudyScene): void {
  const { board, last, lines, editing } = scene;
  const notes = withForbidden(lines ? ofBestLines(lines.outcomes) : NO_NOTES, board);
  stage.show({ board, last, notes, playable: editing?.brush ?? board.toMove, sharesArrows: true });
  find("#study-progress").textContent = progress(scene);
  lineButtons.forEach((element, rank) => {
    const line = lines?.lines[rank];
    element.hidden = !line;
    if (!line || element.dataset.line === JSON.stringify(line)) return;
    element.dataset.line = JSON.stringify(line);
    const verdict = html("strong", { class: line.isProved ? "proved" : "" }, line.verdict);
    const moves = line.moves.map((cell) => html("span", {}, ` ${cell}`));
    element.replaceChildren(verdict, ...moves);
    // A click on a later move plays the line as far as that.
    element.onclick = ({ target }) =>
      take({ play: line.moves.slice(0, 1 + Math.max(moves.indexOf(target as HTMLElement), 0)) });
  });
}

function progress({ lines, board, isEngineOn, isReviewing }: StudyScene): string {
  if (!board.toMove || isReviewing) return "";
  if (isEngineOn) return lines?.progress ?? "Thinking…";
  return lines ? `${lines.progress}, stopped` : "The engine is stopped.";
}

function showMoves({ moves, current }: StudyScene): void {
  if (list.dataset.moves !== JSON.stringify(moves)) {
    list.dataset.moves = JSON.stringify(moves);
    list.replaceChildren(...moves.map(listed));
  }
  const chips = [...list.querySelectorAll("button")];
  const here = moves.findIndex(({ node }) => node === current);
  chips.forEach((chip, at) => {
    chip.setAttribute("aria-current", String(at === here));
    // The arrows go through the moves, so the list is one stop for Tab.
    chip.tabIndex = at === Math.max(here, 0) ? 0 : -1;
  });
  centre(chips[Math.max(here, 0)], list);
}

function listed(move: StudyScene["moves"][number]): HTMLElement {
  const { node, number, cell, side, isMistake, depth, opens, closes } = move;
  const chip = button(`${cell}${isMistake ? "?" : ""}`, () => take({ goTo: node }));
  chip.prepend(html("small", {}, String(number)));
  chip.className = [side, isMistake && "mistake", depth > 0 && "variation"]
    .filter(Boolean)
    .join(" ");
  const about = [
    `Move ${number}: ${side.toUpperCase()} ${cell}`,
    isMistake && "a mistake",
    depth > 0 && "in a variation",
  ];
  chip.setAttribute("aria-label", about.filter(Boolean).join(", "));
  return html("span", {}, opens ? "(" : "", chip, ")".repeat(closes));
}
