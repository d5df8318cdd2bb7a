import type { BoardView, Note } from "./board";
import { button, enable, find, html, onPress } from "./dom";
import { stateAfter } from "./engine";
import type { Review, State } from "./engine";
import { say } from "./words";

/** Steps through a finished game. `onLeave` is told the move to retry, if there is one. */
export function open(
  review: Review,
  { rules, moves }: State,
  view: BoardView,
  onLeave: (retry?: number) => void,
): void {
  let index = review.keyMove ?? 0;
  const chips = review.moves.map(({ cell, player, mistake }, at) => {
    const chip = button(`${cell}${mistake ? "?" : ""}`, () => show(at));
    chip.className = mistake ? "mistake" : "";
    chip.setAttribute(
      "aria-label",
      `Move ${at + 1}: ${player.toUpperCase()} ${cell}${mistake ? ", a mistake" : ""}`,
    );
    return chip;
  });

  function show(at: number): void {
    const move = review.moves[at];
    if (!move) return;
    index = at;
    const notes = new Map<string, Note>();
    const sides = move.player === "x" ? "OX" : "XO";
    move.line.forEach((cell, step) => {
      const brief = String(step + 1);
      notes.set(cell, { kind: "step", words: `${brief}. ${sides[step % 2]}`, brief });
    });
    for (const cell of move.better) notes.set(cell, { kind: "good", words: "better", brief: "✓" });
    view.show({
      board: stateAfter([rules, ...moves.slice(0, at + 1)].join(" ")).board,
      last: move.cell,
      notes,
    });
    say(`Move ${at + 1}${move.mistake ? ": a mistake" : ` of ${moves.length}`}`, move.comment);
    chips.forEach((chip, other) => chip.setAttribute("aria-current", String(other === at)));
    enable("#review-back", at > 0);
    enable("#review-on", at + 1 < moves.length);
  }

  onPress("#review-back", () => show(index - 1));
  onPress("#review-on", () => show(index + 1));
  onPress("#review-retry", () => onLeave(index));
  onPress("#review-close", () => onLeave());
  find("#review-moves").replaceChildren(...chips.map((chip) => html("li", {}, chip)));
  find("#review-summary").textContent = review.summary;
  setShown(true);
  show(index);
  find("#review-on").focus({ preventScroll: true });
}

export function setShown(isShown: boolean): void {
  find("#review").hidden = !isShown;
  find("#actions").hidden = isShown;
}
