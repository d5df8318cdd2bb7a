// The address holds the game and the players, as in `?opponent=expert&strength=3&side=o#3x3k3-b2`, or a
// position to analyse, as in `?analysis#15x15k5-h8`. The rest is kept with the history entry, which outlasts a
// reload and is no part of a link.

import { gameInLink } from "./engine";
import type { Side } from "./engine";
import { FULL_STRENGTH, opponentOf } from "./sitting";
import type { Opponent, Sitting } from "./sitting";

/** The number is the version of the format. */
const LAST_ENTRY = "noughts-entry-1";

export interface Link {
  game: string;
  opponent?: Opponent;
  side?: Side;
  isAnalysis?: boolean;
}

/** Earlier versions of the page kept only some of a sitting. A study is the library's record of one. */
export type Kept = Partial<Sitting> & { study?: string };

export function parse({ hash, searchParams }: URL): Link {
  const side = searchParams.get("side");
  return {
    game: gameInLink(hash.slice(1)),
    opponent: opponentOf(searchParams),
    side: side === "x" || side === "o" ? side : undefined,
    isAnalysis: searchParams.has("analysis"),
  };
}

/** The link to a game that a message holds, or that a text is the end of. */
export function linkIn(text: string): Link | undefined {
  const isEnding = /^#\d+x\d+\S*$/.test(text);
  const words = text.split(/[\s<>()"]/);
  const link = isEnding ? text : words.find((word) => /^[^#/]*\/[^#]*#\d+x\d/.test(word));
  return link && URL.canParse(link, location.href)
    ? parse(new URL(link, location.href))
    : undefined;
}

/** Going to the address that the page is already at drops the entry's state, so the tab has a copy. */
export function kept(): Kept | null {
  try {
    const [address, state] = JSON.parse(sessionStorage.getItem(LAST_ENTRY) ?? "[]") as [
      string?,
      Kept?,
    ];
    return history.state ?? (address === location.href ? (state ?? null) : null);
  } catch {
    return history.state;
  }
}

export function queryOf({ opponent, strength }: Opponent): string {
  const dial = opponent === "expert" && strength < FULL_STRENGTH ? `&strength=${strength}` : "";
  return `opponent=${opponent}${dial}`;
}

/** There is no side when two people play. */
export function ofGame(game: string, opponent: Opponent, side: Side | null): string {
  return of(game, queryOf(opponent) + (side ? `&side=${side}` : ""));
}

export function ofAnalysis(game: string): string {
  return of(game, "analysis");
}

function of(game: string, query: string): string {
  return new URL(`?${query}#${game.replaceAll(" ", "-")}`, location.href).href;
}

/** A new entry leaves the last game one press of Back away. */
export function write(address: string, state: Kept, isNewEntry: boolean): void {
  try {
    history[isNewEntry ? "pushState" : "replaceState"](state, "", address);
    sessionStorage.setItem(LAST_ENTRY, JSON.stringify([address, state]));
  } catch {
    // Browsers limit how often the address may change, and may forbid storage. The next move tries again.
  }
}
