// The parts of a board that do not change during a game: its axes, its rules and its cells.

import { html, svg } from "../dom";
import type { Diagram } from "./engine";

function each<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

function axis(name: string, labels: string[]): HTMLElement {
  const spans = labels.map((it) => html("span", {}, it));
  return html("div", { class: name, "aria-hidden": "true" }, ...spans);
}

/** `overlay` is drawn above the cells, in a space where each is one unit wide. */
export function sheet(board: Diagram, buttons: HTMLElement[], overlay: SVGElement[]): HTMLElement {
  const { rows, cols, k, cells } = board;
  const row = (index: number): HTMLElement => {
    const own = buttons.slice(index * cols, (index + 1) * cols);
    return html("div", { role: "row" }, ...own.map((it) => html("div", { role: "gridcell" }, it)));
  };
  const rules = [
    ...each(rows - 1, (y) => `M.06 ${y + 1}H${cols - 0.06}`),
    ...each(cols - 1, (x) => `M${x + 1} .06V${rows - 0.06}`),
  ];
  const letters = cells.slice(0, cols).map(({ name }) => name.charAt(0));
  const numbers = each(rows, (y) => String(y + 1));
  return html(
    "div",
    { class: "sheet" },
    axis("letters", letters),
    axis("numbers", numbers),
    html(
      "div",
      { role: "grid", "aria-label": `${rows} by ${cols} board, ${k} in a row wins` },
      ...each(rows, row),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${cols} ${rows}`, class: "lines", "aria-hidden": "true" },
      svg("path", { d: rules.join(""), class: "rules" }),
      ...overlay,
    ),
  );
}
