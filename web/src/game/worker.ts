import init, { answer } from "../../engine/noughts_wasm";

export type Reply = { answer: string } | { failure: string };

onmessage = async ({ data: [module, question] }: MessageEvent<[WebAssembly.Module, string]>) => {
  try {
    await init({ module_or_path: module });
    postMessage({ answer: answer(question) } satisfies Reply);
  } catch (error) {
    postMessage({ failure: String(error) } satisfies Reply);
  }
};
