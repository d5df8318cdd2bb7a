import { html, svg } from "../dom";
import type { Diagram, Side } from "./engine";
import { hasStones, isDense } from "./look";
import { NO_NOTES } from "./notes";
import type { Note, Notes } from "./notes";
import { sheet } from "./sheet";

/** A finger needs to aim at a cell that is narrower than this many pixels. */
const FINGERTIP = 36;
const FORMS = ["words", "brief", "letter"] as const;

export interface Picture {
  board: Diagram;
  last?: string | null;
  hint?: string;
  notes?: Notes;
  /** The mark that a click would make. */
  playable?: Side | null;
  /** The arrows have another use, and move about the cells only for someone who came by keyboard. */
  sharesArrows?: boolean;
}

interface Listener {
  onPick(cell: string): void;
  onAim(cell: string): void;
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

function piece(mark: Side, number: number | null, isStone: boolean): Element {
  return isStone
    ? html("span", { class: `stone ${mark}`, "aria-hidden": "true" }, String(number ?? ""))
    : drawing(mark);
}

/** Cells are kept from one picture to the next, so that only new marks draw themselves. */
export class BoardView {
  private picture?: Picture;
  private buttons: HTMLElement[] = [];
  private readonly strike = svg("g", { class: "strike" });
  private readonly sights = svg("g", { class: "sights" });
  private aimedAt?: string;
  private isTouched = false;
  /** The cell that has the focus from a click or a tap. */
  private pointedAt?: HTMLElement;
  private shape = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly key: HTMLElement,
    private readonly listener?: Listener,
  ) {
    root.classList.add("board");
    root.onpointerdown = ({ pointerType }) => (this.isTouched = pointerType === "touch");
    new ResizeObserver(() => this.showKey()).observe(root);
  }

  show(picture: Picture): void {
    const [{ board, last, hint, notes, playable }, before] = [picture, this.picture];
    const isNew = !before || this.shape !== shapeOf(board);
    [this.picture, this.shape] = [picture, shapeOf(board)];
    if (isNew) this.build(board);
    this.root.dataset.playable = playable ?? "";
    const isStone = hasStones(board);
    board.cells.forEach(({ name, mark, number }, index) => {
      const [button, note] = [this.buttons[index], notes?.cells.get(name)];
      if (!button) return;
      const isWinning = board.winningCells.includes(name);
      const about = [note?.forms.words, name === last && "last move", isWinning && "winning line"];
      button.setAttribute("aria-label", `${name}, ${mark?.toUpperCase() ?? "empty"}`);
      button.title = about.filter(Boolean).join(", ");
      button.classList.toggle("last", name === last && board.winningCells.length === 0);
      button.classList.toggle("beaten", board.winningCells.length > 0 && !isWinning);
      const content = JSON.stringify(mark ? [mark, isStone && number] : (note ?? ""));
      if (button.dataset.content === content) return;
      Object.assign(button.dataset, { content, mark: mark ?? "" });
      button.replaceChildren(
        ...(mark ? [piece(mark, number, isStone)] : note ? label(note, isStone) : []),
      );
    });
    this.strikeThrough(board);
    this.showKey();
    if (isNew || last !== before.last || !playable) this.takeAim(undefined);
    if (hint && hint !== before?.hint) this.reveal(hint);
    else if (isNew || last !== before.last) this.reveal(last);
  }

  /** The style sheet chooses the notes' form by the cells' size, and the key follows it. */
  private showKey(): void {
    const isShown = (form: string): boolean =>
      this.root.querySelector(`.note .${form}`)?.checkVisibility() ?? false;
    this.key.textContent = (this.picture?.notes ?? NO_NOTES).key[FORMS.find(isShown) ?? "words"];
  }

  /** Scrolls a board that does not fit until that cell, or else the middle one, is in view. */
  private reveal(cell?: string | null): void {
    const index = this.picture?.board.cells.findIndex(({ name }) => name === cell) ?? -1;
    const button = this.buttons[index] ?? this.buttons.find((it) => it.tabIndex === 0);
    if (!button) return;
    const [box, frame] = [button.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const toCentre = (start: number, room: number): number =>
      start < box.width || start > room - 2 * box.width ? start - (room - box.width) / 2 : 0;
    this.root.scrollBy(
      toCentre(box.left - frame.left, frame.width),
      toCentre(box.top - frame.top, frame.height),
    );
    // The page moves only under someone who is at the board, and not among the buttons.
    if (this.root.contains(document.activeElement)) this.root.scrollIntoView({ block: "nearest" });
  }

  private press(index: number, { detail: clicks }: MouseEvent): void {
    const [cell, button] = [this.picture?.board.cells[index], this.buttons[index]];
    if (!cell || !button) return;
    button.focus({ preventScroll: true });
    this.pointedAt = clicks > 0 ? button : undefined;
    const isFiddly = this.isTouched && clicks > 0 && button.offsetWidth < FINGERTIP;
    if (isFiddly && this.picture?.playable && !cell.mark && cell.name !== this.aimedAt) {
      this.takeAim(index);
      this.listener?.onAim(cell.name);
    } else {
      this.takeAim(undefined);
      this.listener?.onPick(cell.name);
    }
  }

  /** Tints a cell's row and column, since the finger hides the cell itself. */
  private takeAim(index: number | undefined): void {
    this.sights.replaceChildren();
    this.aimedAt = undefined;
    if (index === undefined || !this.picture) return;
    const { rows, cols, cells } = this.picture.board;
    const [x, y] = [index % cols, Math.floor(index / cols)];
    this.aimedAt = cells[index]?.name;
    this.sights.append(
      svg("path", { d: `M${x} 0h1v${rows}h-1zM0 ${y}h${cols}v1H0z` }),
      svg("rect", { x, y, width: 1, height: 1, rx: 0.14 }),
    );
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

  private build(board: Diagram): void {
    const { rows, cols, cells } = board;
    this.buttons = cells.map((_, index) => {
      const button = html("button", { tabindex: -1 });
      button.onclick = (event) => this.press(index, event);
      button.onfocus = () => this.buttons.forEach((it) => (it.tabIndex = it === button ? 0 : -1));
      button.onblur = () => (this.pointedAt = undefined);
      button.onkeydown = (event) => this.steer(event, index, cols);
      return button;
    });
    this.buttons[Math.floor(rows / 2) * cols + Math.floor(cols / 2)]?.setAttribute("tabindex", "0");
    this.root.style.setProperty("--rows", String(rows));
    this.root.style.setProperty("--cols", String(cols));
    this.root.classList.toggle("dense", isDense(board));
    this.root.classList.toggle("stones", hasStones(board));
    this.root.replaceChildren(sheet(board, this.buttons, [this.sights, this.strike]));
  }

  private steer(event: KeyboardEvent, from: number, cols: number): void {
    if (!this.picture || (this.picture.sharesArrows && this.pointedAt)) return;
    const [start, down] = [from - (from % cols), hasStones(this.picture.board) ? -cols : cols];
    const targets: Record<string, number> = {
      ArrowUp: from - down,
      ArrowDown: from + down,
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

function shapeOf(board: Diagram): string {
  return [board.rows, board.cols, board.k, hasStones(board)].join();
}

function label({ kind, forms, mark }: Note, isStone: boolean): Element[] {
  if (mark) {
    const number = isStone ? [] : [html("span", { class: "number" }, forms.brief)];
    const step = piece(mark, Number(forms.brief), isStone);
    return [html("span", { class: `step ${mark}`, "aria-hidden": "true" }, step, ...number)];
  }
  const texts = FORMS.map((form) => html("span", { class: form }, forms[form]));
  return [html("span", { class: `note ${kind}`, "aria-hidden": "true" }, ...texts)];
}
