// The game's page has two faces, which share the board: a game, and an analysis.

import { ignoreStrayTaps, keepFocus } from "./controls";
import { find, sentence } from "./dom";
import * as address from "./game/address";
import { start } from "./game/engine";
import { Game } from "./game/game";
import * as look from "./game/look";
import { keepCopy } from "./game/offline";
import * as paste from "./game/paste";
import * as stage from "./game/stage";
import { say } from "./game/words";
import { Analysis } from "./study/analysis";
import * as theme from "./theme";

function run(): void {
  const game: Game = new Game((study) => analysis.open(study));
  const analysis = new Analysis((position) => game.resume(position));
  const followAddress = (): void => {
    const link = address.parse(new URL(location.href));
    (link.isAnalysis ? analysis : game).follow(link, address.kept());
  };
  followAddress();
  addEventListener("popstate", followAddress);
  look.listen(stage.redraw);
  paste.listen({ onGame: (link) => game.open(link), onStudy: (study) => analysis.open(study) });
  // Not a cell, where a second Enter would make a move.
  keepFocus(find("main"));
  ignoreStrayTaps();
  keepCopy();
}

theme.listen();
start().then(run, (error) =>
  say(
    "The game could not be loaded",
    `${sentence(error)} Reload the page, or try a newer browser.`,
  ),
);
