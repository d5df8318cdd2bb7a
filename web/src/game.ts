import * as address from "./address";
import type { Players } from "./address";
import { BoardView, outcomeNotes } from "./board";
import type { Note } from "./board";
import { enable, find, html, onPress, sentence } from "./dom";
import { stateAfter, stateOf, Table } from "./engine";
import type { Analysis, Choice, State } from "./engine";
import * as review from "./review";
import * as search from "./search";
import * as settings from "./settings";
import { say } from "./words";

const CLASSIC = "3x3k3";
/** Long enough for the person's mark to be drawn before the reply. */
const PAUSE_MS = 280;

/** What holds for the present position alone. */
interface Asides {
  searches: AbortController;
  notice?: string;
  hint?: Choice;
  outcomes?: Analysis;
  isAnalyzing?: boolean;
  isReviewing?: boolean;
}

export class Game {
  private players: Players = { opponent: "hard", side: "x" };
  private table = new Table(CLASSIC);
  private state: State = stateOf(this.table);
  private asides: Asides = { searches: new AbortController() };
  private showsOutcomes = false;
  private readonly view = new BoardView(find("#board"), (cell) => this.pick(cell));

  constructor() {
    onPress("#undo", () => this.change(() => this.table.undo()));
    onPress("#redo", () => this.change(() => this.table.redo()));
    onPress("#rematch", () => this.change(() => this.table.rematch(), this.state.moves.length > 0));
    onPress("#hint", () => this.askForHint());
    onPress("#outcomes", () => this.toggleOutcomes());
    onPress("#review-open", () => this.openReview());
    settings.listen((players, rules) => {
      const game =
        rules ?? (players.side === this.players.side ? this.state.game : this.state.rules);
      this.seat(game, players, game !== this.state.game);
    });
  }

  /** Takes up the game in the address. Whoever opens a link plays the side that is to move. */
  followAddress(): void {
    const { game, players } = address.read();
    try {
      const { board, moves } = stateAfter(game || CLASSIC);
      const side = (moves.length > 0 && board.toMove) || this.players.side;
      this.seat(game || CLASSIC, players ?? { ...this.players, side }, false);
    } catch (error) {
      this.seat(CLASSIC, { ...this.players, side: "x" }, false);
      this.notify(`That link is not a game, so here is a fresh board. ${sentence(error)}`);
    }
  }

  private seat(game: string, players: Players, isNewEntry: boolean): void {
    this.change(() => {
      this.table.free();
      this.table = new Table(game, players.opponent === "person" ? undefined : players.side);
      this.players = players;
    }, isNewEntry);
    settings.show(players, this.state);
  }

  private pick(cell: string): void {
    if (!this.isPersonsTurn()) return;
    try {
      this.change(() => this.table.play(cell));
    } catch (error) {
      this.notify(sentence(error));
    }
  }

  /** Every change goes through here, which ends the searches about the old position. */
  private change(act: () => void, isNewEntry = false): void {
    act();
    this.asides.searches.abort();
    this.asides = { searches: new AbortController() };
    this.state = stateOf(this.table);
    address.write(this.state.game, this.players, isNewEntry);
    review.setShown(false);
    const { opponent } = this.players;
    if (this.state.isComputersTurn && opponent !== "person") {
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      this.whenFound(
        (signal) => pause.then(() => search.choose(this.state.game, opponent, signal)),
        ({ cell }) => this.change(() => this.table.play(cell)),
      );
    }
    this.askForOutcomes();
    this.draw();
  }

  private whenFound<T>(find: (signal: AbortSignal) => Promise<T>, use: (found: T) => void): void {
    find(this.asides.searches.signal).then(use, (error) =>
      this.notify(`${sentence(error)} Reload the page to carry on.`),
    );
  }

  private askForHint(): void {
    if (this.asides.hint) return this.notify(undefined);
    this.notify("Looking for a hint…");
    this.whenFound(
      (signal) => search.choose(this.state.game, "expert", signal),
      (hint) => {
        this.asides.hint = hint;
        this.notify(undefined);
      },
    );
  }

  private toggleOutcomes(): void {
    this.showsOutcomes = !this.showsOutcomes;
    this.askForOutcomes();
    this.notify(undefined);
  }

  private askForOutcomes(): void {
    if (!this.showsOutcomes || !this.isPersonsTurn() || this.asides.isAnalyzing) return;
    this.asides.isAnalyzing = true;
    this.whenFound(
      (signal) => search.analyze(this.state.game, {}, signal),
      (outcomes) => {
        this.asides.outcomes = outcomes;
        this.draw();
      },
    );
  }

  private openReview(): void {
    this.asides.isReviewing = true;
    this.notify("Reviewing the game…");
    const leave = (retry?: number): void => {
      this.change(() => retry === undefined || this.table.rewind(retry));
      this.view.focus();
    };
    this.whenFound(
      (signal) => search.review(this.state.game, signal),
      (found) => review.open(found, this.state, this.view, leave),
    );
  }

  private isPersonsTurn(): boolean {
    return this.state.board.toMove !== null && !this.state.isComputersTurn;
  }

  private notify(notice: string | undefined): void {
    this.asides.notice = notice;
    this.draw();
  }

  private draw(): void {
    const { board, moves, score, canUndo, canRedo, closingMessage } = this.state;
    const { hint, outcomes, isReviewing } = this.asides;
    const notes = outcomes && this.showsOutcomes ? outcomeNotes(outcomes) : new Map<string, Note>();
    if (hint) notes.set(hint.cell, { kind: "good", words: "hint", brief: "★" });
    this.view.show({
      board,
      last: moves.at(-1),
      notes,
      playable: this.isPersonsTurn() ? board.toMove : null,
    });
    this.describe();
    enable("#undo", canUndo);
    enable("#redo", canRedo);
    enable("#hint", this.isPersonsTurn());
    enable("#review-open", !isReviewing);
    find("#outcomes").setAttribute("aria-pressed", String(this.showsOutcomes));
    find("#review-open").hidden = !closingMessage;
    find("#score").replaceChildren(
      ...score.map(([name, games]) =>
        html("div", {}, html("dt", {}, name), html("dd", {}, String(games))),
      ),
    );
  }

  private describe(): void {
    const { board, moves, closingMessage, isComputersTurn } = this.state;
    const mover = board.toMove?.toUpperCase();
    const turn = this.players.opponent === "person" ? `${mover} to move` : `Your move, ${mover}`;
    const status = closingMessage ?? (isComputersTurn ? "Thinking…" : turn);
    const last = board.cells.find(({ name }) => name === moves.at(-1));
    const played = last
      ? `${last.mark?.toUpperCase()} played ${last.name}.`
      : `${board.k} in a row wins.`;
    const line =
      board.winningCells.length > 0 ? ` The line is ${board.winningCells.join(", ")}.` : "";
    const aside = this.asides.notice ?? this.asides.hint?.hint ?? this.aboutOutcomes();
    say(status, aside ?? played + line, `${played}${line} ${status} ${aside ?? ""}`);
  }

  private aboutOutcomes(): string | undefined {
    const { outcomes } = this.asides;
    if (!this.showsOutcomes || !this.isPersonsTurn()) return undefined;
    if (!outcomes) return "Working out the outcomes…";
    const isWhole = outcomes.moves.every(({ brief }) => brief !== "?");
    const sureness = isWhole ? "All are proved." : "? is not proved.";
    return `W wins, D draws, L loses, counting both sides’ moves. ${sureness}`;
  }
}
