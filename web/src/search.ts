// Searches, each in a worker. An aborted search never settles, so a late answer cannot land.

import { compiled } from "./engine";
import type { Analysis, Choice, Level, ReadOptions, Review } from "./engine";
import type { Question, Reply } from "./worker";

const idle: Worker[] = [];

async function ask<T>(question: Question, signal: AbortSignal): Promise<T> {
  const module = await compiled;
  return new Promise((resolve, reject) => {
    if (signal.aborted) return;
    const worker =
      idle.pop() ?? new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
    const stop = (): void => worker.terminate();
    signal.addEventListener("abort", stop);
    worker.onerror = () => reject(new Error("the search could not be started"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (signal.aborted) return;
      if ("failure" in data) return reject(new Error(data.failure));
      signal.removeEventListener("abort", stop);
      idle.push(worker);
      resolve(JSON.parse(data.answer) as T);
    };
    worker.postMessage([module, question]);
  });
}

export function choose(game: string, level: Level, signal: AbortSignal): Promise<Choice> {
  return ask({ ask: "choose", game, level, seed: Math.floor(Math.random() * 2 ** 32) }, signal);
}

export function analyze(
  text: string,
  options: ReadOptions,
  signal: AbortSignal,
): Promise<Analysis> {
  return ask({ ask: "analyze", text, options: JSON.stringify(options) }, signal);
}

export function review(game: string, signal: AbortSignal): Promise<Review> {
  return ask({ ask: "review", game }, signal);
}
