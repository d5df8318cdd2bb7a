// The game on the page. The library's table decides everything. This shows it, and runs its searches.

import * as address from "./address";
import type { Players } from "./address";
import { BoardView, outcomeNotes } from "./board";
import type { Note } from "./board";
import { enable, find, html, onPress, sentence } from "../dom";
import { sceneAfter, sceneOf, Table } from "./engine";
import type { Action, Scene } from "./engine";
import * as review from "./review";
import { ask } from "./search";
import * as settings from "./settings";
import { say } from "./words";

const CLASSIC = "3x3k3";
/** Long enough for the person's mark to be drawn before the reply. */
const PAUSE_MS = 280;

export class Game {
  private players: Players = { opponent: "hard", strength: 10, side: "x" };
  private table = tableFor(CLASSIC, this.players);
  private scene: Scene = sceneOf(this.table);
  private readonly searches = new Map<string, AbortController>();
  private readonly view = new BoardView(find("#board"), (cell) => this.act({ play: cell }));

  constructor() {
    onPress("#undo", () => this.act("undo"));
    onPress("#redo", () => this.act("redo"));
    onPress("#rematch", () => this.act("rematch", this.scene.game !== this.scene.rules));
    onPress("#hint", () => this.act("hint"));
    onPress("#outcomes", () => this.act("toggleOutcomes"));
    onPress("#review-open", () => this.act("toggleReview"));
    onPress("#review-retry", () => this.leaveReview("retry"));
    onPress("#review-close", () => this.leaveReview("toggleReview"));
    settings.listen((players, rules) => {
      const game =
        rules ?? (players.side === this.players.side ? this.scene.game : this.scene.rules);
      this.seat(game, players, game !== this.scene.game);
    });
  }

  /** Takes up the game in the address. Whoever opens a link plays the side that is to move. */
  followAddress(): void {
    const { game, players } = address.read();
    try {
      const linked = sceneAfter(game || CLASSIC);
      const side = (linked.game !== linked.rules && linked.board.toMove) || this.players.side;
      this.seat(linked.game, players ?? { ...this.players, side }, false);
    } catch (error) {
      this.seat(CLASSIC, { ...this.players, side: "x" }, false);
      this.describe(`That link is not a game, so here is a fresh board. ${sentence(error)}`);
    }
  }

  private seat(game: string, players: Players, isNewEntry: boolean): void {
    this.table.free();
    [this.table, this.players] = [tableFor(game, players), players];
    if (this.scene.showsOutcomes) this.table.act(JSON.stringify("toggleOutcomes" satisfies Action));
    this.follow(isNewEntry);
    settings.show(players, this.scene);
  }

  private act(action: Action, isNewEntry = false): void {
    this.table.act(JSON.stringify(action));
    this.follow(isNewEntry);
  }

  private leaveReview(action: Action): void {
    this.act(action);
    this.view.focus();
  }

  /** Brings the address, the searches and the screen up to date with the table. */
  private follow(isNewEntry: boolean): void {
    this.scene = sceneOf(this.table);
    address.write(this.scene.game, this.players, isNewEntry);
    const questions = this.table.questions();
    for (const [question, search] of this.searches) {
      if (questions.includes(question)) continue;
      search.abort();
      this.searches.delete(question);
    }
    questions.filter((it) => !this.searches.has(it)).forEach((it) => this.search(it));
    this.draw();
  }

  private search(question: string): void {
    const search = new AbortController();
    this.searches.set(question, search);
    new Promise((resolve) => setTimeout(resolve, this.scene.isComputersTurn ? PAUSE_MS : 0))
      .then(() => ask(question, search.signal))
      .then(
        (answer) => {
          this.table.hear(question, answer);
          this.follow(false);
        },
        (error) => this.describe(`${sentence(error)} Reload the page to carry on.`),
      );
  }

  private draw(): void {
    const { board, last, score, asides, isPersonsTurn } = this.scene;
    const playable = isPersonsTurn ? board.toMove : null;
    if (asides.review.is === "ready") {
      this.view.show({
        board,
        last,
        notes: review.show(asides.review.answer, (it) => this.act(it)),
      });
    } else {
      review.setShown(false);
      this.view.show({ board, last, notes: this.notes(), playable });
      this.describe();
    }
    enable("#undo", this.scene.canUndo);
    enable("#redo", this.scene.canRedo);
    enable("#hint", isPersonsTurn);
    enable("#review-open", asides.review.is === "unwanted");
    find("#outcomes").setAttribute("aria-pressed", String(this.scene.showsOutcomes));
    find("#review-open").hidden = !this.scene.closingMessage || !last;
    find("#score").replaceChildren(
      ...score.map(([name, games]) =>
        html("div", {}, html("dt", {}, name), html("dd", {}, String(games))),
      ),
    );
  }

  private notes(): Map<string, Note> {
    const { hint, outcomes } = this.scene.asides;
    const notes = outcomes.is === "ready" ? outcomeNotes(outcomes.answer) : new Map<string, Note>();
    if (hint.is === "ready")
      notes.set(hint.answer.cell, { kind: "good", words: "hint", brief: "★" });
    return notes;
  }

  private describe(aside = this.aside()): void {
    const { board, closingMessage, isComputersTurn } = this.scene;
    const mover = board.toMove?.toUpperCase();
    const turn = this.players.opponent === "person" ? `${mover} to move` : `Your move, ${mover}`;
    const status = closingMessage ?? (isComputersTurn ? "Thinking…" : turn);
    const last = board.cells.find(({ name }) => name === this.scene.last);
    const played = last
      ? `${last.mark?.toUpperCase()} played ${last.name}.`
      : `${board.k} in a row wins.`;
    const line =
      board.winningCells.length > 0 ? ` The line is ${board.winningCells.join(", ")}.` : "";
    say(status, aside ?? played + line, `${played}${line} ${status} ${aside ?? ""}`);
  }

  private aside(): string | undefined {
    const { notice, review, hint, outcomes } = this.scene.asides;
    if (notice) return notice;
    if (review.is === "thinking") return "Reviewing the game…";
    if (hint.is !== "unwanted")
      return hint.is === "ready" ? hint.answer.hint : "Looking for a hint…";
    if (outcomes.is === "unwanted") return undefined;
    if (outcomes.is === "thinking") return "Working out the outcomes…";
    return outcomes.answer.key[this.view.form()];
  }
}

function tableFor(game: string, { opponent, strength, side }: Players): Table {
  const seed = Math.floor(Math.random() * 2 ** 32);
  return new Table(game, opponent === "person" ? undefined : opponent, strength, side, seed);
}
