import init, { analyze, choose, review } from "../engine/noughts_wasm";

export type Question =
  | { ask: "choose"; game: string; level: string; seed: number }
  | { ask: "analyze"; text: string; options: string }
  | { ask: "review"; game: string };

export type Reply = { answer: string } | { failure: string };

function answer(question: Question): string {
  switch (question.ask) {
    case "choose":
      return choose(question.game, question.level, question.seed);
    case "analyze":
      return analyze(question.text, question.options);
    case "review":
      return review(question.game);
  }
}

onmessage = async ({ data: [module, question] }: MessageEvent<[WebAssembly.Module, Question]>) => {
  try {
    await init({ module_or_path: module });
    postMessage({ answer: answer(question) } satisfies Reply);
  } catch (error) {
    postMessage({ failure: String(error) } satisfies Reply);
  }
};
