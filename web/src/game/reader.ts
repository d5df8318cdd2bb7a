// The library's reader. It is large, so it is fetched when it is first needed, and then kept.

import init, { check } from "../../engine/noughts_reader_wasm";
import address from "../../engine/noughts_reader_wasm_bg.wasm?url";
import type { Verdict } from "./engine";

export type ReadOptions = Record<string, string>;

let loading: Promise<unknown> | undefined;

async function load(): Promise<void> {
  try {
    // Not streamed, since some hosts serve WebAssembly with the wrong type.
    await init({ module_or_path: await (await fetch(address)).arrayBuffer() });
  } catch {
    loading = undefined;
    throw new Error("the reader of boards could not be fetched. It needs a connection once");
  }
}

export function prepare(): Promise<unknown> {
  return (loading ??= load());
}

export async function verdictOn(content: Uint8Array, options: ReadOptions): Promise<Verdict> {
  await prepare();
  return JSON.parse(check(content, JSON.stringify(options))) as Verdict;
}
