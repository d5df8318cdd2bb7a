// The judge's Python: Pyodide, running `noughts_browser.py` on one submission.

import type { PyodideAPI } from "pyodide";
import type { Python } from "../../engine/noughts_grader_wasm";
import type { FromWorker } from "./messages";

const [RUNNER, FOLDER] = ["/runner", "/work"];
const TICK_MS = 50;

type Listener = (line: string) => string | undefined;

/** The parts of the judge's request that the page reads. */
interface Request {
  callee?: { name: string; file: string };
  file?: string;
}

/** The class of that name in `noughts_browser.py`. */
interface Workplace {
  exchange(request: string): string;
  lacking(tried: string): string;
}

export class Interpreter implements Python {
  private readonly paths: string[] = [];
  /** The files that the judge has run. Another, such as CS50's runner.py, may import what it likes. */
  private readonly tried = new Set<string>();
  private started?: Workplace;
  private hear: Listener = () => undefined;

  /** The judge is told the transcript's lines again, in order, before Python is asked anything. */
  constructor(
    private readonly pyodide: PyodideAPI,
    private readonly transcript: string[],
    private readonly tell: (message: FromWorker) => void,
  ) {}

  install(name: string, source: string): void {
    this.save(`${RUNNER}/${name}`, source);
  }

  write(path: string, content: Uint8Array): void {
    if (/(\.py|\.ipynb|^<pasted>)$/i.test(path)) this.paths.push(path);
    this.save(`${FOLDER}/${path}`, content);
  }

  exchange(request: string, hear: Listener): void {
    const { callee, file = callee?.file } = JSON.parse(request) as Request;
    if (file) this.tried.add(file);
    for (let line; (line = this.transcript.shift());) if (hear(line) === undefined) return;
    const workplace = this.workplace();
    this.hear = hear;
    this.tell({ is: "working", on: callee?.name ?? file });
    this.pass(workplace.exchange(request));
  }

  lacking(): string[] {
    return JSON.parse(this.workplace().lacking(JSON.stringify([...this.tried]))) as string[];
  }

  private pass(line: string): string | undefined {
    const answer = this.hear(line);
    this.tell({ is: "heard", line, isReply: answer === undefined });
    return answer;
  }

  private save(path: string, content: string | Uint8Array): void {
    this.pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.pyodide.FS.writeFile(path, content);
  }

  private workplace(): Workplace {
    if (this.started) return this.started;
    this.pyodide.runPython(`import sys; sys.path[:] = ["${RUNNER}", *filter(None, sys.path)]`);
    const runner = this.pyodide.pyimport("noughts_browser");
    const ask = (line: string): string | undefined => this.pass(line);
    const workplace: Workplace = runner.Workplace(FOLDER, JSON.stringify(this.paths), ask);
    this.raiseRegularly(runner.TICK);
    return (this.started = workplace);
  }

  /**
   * A running Python keeps looking for a signal in the first item of its interrupt buffer. That is
   * meant to be shared memory, which a page gets only with headers that static hosts do not send.
   * A getter that watches the clock needs none.
   */
  private raiseRegularly(signal: number): void {
    let due = 0;
    const get = (): number => {
      if (performance.now() < due) return 0;
      due = performance.now() + TICK_MS;
      this.tell({ is: "alive" });
      return signal;
    };
    const buffer = Object.defineProperty({}, 0, { get, set: () => {} });
    this.pyodide.setInterruptBuffer(buffer as Int32Array);
  }
}
