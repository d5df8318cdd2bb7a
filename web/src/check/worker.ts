// Runs the judge and Python side by side, for one job. No work meets another's leavings.

import type { PyodideAPI } from "pyodide";
import init, { Work } from "../../engine/noughts_grader_wasm";
import { Interpreter } from "./interpreter";
import type { FromWorker, Job, Outcome, Tools, ToWorker } from "./messages";
import { startPyodide } from "./pyodide";

const tell = (message: FromWorker): void => postMessage(message);
let ready: Promise<PyodideAPI>;

async function start({ judge, pyodide }: Tools): Promise<PyodideAPI> {
  await init({ module_or_path: judge });
  return startPyodide(pyodide);
}

function grade({ pasted, files, exercise }: Job, python: Interpreter): Outcome {
  const work = new Work(pasted);
  for (const [name, content] of files) work.add(name, content);
  const { text, isGraded, isFaultless } = work.grade(exercise, python);
  return { text, isGraded, lacking: isGraded && !isFaultless ? python.lacking() : [] };
}

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("tools" in data) return void (ready = start(data.tools));
  try {
    const python = new Interpreter(await ready, data.transcript, tell);
    tell({ is: "done", outcome: grade(data.job, python) });
  } catch (error) {
    tell({ is: "failed", cause: String(error) });
  }
};
