// The address holds the game. Who plays it is kept with the history entry, so a reload keeps the
// players and a shared link does not impose them.

import type { Side } from "./engine";

export interface Players {
  /** A level's name, or "person". */
  opponent: string;
  /** The expert's, from 1 to 10. */
  strength: number;
  side: Side;
}

export function read(): { game: string; players: Players | null } {
  let game = location.hash.slice(1);
  try {
    game = decodeURIComponent(game);
  } catch {
    // The library will say what is wrong with it.
  }
  const kept = history.state as (Omit<Players, "strength"> & Partial<Players>) | null;
  return { game, players: kept && { strength: 10, ...kept } };
}

export function of(game: string): string {
  return `#${game.replaceAll(" ", "-")}`;
}

/** A new entry leaves the last game one press of Back away. */
export function write(game: string, players: Players, isNewEntry: boolean): void {
  try {
    history[isNewEntry ? "pushState" : "replaceState"](players, "", of(game));
  } catch {
    // Browsers limit how often the address may change. The next move brings it up to date.
  }
}
