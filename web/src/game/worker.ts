import init, { answer } from "../../engine/noughts_wasm";

export type Task = [module: WebAssembly.Module, question: string, weights: Uint8Array | undefined];
export type Reply = { answer: string } | { failure: string };

onmessage = async ({ data: [module, question, weights] }: MessageEvent<Task>) => {
  try {
    await init({ module_or_path: module });
    postMessage({ answer: answer(question, weights) } satisfies Reply);
  } catch (error) {
    postMessage({ failure: String(error) } satisfies Reply);
  }
};
