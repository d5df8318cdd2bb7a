import { button, centre, enable, find, html, onPress, svg } from "../dom";
import type { Action, Scene, Sketch, Walkthrough } from "./engine";
import * as stage from "./stage";
import { say } from "./words";

let act: (action: Action) => void;

export function listen(listener: typeof act): void {
  act = (action) => {
    listener(action);
    stage.bringIntoView();
  };
}

/** Left and Right go through the moves, and Down and Up along the line that follows one. */
export function actionFor(key: string, { asides: { review } }: Scene): Action | undefined {
  if (review.is === "unwanted") return undefined;
  const { step, ahead } = review.is === "ready" ? review.answer : { step: 0, ahead: 0 };
  const actions: Record<string, Action> = {
    ArrowLeft: { show: Math.max(step - 1, 0) },
    ArrowRight: { show: step + 1 },
    ArrowUp: { lookAhead: Math.max(ahead - 1, 0) },
    ArrowDown: { lookAhead: ahead + 1 },
    Escape: "toggleReview",
  };
  return actions[key];
}

/** Shows a review at its present step. */
export function show({ review, step, ahead }: Walkthrough, sketch: Sketch): void {
  const [list, move] = [find("#review-moves"), review.moves[step]];
  if (!move) return;
  if (find("#review").hidden) {
    const chips = review.moves.map(({ cell, player }, at) => {
      const verdict = verdictOn(review, at);
      const chip = button(`${cell}${verdict ? "?" : ""}`, () => act({ show: at }));
      chip.className = verdict === "decisive" ? "mistake decisive" : verdict ? "mistake" : "";
      chip.setAttribute(
        "aria-label",
        `Move ${at + 1}: ${player.toUpperCase()} ${cell}${verdict ? `, ${verdict}` : ""}`,
      );
      return html("li", {}, chip);
    });
    list.replaceChildren(...chips);
    find("#review-summary").textContent = review.summary;
    setShown(true);
    find("#review-on").focus({ preventScroll: true });
  }
  list
    .querySelectorAll("button")
    .forEach((chip, at) => chip.setAttribute("aria-current", String(at === step)));
  centre(list.children[step], list);
  onPress("#review-line-back", () => act({ lookAhead: ahead - 1 }));
  onPress("#review-line-on", () => act({ lookAhead: ahead + 1 }));
  enable("#review-line-back", ahead > 0);
  enable("#review-line-on", ahead < move.line.length);
  onPress("#review-back", () => act({ show: step - 1 }));
  onPress("#review-on", () => act({ show: step + 1 }));
  enable("#review-back", step > 0);
  enable("#review-on", step + 1 < review.moves.length);
  drawCourse(review, step);
  const verdict = verdictOn(review, step);
  const status = `Move ${step + 1}${verdict ? `: ${verdict}` : ` of ${review.moves.length}`}`;
  say(status, move.comment, ahead > 0 ? sketch.key : undefined);
}

function verdictOn({ moves, decisive }: Walkthrough["review"], at: number): string | undefined {
  if (decisive === at + 1) return "decisive";
  return moves[at]?.mistake ? "a mistake" : undefined;
}

/** A bar for each move, up from the middle where X leads and down where O does. */
function drawCourse({ moves }: Walkthrough["review"], step: number): void {
  const bars = moves.map(({ score }, at) => {
    const height = Math.max(Math.abs(score), 0.06);
    const side = score > 0 ? "x" : score < 0 ? "o" : "";
    const y = score > 0 ? -height : score < 0 ? 0 : -height / 2;
    return svg("rect", {
      x: at + 0.1,
      y,
      width: 0.8,
      height,
      class: at === step ? `${side} now` : side,
    });
  });
  find("#review-course").setAttribute("viewBox", `0 -1 ${moves.length} 2`);
  find("#review-course").replaceChildren(...bars);
}

export function setShown(isShown: boolean): void {
  find("#review").hidden = !isShown;
  find("#actions").hidden = isShown;
}
