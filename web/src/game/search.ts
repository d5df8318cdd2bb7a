// Searches, each in a worker. An aborted search never settles, so a late answer cannot land.

import { compiled, isBrief } from "./engine";
import { weightsFor } from "./weights";
import type { Reply, Task } from "./worker";
// Inline, so that starting one needs no network.
import SearchWorker from "./worker?worker&inline";

/** One is kept for the next search, and the engine's table with it. */
let idle: Worker | undefined;
/** A brief search is left to finish, and the next waits for its worker. */
let lastBrief: Promise<unknown> = Promise.resolve();

/** Both the question and its answer are the library's JSON. */
export async function ask(question: string, signal: AbortSignal): Promise<string> {
  const task: Task = [await compiled, question, await weightsFor(question)];
  const start = (): Promise<string> => (signal.aborted ? Promise.resolve("") : run(task, signal));
  const answer = lastBrief.then(start);
  if (isBrief(question)) lastBrief = answer.catch(() => {});
  await answer.catch(() => {});
  return signal.aborted ? new Promise(() => {}) : answer;
}

function run(task: Task, signal: AbortSignal): Promise<string> {
  const worker = idle ?? new SearchWorker();
  idle = undefined;
  const stop = (): void => worker.terminate();
  if (!isBrief(task[1])) signal.addEventListener("abort", stop);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("the search could not be started"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (signal.aborted && !isBrief(task[1])) return;
      signal.removeEventListener("abort", stop);
      if ("failure" in data) {
        stop();
        return reject(new Error(data.failure));
      }
      idle?.terminate();
      idle = worker;
      resolve(data.answer);
    };
    worker.postMessage(task);
  });
}

/** Keeps a search running for each question that is waited for. */
export class Searches {
  private readonly running = new Map<string, AbortController>();

  constructor(
    private readonly onAnswer: (question: string, answer: string) => void,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** Ends any other, and starts each new one after that pause. */
  follow(questions: string[], pauseMs = 0): void {
    for (const [question, search] of this.running) {
      if (questions.includes(question)) continue;
      search.abort();
      this.running.delete(question);
    }
    for (const question of questions.filter((it) => !this.running.has(it))) {
      const search = new AbortController();
      this.running.set(question, search);
      new Promise((resolve) => setTimeout(resolve, pauseMs))
        .then(() => ask(question, search.signal))
        .then((answer) => this.onAnswer(question, answer), this.onFailure);
    }
  }
}
