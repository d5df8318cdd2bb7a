import { ignoreStrayTaps, keepFocus } from "../controls";
import { find, sentence } from "../dom";
import * as theme from "../theme";
import { start } from "./engine";
import { Game } from "./game";
import { keepCopy } from "./offline";
import * as paste from "./paste";
import { say } from "./words";

theme.listen();
start().then(
  () => {
    const game = new Game();
    game.followAddress();
    addEventListener("popstate", () => game.followAddress());
    paste.listen((link) => game.open(link));
    // Not a cell, where a second Enter would make a move.
    keepFocus(find("main"));
    ignoreStrayTaps();
    keepCopy();
  },
  (error) =>
    say(
      "The game could not be loaded",
      `${sentence(error)} Reload the page, or try a newer browser.`,
    ),
);
