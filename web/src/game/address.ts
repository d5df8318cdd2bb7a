// The address holds the game and the opponent, as in `?opponent=expert&strength=3#3x3k3-b2`. The rest
// of the sitting is kept with the history entry, which outlasts a reload and is no part of a link.

import { FULL_STRENGTH, OPPONENTS, sitDown, USUAL_PLAYERS } from "./sitting";
import type { Opponent, Sitting } from "./sitting";

export interface Link {
  game: string;
  opponent?: Opponent;
}

export function parse({ hash, searchParams }: URL): Link {
  let game = hash.slice(1);
  try {
    game = decodeURIComponent(game);
  } catch {
    // The library will say what is wrong with it.
  }
  const [opponent, given] = [searchParams.get("opponent") ?? "", searchParams.get("strength")];
  const strength = /^[1-9]$/.test(given ?? "") ? Number(given) : FULL_STRENGTH;
  return { game, opponent: OPPONENTS.includes(opponent) ? { opponent, strength } : undefined };
}

/** The link to a game that a message holds, or that a text is the end of. */
export function linkIn(text: string): Link | undefined {
  const isEnding = /^#\d+x\d+\S*$/.test(text);
  const words = text.split(/[\s<>()"]/);
  const link = isEnding ? text : words.find((word) => /^[^#/]*\/[^#]*#\d+x\d/.test(word));
  // A full stop may also be an empty cell, but not after a move or a side.
  const bare = link?.replace(/(?<=\d|-[xo])[.,!?]$/, "");
  return bare && URL.canParse(bare, location.href)
    ? parse(new URL(bare, location.href))
    : undefined;
}

/** Earlier versions of the page kept only some of it. */
export function keptSitting(): Sitting | null {
  const kept = history.state as Partial<Sitting> | null;
  return kept && { ...sitDown(USUAL_PLAYERS), ...kept };
}

export function of(game: string, { opponent, strength }: Opponent): string {
  const dial = opponent === "expert" && strength < FULL_STRENGTH ? `&strength=${strength}` : "";
  return new URL(`?opponent=${opponent}${dial}#${game.replaceAll(" ", "-")}`, location.href).href;
}

/** A new entry leaves the last game one press of Back away. */
export function write(game: string, sitting: Sitting, isNewEntry: boolean): void {
  try {
    history[isNewEntry ? "pushState" : "replaceState"](sitting, "", of(game, sitting));
  } catch {
    // Browsers limit how often the address may change. The next move brings it up to date.
  }
}
