// Sees a job through, however many workers it takes.
//
// Python's own guard stops nearly every endless loop. What it cannot stop, such as one long call into
// C or a crash, costs the worker. The next worker's judge is then told all that Python had said, and
// that it died, and so carries on from the same place.

import type { FromWorker, Job, Outcome, Tools, ToWorker } from "./messages";
// Inline, so that it inherits the page's content security policy.
import GradingWorker from "./worker?worker&inline";

/** For how many seconds Python may give no sign of life, and the rest of the worker. */
const [PYTHON_PATIENCE, WORKER_PATIENCE] = [5, 120];

type Ending = { outcome: Outcome } | { death: string };

export class Grader {
  /** It is started while nothing else is going on, since that takes seconds. */
  private spare?: Worker;

  constructor(private readonly tools: Tools) {
    this.spare = this.hire();
  }

  /** `onProgress` hears of each function as it is first tried. */
  async grade(job: Job, onProgress: (name: string) => void, signal: AbortSignal): Promise<Outcome> {
    const [transcript, tried] = [new Array<string>(), new Set<string>()];
    const onWorking = (name: string): void => {
      if (!tried.has(name)) onProgress(name);
      tried.add(name);
    };
    for (;;) {
      signal.throwIfAborted();
      const worker = this.spare ?? this.hire();
      this.spare = undefined;
      worker.postMessage({ job, transcript } satisfies ToWorker);
      const ending = await watch(worker, transcript, onWorking, signal);
      this.spare = this.hire();
      if ("outcome" in ending) return ending.outcome;
      transcript.push(JSON.stringify({ died: { fault: { text: ending.death } } }));
    }
  }

  private hire(): Worker {
    const worker = new GradingWorker();
    worker.postMessage({ tools: this.tools } satisfies ToWorker);
    return worker;
  }
}

/** Adds what Python says to the transcript, and ends the worker whatever happens. */
function watch(
  worker: Worker,
  transcript: string[],
  onWorking: (name: string) => void,
  signal: AbortSignal,
): Promise<Ending> {
  let [silence, isPythonsTurn, watchdog] = [0, false, 0];
  return new Promise<Ending>((resolve, reject) => {
    const end = (death: string, cause: string): void =>
      isPythonsTurn ? resolve({ death }) : reject(new Error(cause));
    // Seconds are counted and not timed, so that those in which the tab sleeps are left out.
    watchdog = setInterval(() => {
      if (++silence > (isPythonsTurn ? PYTHON_PATIENCE : WORKER_PATIENCE))
        end("it did not finish", "Python did not start");
    }, 1000);
    signal.onabort = () => reject(signal.reason);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      silence = 0;
      if (data.is === "working") {
        isPythonsTurn = true;
        if (data.on) onWorking(data.on);
      } else if (data.is === "heard") {
        isPythonsTurn = !data.isReply;
        transcript.push(data.line);
      } else if (data.is === "done") resolve(data);
      else if (data.is === "failed") end("it ended Python itself", data.cause);
    };
  }).finally(() => {
    clearInterval(watchdog);
    worker.terminate();
  });
}
