// The score against each opponent, which is kept in the browser.

import { recall, remember } from "../storage";
import type { Scene } from "./engine";
import { nameOf } from "./sitting";
import type { Opponent, Sitting } from "./sitting";

/** The number is the version of the format. */
const KEY = "noughts-score-1";

/** For each finished game's id, the opponent's name and the column of the score that it is in. */
type Ledger = Record<string, [string, number]>;

/** Without whatever is damaged. */
function read(): Ledger {
  try {
    const games = Object.entries(JSON.parse(recall(KEY) ?? "{}") as Ledger);
    return Object.fromEntries(games.filter(([, game]) => Array.isArray(game)));
  } catch {
    return {};
  }
}

function keep(games: [string, Ledger[string]][]): void {
  remember(KEY, JSON.stringify(Object.fromEntries(games)));
}

/** A game that is no longer finished, after Undo or Retry, leaves the score again, but for a win that is retried. */
export function record(sitting: Sitting, { score }: Scene): void {
  const games = Object.entries(read()).filter(([id]) => id !== sitting.id);
  const column = score.findIndex(([, count]) => count > 0);
  keep(column < 0 ? games : [...games, [sitting.id, [nameOf(sitting), column]]]);
}

export function reset(opponent: Opponent): void {
  keep(Object.entries(read()).filter(([, [name]]) => name !== nameOf(opponent)));
}

/** Each column's heading and number of games. */
export function against(opponent: Opponent, { score }: Scene): [string, number][] {
  const name = nameOf(opponent);
  const columns = Object.values(read()).flatMap((game) => (game[0] === name ? [game[1]] : []));
  return score.map(([heading], column) => [
    column === 2 && opponent.opponent !== "person" ? name : heading,
    columns.filter((it) => it === column).length,
  ]);
}
