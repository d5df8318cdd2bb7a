// The library. The types of its answers are made from the Rust ones when the page is built.

import init, {
  acceptsWeights,
  askOutcomes,
  check,
  missingWeights,
  Table,
} from "../../engine/noughts_wasm";
import address from "../../engine/noughts_wasm_bg.wasm?url";
import type { Scene } from "../../engine/types/Scene";
import type { Verdict } from "../../engine/types/Verdict";

export { acceptsWeights, askOutcomes, missingWeights, Table };
export type { Scene, Verdict };
export type { Action } from "../../engine/types/Action";
export type { Answer } from "../../engine/types/Answer";
export type { Diagram } from "../../engine/types/Diagram";
export type { Forms } from "../../engine/types/Forms";
export type { NoteKind } from "../../engine/types/NoteKind";
export type { Outcomes } from "../../engine/types/Outcomes";
export type { ReviewedMove } from "../../engine/types/ReviewedMove";
export type { Side } from "../../engine/types/Side";
export type { Walkthrough } from "../../engine/types/Walkthrough";

export type ReadOptions = Record<string, string>;

/** Not streamed, since some hosts serve WebAssembly with the wrong type. */
export const compiled: Promise<WebAssembly.Module> = fetch(address).then(async (response) =>
  WebAssembly.compile(await response.arrayBuffer()),
);

export async function start(): Promise<void> {
  await init({ module_or_path: compiled });
}

export function sceneOf(table: Table): Scene {
  return JSON.parse(table.scene()) as Scene;
}

/** Throws if the text is no legal game, or cannot begin with swap2 and is meant to. */
export function sceneAfter(game: string, swap2 = false): Scene {
  const table = new Table(game, undefined, 10, "x", 0);
  try {
    if (swap2) table.beginSwap2();
    return sceneOf(table);
  } finally {
    table.free();
  }
}

export function verdictOn(text: string, options: ReadOptions): Verdict {
  return JSON.parse(check(text, JSON.stringify(options))) as Verdict;
}
