// The analysis board on the page. The library's study decides what each step does. This runs its
// searches, and keeps the address in step with it.

import { html, onPress, sentence } from "../dom";
import * as address from "../game/address";
import type { Kept, Link } from "../game/address";
import { Study } from "../game/engine";
import type { Step, StudyScene } from "../game/engine";
import { firstRow } from "../game/look";
import { Searches } from "../game/search";
import * as stage from "../game/stage";
import { share } from "../share";
import * as screen from "./screen";

const GOMOKU = "15x15k5";
const KEYS: Record<string, Step> = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "earlierVariation",
  ArrowDown: "laterVariation",
  Home: "first",
  End: "last",
};

export class Analysis implements stage.Face {
  private study = new Study(GOMOKU);
  private scene = sceneOf(this.study);
  private readonly searches = new Searches(
    (question, answer) => this.hear(question, answer),
    (error) => this.draw(`${sentence(error)} Reload the page to carry on.`),
  );

  /** `onClose` is given the game as far as the position on show. */
  constructor(private readonly onClose: (game: string) => void) {
    screen.listen((step) => this.take(step));
    onPress("#study-close", () => onClose(this.scene.game));
    onPress("#study-save", () => this.save());
    onPress("#study-share", async () =>
      this.draw(await share(address.ofAnalysis(this.scene.game))),
    );
  }

  follow({ game }: Link, kept: Kept | null): void {
    try {
      this.begin(Study.fromRecord(kept?.study ?? "") ?? new Study(game || GOMOKU), false);
    } catch (error) {
      this.begin(new Study(GOMOKU), false);
      this.draw(`That link is not a game, so here is a fresh board. ${sentence(error)}`);
    }
  }

  open(study: Study): void {
    this.begin(study, true);
    stage.bringIntoView();
  }

  leave(): void {
    this.searches.follow([]);
  }

  pick(cell: string): void {
    this.take({ play: [cell] });
  }

  press(key: string): boolean {
    const step = key === "Escape" && this.scene.editing ? "cancelSetUp" : KEYS[key];
    if (step) this.take(step);
    else if (key === "Escape") this.onClose(this.scene.game);
    return step !== undefined;
  }

  draw(notice?: string): void {
    screen.show(this.scene, notice);
  }

  private begin(study: Study, isNewEntry: boolean): void {
    stage.take(this);
    this.searches.follow([]);
    this.study.free();
    this.study = study;
    this.catchUp(isNewEntry);
  }

  private take(step: Step): void {
    this.study.take(JSON.stringify(step));
    this.catchUp(false);
  }

  /** The engine's news leaves the words alone, which may be asking for a second tap. */
  private hear(question: string, answer: string): void {
    this.study.hear(question, answer);
    if (this.scene.isReviewing) return this.catchUp(false);
    this.scene = sceneOf(this.study);
    this.searches.follow(this.study.questions());
    screen.showThoughts(this.scene);
  }

  private catchUp(isNewEntry: boolean): void {
    this.scene = sceneOf(this.study);
    address.write(address.ofAnalysis(this.scene.game), { study: this.study.record() }, isNewEntry);
    this.searches.follow(this.study.questions());
    this.draw();
  }

  private save(): void {
    const sgf = new Blob([this.study.sgf(firstRow(this.scene.board))], {
      type: "application/x-go-sgf",
    });
    html("a", { href: URL.createObjectURL(sgf), download: "analysis.sgf" }).click();
  }
}

function sceneOf(study: Study): StudyScene {
  return JSON.parse(study.scene()) as StudyScene;
}
