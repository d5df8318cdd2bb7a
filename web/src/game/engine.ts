// The library. The types of its answers are made from the Rust ones when the page is built.

import init, {
  acceptsWeights,
  askOutcomes,
  gameInLink,
  isBrief,
  missingWeights,
  Study,
  Table,
} from "../../engine/noughts_wasm";
import address from "../../engine/noughts_wasm_bg.wasm?url";
import type { Scene } from "../../engine/types/Scene";

export { acceptsWeights, askOutcomes, gameInLink, isBrief, missingWeights, Study, Table };
export type { Scene };
export type { Action } from "../../engine/types/Action";
export type { Answer } from "../../engine/types/Answer";
export type { Diagram } from "../../engine/types/Diagram";
export type { Forms } from "../../engine/types/Forms";
export type { NoteKind } from "../../engine/types/NoteKind";
export type { Outcomes } from "../../engine/types/Outcomes";
export type { Side } from "../../engine/types/Side";
export type { Sketch } from "../../engine/types/Sketch";
export type { Step } from "../../engine/types/Step";
export type { StudyScene } from "../../engine/types/StudyScene";
export type { Verdict } from "../../engine/types/Verdict";
export type { Walkthrough } from "../../engine/types/Walkthrough";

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
