// The parts of a board that do not change during a game: its axes, its rules and its cells.

import { html, svg } from "../dom";
import type { Diagram } from "./engine";
import { hasStones } from "./look";

function each<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

function axis(name: string, labels: string[]): HTMLElement {
  const spans = labels.map((it) => html("span", {}, it));
  return html("div", { class: name, "aria-hidden": "true" }, ...spans);
}

function rulesBetweenCells({ rows, cols }: Diagram): SVGElement[] {
  const rules = [
    ...each(rows - 1, (y) => `M.06 ${y + 1}H${cols - 0.06}`),
    ...each(cols - 1, (x) => `M${x + 1} .06V${rows - 0.06}`),
  ];
  return [svg("path", { d: rules.join(""), class: "rules" })];
}

/** With the five dots that a player finds the way by, on a board that has a middle. */
function rulesThroughCells({ rows, cols }: Diagram): SVGElement[] {
  const rules = [
    ...each(rows, (y) => `M.5 ${y + 0.5}H${cols - 0.5}`),
    ...each(cols, (x) => `M${x + 0.5} .5V${rows - 0.5}`),
  ];
  const [near, far, middle] = [3.5, rows - 3.5, rows / 2];
  const hasDots = rows === cols && rows % 2 === 1 && rows >= 13;
  const dots = hasDots
    ? [
        [near, near],
        [near, far],
        [far, near],
        [far, far],
        [middle, middle],
      ]
    : [];
  return [
    svg("path", { d: rules.join(""), class: "rules" }),
    ...dots.map(([cx = 0, cy = 0]) => svg("circle", { cx, cy, r: 0.09 })),
  ];
}

/** `overlay` is drawn above the cells, in a space where each is one unit wide. */
export function sheet(board: Diagram, buttons: HTMLElement[], overlay: SVGElement[]): HTMLElement {
  const { rows, cols, k, cells } = board;
  const row = (index: number): HTMLElement => {
    const own = buttons.slice(index * cols, (index + 1) * cols);
    return html("div", { role: "row" }, ...own.map((it) => html("div", { role: "gridcell" }, it)));
  };
  const letters = cells.slice(0, cols).map(({ name }) => name.charAt(0));
  const fromTop = each(rows, (y) => (hasStones(board) ? rows - 1 - y : y));
  const numbers = fromTop.map((index) => String(index + 1));
  const layer = (name: string, parts: SVGElement[]): SVGElement =>
    svg("svg", { viewBox: `0 0 ${cols} ${rows}`, class: name, "aria-hidden": "true" }, ...parts);
  return html(
    "div",
    { class: "sheet" },
    axis("letters", letters),
    axis("numbers", numbers),
    layer("ground", hasStones(board) ? rulesThroughCells(board) : rulesBetweenCells(board)),
    html(
      "div",
      { role: "grid", "aria-label": `${rows} by ${cols} board, ${k} in a row wins` },
      ...fromTop.map(row),
    ),
    layer("lines", overlay),
  );
}
