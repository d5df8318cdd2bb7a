// The library, and the shapes of its answers. They are made in crates/noughts-wasm.

import init, { check, Table } from "../engine/noughts_wasm";
import address from "../engine/noughts_wasm_bg.wasm?url";

export { Table };

export type Mark = "x" | "o";
export type Level = "easy" | "hard" | "expert";
export type ReadOptions = Record<string, string>;
type Place = [row: number, col: number];

export interface Board {
  rows: number;
  cols: number;
  k: number;
  cells: { name: string; mark: Mark | null }[];
  toMove: Mark | null;
  winningCells: string[];
  winningLines: [Place, Place][];
}

export interface State {
  game: string;
  rules: string;
  moves: string[];
  board: Board;
  closingMessage: string | null;
  isComputersTurn: boolean;
  canUndo: boolean;
  canRedo: boolean;
  score: [name: string, games: number][];
}

export interface Verdict {
  verdict: string;
  advice: { text: string; cures: [condition: string, option: string, value: string][] }[];
  board: Board | null;
  game: string | null;
}

export interface Choice {
  cell: string;
  hint: string;
}

export interface Analysis {
  result: string | null;
  moves: { cell: string; words: string; brief: string }[];
}

export interface Review {
  summary: string;
  keyMove: number | null;
  moves: {
    cell: string;
    player: Mark;
    mistake: boolean;
    better: string[];
    line: string[];
    comment: string;
  }[];
}

/** Not streamed, since some hosts serve WebAssembly with the wrong type. */
export const compiled: Promise<WebAssembly.Module> = fetch(address).then(async (response) =>
  WebAssembly.compile(await response.arrayBuffer()),
);

export async function start(): Promise<void> {
  await init({ module_or_path: compiled });
}

export function stateOf(table: Table): State {
  return JSON.parse(table.state()) as State;
}

/** Throws if the text is no legal game. */
export function stateAfter(game: string): State {
  const table = new Table(game);
  const state = stateOf(table);
  table.free();
  return state;
}

export function verdictOn(text: string, options: ReadOptions): Verdict {
  return JSON.parse(check(text, JSON.stringify(options))) as Verdict;
}
