// Who plays the game on the board, and whether it counts.

import type { Scene, Side } from "./engine";

const OPPONENTS = ["easy", "hard", "expert", "person"];
export const FULL_STRENGTH = 10;

export interface Opponent {
  opponent: string;
  /** The expert's, from 1. */
  strength: number;
}

export interface Players extends Opponent {
  /** Under swap2, X is whoever puts down the first three marks. */
  side: Side;
  swap2: boolean;
}

export interface Sitting extends Players {
  /** The game's name in the score, so that finishing it twice counts once. */
  id: string;
  /** The opponent's name when the last move was made, unless that was made elsewhere. */
  playedAgainst: string | null;
  /** Whether every move was made here, against one opponent. */
  isScored: boolean;
  /** What can be redone, how far swap2 has come and the like, in the library's words. */
  memory?: string;
}

export const USUAL_PLAYERS: Players = {
  opponent: "hard",
  strength: FULL_STRENGTH,
  side: "x",
  swap2: false,
};

/** As an address gives it. */
export function opponentOf(query: URLSearchParams): Opponent | undefined {
  const [opponent, given] = [query.get("opponent") ?? "", query.get("strength") ?? ""];
  const strength = /^[1-9]$/.test(given) ? Number(given) : FULL_STRENGTH;
  return OPPONENTS.includes(opponent) ? { opponent, strength } : undefined;
}

/** Whoever had the usual opponent for one board gets the usual one for the next. */
export function opponentAfter(old: Opponent, before: Scene, after: Scene): Opponent {
  const usualFor = ({ usualStrength: strength }: Scene): Opponent =>
    strength ? { opponent: "expert", strength } : USUAL_PLAYERS;
  const { opponent, strength } = nameOf(old) === nameOf(usualFor(before)) ? usualFor(after) : old;
  return { opponent, strength };
}

/** Each name has a score of its own. */
export function nameOf({ opponent, strength }: Opponent): string {
  const name = opponent.charAt(0).toUpperCase() + opponent.slice(1);
  return opponent === "expert" && strength < FULL_STRENGTH ? `${name} ${strength}` : name;
}

/** Before any move has been made here. */
export function sitDown({ opponent, strength, side, swap2 }: Players): Sitting {
  const id = Math.random().toString(36).slice(2);
  return { opponent, strength, side, swap2, id, playedAgainst: null, isScored: false };
}

export function hasSameOpponent(sitting: Sitting): boolean {
  return sitting.playedAgainst === nameOf(sitting);
}

export function counts(sitting: Sitting): boolean {
  return sitting.isScored && hasSameOpponent(sitting);
}

export function afterMove(sitting: Sitting, wasFirst: boolean): Sitting {
  if (counts(sitting)) return sitting;
  return { ...sitDown(sitting), playedAgainst: nameOf(sitting), isScored: wasFirst };
}
