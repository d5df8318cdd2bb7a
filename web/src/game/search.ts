// Searches, each in a worker. An aborted search never settles, so a late answer cannot land.

import { compiled } from "./engine";
import { weightsFor } from "./weights";
import type { Reply, Task } from "./worker";
// Inline, so that starting one needs no network.
import SearchWorker from "./worker?worker&inline";

/** One is kept for the next search, and the engine's table with it. */
let idle: Worker | undefined;

/** Both the question and its answer are the library's JSON. */
export async function ask(question: string, signal: AbortSignal): Promise<string> {
  const module = await compiled;
  const weights = await weightsFor(question);
  return new Promise((resolve, reject) => {
    if (signal.aborted) return;
    const worker = idle ?? new SearchWorker();
    idle = undefined;
    const stop = (): void => worker.terminate();
    signal.addEventListener("abort", stop);
    worker.onerror = () => reject(new Error("the search could not be started"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (signal.aborted) return;
      if ("failure" in data) {
        stop();
        return reject(new Error(data.failure));
      }
      signal.removeEventListener("abort", stop);
      idle?.terminate();
      idle = worker;
      resolve(data.answer);
    };
    worker.postMessage([module, question, weights] satisfies Task);
  });
}
