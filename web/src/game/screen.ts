// Shows a scene: the board, the words about it, the buttons and the score.

import { enable, find, html, onPress } from "../dom";
import type { Action, Scene } from "./engine";
import { NO_NOTES, ofOutcomes, ofSketch, withForbidden, withHint } from "./notes";
import type { Notes } from "./notes";
import * as review from "./review";
import * as score from "./score";
import { counts, hasSameOpponent } from "./sitting";
import type { Sitting } from "./sitting";
import * as stage from "./stage";
import { say } from "./words";

export function listen(act: (action: Action) => void): void {
  review.listen(act);
  const buttons: Record<string, Action> = {
    "#take-x": { take: "x" },
    "#take-o": { take: "o" },
    "#add-two": "addTwo",
    "#undo": "undo",
    "#redo": "redo",
    "#hint": "hint",
    "#outcomes": "toggleOutcomes",
    "#review-open": "toggleReview",
    "#review-retry": "retry",
    "#review-close": "toggleReview",
  };
  for (const [button, action] of Object.entries(buttons)) onPress(button, () => act(action));
}

/** A notice takes the place of the usual line under the headline. */
export function show(scene: Scene, sitting: Sitting, notice?: string): void {
  const { board, last, asides, sketch, isPersonsTurn } = scene;
  find("#panel").hidden = false;
  find("#study").hidden = find("#editor").hidden = true;
  if (asides.review.is === "ready" && sketch) {
    review.show(asides.review.answer, sketch);
    stage.show({
      board,
      last,
      hint: sketch.line.at(-1)?.[0],
      notes: ofSketch(sketch),
      sharesArrows: true,
    });
    if (notice) say(find("#status").textContent, notice);
  } else {
    review.setShown(false);
    const hint = asides.hint.is === "ready" ? asides.hint.answer.cell : undefined;
    const playable = isPersonsTurn ? board.toMove : null;
    stage.show({ board, last, hint, playable, notes: notesOn(scene, hint) });
    describe(scene, sitting, notice ?? aside(scene));
  }
  enable("#undo", scene.canUndo);
  enable("#redo", scene.canRedo);
  enable("#hint", scene.canHint);
  find("#swap2").hidden = scene.choices.length === 0;
  find("#add-two").hidden = !scene.choices.includes("addTwo");
  enable("#review-open", asides.review.is === "unwanted");
  find("#outcomes").setAttribute("aria-pressed", String(scene.showsOutcomes));
  find("#review-open").hidden = !scene.result || !last;
  // They have nothing to say of a finished game, and Review needs their room.
  find("#hint").hidden = find("#outcomes").hidden = scene.result !== null;
  showScore(scene, sitting);
}

function notesOn({ board, asides: { outcomes } }: Scene, hint?: string): Notes {
  const results = outcomes.is === "ready" ? ofOutcomes(outcomes.answer) : NO_NOTES;
  const notes = withForbidden(results, board);
  return hint ? withHint(notes, hint) : notes;
}

function describe(scene: Scene, sitting: Sitting, aside?: string): void {
  const { board, isComputersTurn } = scene;
  const mover = board.toMove?.toUpperCase();
  const turn = sitting.opponent === "person" ? `${mover} to move` : `Your move, ${mover}`;
  // An opponent who was not there neither boasts nor congratulates.
  const ending = hasSameOpponent(sitting) ? scene.closingMessage : scene.result;
  const task =
    scene.choices.length > 0 ? "Choose a side" : scene.canHint ? turn : `Put down an ${mover}`;
  const status = ending ?? (isComputersTurn ? "Thinking…" : task);
  const last = board.cells.find(({ name }) => name === scene.last);
  const move = last && `${last.mark?.toUpperCase()} played ${last.name}`;
  const played = `${board.foul ?? move ?? board.goal}.`;
  const line =
    board.winningCells.length > 0 ? ` The line is ${board.winningCells.join(", ")}.` : "";
  say(status, aside ?? played + line, `${played}${line} ${status} ${aside ?? ""}`);
}

function aside({ swap2, asides: { notice, review, hint, outcomes } }: Scene): string | undefined {
  if (notice) return notice;
  if (review.is === "thinking") return "Reviewing the game…";
  if (hint.is !== "unwanted") return hint.is === "ready" ? hint.answer.hint : "Looking for a hint…";
  return outcomes.is === "thinking" ? "Working out the outcomes…" : (swap2 ?? undefined);
}

function showScore(scene: Scene, sitting: Sitting): void {
  const columns = score.against(sitting, scene);
  find("#score").replaceChildren(
    ...columns.map(([name, games]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, String(games))),
    ),
  );
  enable(
    "#score-reset",
    columns.some(([, games]) => games > 0),
  );
  find("#unscored").hidden = scene.game === scene.rules || counts(sitting);
}
