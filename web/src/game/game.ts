// The game on the page. The library's table decides what each action does. This seats the players,
// runs the table's searches, and keeps the address and the score in step with it.

import { onPress, sentence } from "../dom";
import { share } from "../share";
import { recall, remember } from "../storage";
import * as address from "./address";
import type { Kept, Link } from "./address";
import { sceneAfter, sceneOf, Table } from "./engine";
import type { Action, Scene, Side, Study } from "./engine";
import * as review from "./review";
import * as score from "./score";
import * as screen from "./screen";
import { Searches } from "./search";
import * as settings from "./settings";
import {
  afterMove,
  counts,
  nameOf,
  opponentAfter,
  opponentOf,
  sitDown,
  USUAL_PLAYERS,
} from "./sitting";
import type { Opponent, Players, Sitting } from "./sitting";
import * as stage from "./stage";

const CLASSIC = "3x3k3";
/** Long enough for the person's mark to be drawn before the reply. */
const PAUSE_MS = 280;
/** It holds an address's query. The number is the version of the format. */
const LAST_CHOSEN = "noughts-opponent-1";

export class Game implements stage.Face {
  private sitting = sitDown(USUAL_PLAYERS);
  private table = tableFor(CLASSIC, this.sitting);
  private scene: Scene = sceneOf(this.table);
  private hasBegun = false;
  private readonly searches = new Searches(
    (question, answer) => {
      this.table.hear(question, answer);
      this.takeStock(true);
    },
    (error) => this.draw(`${sentence(error)} Reload the page to carry on.`),
  );

  constructor(onStudy: (study: Study) => void) {
    screen.listen((action) => this.act(action));
    onPress("#rematch", () => this.startAsChosen());
    onPress("#score-reset", () => {
      if (confirm(`Reset the score against ${nameOf(this.sitting)}?`)) score.reset(this.sitting);
      this.draw();
    });
    // Another tab may have changed the score.
    addEventListener("storage", stage.redraw);
    onPress("#share", async () => this.draw(await share(this.link())));
    for (const button of ["#study-open", "#review-study"])
      onPress(button, () => onStudy(this.table.study()));
    settings.listen({
      onOpponent: (opponent) => this.changeOpponent(opponent),
      onChoice: (choice) => this.choose(choice),
      onStart: () => this.startAsChosen(),
    });
  }

  /** A visit with no game in its address has the opponent that was last chosen. */
  follow(link: Link, kept: Kept | null): void {
    const chosen = link.game
      ? undefined
      : opponentOf(new URLSearchParams(recall(LAST_CHOSEN) ?? ""));
    const sitting = kept && { ...sitDown(USUAL_PLAYERS), ...kept };
    this.takeUp({ ...link, opponent: link.opponent ?? chosen }, sitting, false);
  }

  open(link: Link): void {
    this.takeUp(link, null, true);
  }

  /** After an analysis. If the visit began with that, there is only its game to go on with. */
  resume(game: string): void {
    if (this.hasBegun) this.catchUp(true);
    else this.open({ game });
  }

  leave(): void {
    this.searches.follow([]);
    review.setShown(false);
  }

  pick(cell: string): void {
    this.act({ play: cell });
  }

  press(key: string): boolean {
    const action = review.actionFor(key, this.scene);
    if (action) this.act(action);
    return action !== undefined;
  }

  draw(notice?: string): void {
    screen.show(this.scene, this.sitting, notice);
    settings.offerStart(this.sitting, this.scene, this.isAtStake());
  }

  private link(): string {
    return address.ofGame(this.scene.game, this.sitting, this.scene.person);
  }

  private takeUp(link: Link, kept: Sitting | null, isNewEntry: boolean): void {
    const players = { ...this.sitting, ...link.opponent, swap2: false };
    let notice;
    try {
      const linked = sceneAfter(link.game || CLASSIC);
      const opponent = link.opponent ?? opponentAfter(players, this.scene, linked);
      const side = opponent.opponent === "person" ? undefined : (link.side ?? likelySide(linked));
      this.seat(
        linked.game,
        kept ?? sitDown({ ...players, ...opponent, side: side ?? players.side }),
        isNewEntry,
      );
      if (link.game && !kept && !linked.result) notice = introduction(this.sitting);
    } catch (error) {
      this.seat(CLASSIC, sitDown({ ...players, side: "x" }), isNewEntry);
      notice = `That link is not a game, so here is a fresh board. ${sentence(error)}`;
    }
    settings.show(this.sitting, this.scene);
    this.draw(notice);
  }

  /** Whether starting another game would lose unfinished moves, other than our own opening. */
  private isAtStake(): boolean {
    const { game, rules, result, isUnderWay, canRedo } = this.scene;
    return !result && (isUnderWay || canRedo || (game !== rules && !this.sitting.isScored));
  }

  /** If only the old opponent has moved, the new one opens the game afresh, so that it counts. */
  private changeOpponent(opponent: Opponent): void {
    remember(LAST_CHOSEN, address.queryOf(opponent));
    const { game, rules, result, board } = this.scene;
    const sitting = { ...this.sitting, ...opponent };
    if (!this.isAtStake() && !result) return this.seat(rules, sitDown(sitting), false);
    // Passing over an opponent must not make a move in a game between two people.
    if (this.sitting.opponent === "person" && board.toMove && !sitting.swap2) {
      sitting.side = board.toMove;
      settings.showSide(sitting.side);
    }
    this.seat(game, sitting, false);
  }

  /** Another side, board or opening calls for a new game, which waits while this one is at stake. */
  private choose(choice: settings.Choice): void {
    const {
      side = this.sitting.side,
      swap2 = this.sitting.swap2,
      rules = this.scene.rules,
    } = choice;
    const isSame =
      side === this.sitting.side && swap2 === this.sitting.swap2 && rules === this.scene.rules;
    if (isSame || this.isAtStake()) this.draw();
    else this.start(rules, { ...this.sitting, side, swap2 });
  }

  private startAsChosen(): void {
    const chosen = settings.chosen();
    if (chosen)
      this.start(chosen.rules, { ...this.sitting, side: chosen.side, swap2: chosen.swap2 });
  }

  private start(rules: string, players: Players): void {
    const opponent = opponentAfter(players, this.scene, sceneAfter(rules));
    settings.showOpponent(opponent);
    this.seat(rules, sitDown({ ...players, ...opponent }), this.scene.game !== this.scene.rules);
  }

  private seat(game: string, sitting: Sitting, isNewEntry: boolean): void {
    const table = tableFor(game, sitting);
    this.table.free();
    [this.table, this.sitting, this.hasBegun] = [table, sitting, true];
    if (this.scene.showsOutcomes) this.table.act(JSON.stringify("toggleOutcomes" satisfies Action));
    this.scene = sceneOf(this.table);
    this.catchUp(isNewEntry);
  }

  private act(action: Action): void {
    this.table.act(JSON.stringify(action));
    this.takeStock(typeof action === "object" && "play" in action);
  }

  /** After the table has acted. Undo and Redo change the game, but are no moves. */
  private takeStock(mayHaveMoved: boolean): void {
    const before = this.scene;
    this.scene = sceneOf(this.table);
    if (this.scene.game !== before.game) {
      if (mayHaveMoved) this.sitting = afterMove(this.sitting, before.game === before.rules);
      if (counts(this.sitting)) score.record(this.sitting, this.scene);
    }
    this.catchUp(false);
  }

  /** Brings the address, the searches and the screen up to date with the scene. */
  private catchUp(isNewEntry: boolean): void {
    stage.take(this);
    this.sitting = { ...this.sitting, memory: this.table.memory() };
    address.write(this.link(), this.sitting, isNewEntry);
    this.searches.follow(this.table.questions(), this.scene.isComputersTurn ? PAUSE_MS : 0);
    this.draw();
  }
}

/** For a link that names none: the side that is to move, or else the one that lost. */
function likelySide({ game, rules, board }: Scene): Side | undefined {
  if (board.toMove) return game === rules ? undefined : board.toMove;
  const winner = board.foul
    ? "o"
    : board.cells.find(({ name }) => name === board.winningCells[0])?.mark;
  return winner ? (winner === "x" ? "o" : "x") : undefined;
}

function introduction(players: Players): string {
  if (players.opponent === "person") return "Two people play, on this screen.";
  return `You play ${players.side.toUpperCase()} against ${nameOf(players)}.`;
}

function tableFor(game: string, { opponent, strength, side, swap2, memory }: Sitting): Table {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const level = opponent === "person" ? undefined : opponent;
  const table = new Table(game, level, strength, side, seed);
  if (memory) table.recall(memory);
  else if (swap2) table.beginSwap2();
  return table;
}
