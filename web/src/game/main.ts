import { ignoreStrayTaps, keepFocus } from "../controls";
import { sentence } from "../dom";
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
    keepFocus(() => game.screen.board.focus());
    ignoreStrayTaps();
    keepCopy();
  },
  (error) =>
    say(
      "The game could not be loaded",
      `${sentence(error)} Reload the page, or try a newer browser.`,
    ),
);
