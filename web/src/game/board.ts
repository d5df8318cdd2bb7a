import { html, svg } from "../dom";
import type { Diagram, NoteKind, Outcomes, Side } from "./engine";

/** Something written in an empty cell: `words` where there is room, else `brief`. */
export interface Note {
  kind: NoteKind | "good" | "step";
  words: string;
  brief: string;
}

export interface Picture {
  board: Diagram;
  last?: string | null;
  notes?: Map<string, Note>;
  /** The mark that a click would make. */
  playable?: Side | null;
}

export function outcomeNotes({ notes }: Outcomes): Map<string, Note> {
  return new Map(notes.map((note) => [note.cell, { kind: note.kind, ...note.forms }]));
}

function drawing(mark: Side): SVGElement {
  const strokes =
    mark === "x" ? ["M27 27 73 73", "M73 27 27 73"] : ["M50 24a26 26 0 0 0 0 52a26 26 0 0 0 0-52"];
  return svg(
    "svg",
    { viewBox: "0 0 100 100", class: `mark ${mark}`, "aria-hidden": "true" },
    ...strokes.map((d) => svg("path", { d, pathLength: 1 })),
  );
}

/** Cells are kept from one picture to the next, so that only new marks draw themselves. */
export class BoardView {
  private buttons: HTMLElement[] = [];
  private strike = svg("g", { class: "strike" });
  private shape = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly onPick?: (cell: string) => void,
  ) {
    root.classList.add("board");
  }

  focus(): void {
    this.buttons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** The form of the notes that is on screen, which the style sheet chooses by the cells' size. */
  form(): "words" | "brief" {
    const words = this.root.querySelector(".note .words");
    return words && getComputedStyle(words).display !== "none" ? "words" : "brief";
  }

  show({ board, last, notes, playable }: Picture): void {
    if (this.shape !== `${board.rows}x${board.cols}k${board.k}`) this.build(board);
    this.root.dataset.playable = playable ?? "";
    board.cells.forEach(({ name, mark }, index) => {
      const [button, note] = [this.buttons[index], notes?.get(name)];
      if (!button) return;
      const isWinning = board.winningCells.includes(name);
      const about = [note?.words, name === last && "last move", isWinning && "winning line"];
      button.setAttribute("aria-label", `${name}, ${mark?.toUpperCase() ?? "empty"}`);
      button.title = about.filter(Boolean).join(", ");
      button.classList.toggle("last", name === last && board.winningCells.length === 0);
      button.classList.toggle("beaten", board.winningCells.length > 0 && !isWinning);
      if (mark && button.dataset.mark === mark) return;
      button.dataset.mark = mark ?? "";
      button.replaceChildren(...(mark ? [drawing(mark)] : note ? [label(note)] : []));
    });
    this.strikeThrough(board);
  }

  private strikeThrough({ winningLines }: Diagram): void {
    const paths = winningLines.map(([[top, left], [bottom, right]]) => {
      const [down, across] = [0.3 * Math.sign(bottom - top), 0.3 * Math.sign(right - left)];
      return `M${left + 0.5 - across} ${top + 0.5 - down}L${right + 0.5 + across} ${bottom + 0.5 + down}`;
    });
    if (this.strike.dataset.paths === paths.join()) return;
    this.strike.dataset.paths = paths.join();
    this.strike.replaceChildren(...paths.map((d) => svg("path", { d, pathLength: 1 })));
  }

  private build({ rows, cols, k, cells }: Diagram): void {
    this.shape = `${rows}x${cols}k${k}`;
    this.buttons = cells.map(({ name }, index) => {
      const button = html("button", { tabindex: -1 });
      button.onclick = () => this.onPick?.(name);
      button.onfocus = () => this.buttons.forEach((it) => (it.tabIndex = it === button ? 0 : -1));
      button.onkeydown = (event) => this.steer(event, index, cols);
      return button;
    });
    this.buttons[Math.floor(rows / 2) * cols + Math.floor(cols / 2)]?.setAttribute("tabindex", "0");
    const each = <T>(length: number, make: (index: number) => T): T[] =>
      Array.from({ length }, (_, index) => make(index));
    const row = (index: number): HTMLElement =>
      html(
        "div",
        { role: "row" },
        ...this.buttons
          .slice(index * cols, (index + 1) * cols)
          .map((it) => html("div", { role: "gridcell" }, it)),
      );
    const axis = (name: string, labels: string[]): HTMLElement =>
      html(
        "div",
        { class: name, "aria-hidden": "true" },
        ...labels.map((it) => html("span", {}, it)),
      );
    const rules = [
      ...each(rows - 1, (y) => `M.06 ${y + 1}H${cols - 0.06}`),
      ...each(cols - 1, (x) => `M${x + 1} .06V${rows - 0.06}`),
    ];
    const lines = svg(
      "svg",
      { viewBox: `0 0 ${cols} ${rows}`, class: "lines", "aria-hidden": "true" },
      svg("path", { d: rules.join(""), class: "rules" }),
      this.strike,
    );
    const grid = html(
      "div",
      { role: "grid", "aria-label": `${rows} by ${cols} board, ${k} in a row wins` },
      ...each(rows, row),
    );
    const letters = cells.slice(0, cols).map(({ name }) => name.charAt(0));
    this.root.style.setProperty("--rows", String(rows));
    this.root.style.setProperty("--cols", String(cols));
    this.root.classList.toggle("dense", Math.max(rows, cols) > 7);
    this.root.replaceChildren(
      html(
        "div",
        { class: "sheet" },
        axis("letters", letters),
        axis(
          "numbers",
          each(rows, (y) => String(y + 1)),
        ),
        grid,
        lines,
      ),
    );
  }

  private steer(event: KeyboardEvent, from: number, cols: number): void {
    const start = from - (from % cols);
    const targets: Record<string, number> = {
      ArrowUp: from - cols,
      ArrowDown: from + cols,
      ArrowLeft: Math.max(from - 1, start),
      ArrowRight: Math.min(from + 1, start + cols - 1),
      Home: start,
      End: start + cols - 1,
    };
    const target = targets[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.buttons[target]?.focus();
  }
}

function label({ kind, words, brief }: Note): HTMLElement {
  return html(
    "span",
    { class: `note ${kind}`, "aria-hidden": "true" },
    html("span", { class: "words" }, words),
    html("span", { class: "brief" }, brief),
  );
}
