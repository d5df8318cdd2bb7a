import { keepFocus } from "../controls";
import { find, onPress, sentence } from "../dom";
import * as theme from "../theme";
import * as download from "./download";
import { Exercise, isExerciseFile } from "./exercise";
import { Grader } from "./grader";
import * as intake from "./intake";
import type { Job } from "./messages";
import * as results from "./results";
import { workOf } from "./work";

/** The judge has a smaller limit for each kind of file. This one spares the tab's memory. */
const MOST_BYTES = 100 << 20;

const judge = download.judge();
const grader = load();
const exercise = new Exercise(judge, checkAgain);
/** The work that was given last, and what to call it. */
let latest: [label: string, work: Job] | undefined;
let checking = new AbortController();

async function load(): Promise<Grader> {
  const pyodide = download.pyodide((share) => results.sayOfDownload("Loading Python…", share));
  const tools = await Promise.all([judge, pyodide]);
  results.sayOfDownload("");
  return new Grader({ judge: tools[0], pyodide: tools[1] });
}

function fail(error: unknown): void {
  results.say("The checker could not run");
  results.warn(`${sentence(error)} Reload the page, or try a newer browser.`);
}

function stop(status: string): void {
  checking.abort();
  find("#stop").hidden = true;
  results.clear();
  results.say(status);
}

async function check(label: string, work: Job): Promise<void> {
  stop("");
  [latest, checking] = [[label, work], new AbortController()];
  const { signal } = checking;
  const chosen = await exercise.chosen.catch(() => null);
  if (chosen === null) return results.say("Nothing can be checked until the exercise is put right");
  find("#stop").hidden = false;
  try {
    results.awaitDownload();
    const ready = await grader;
    signal.throwIfAborted();
    const job = { ...work, exercise: chosen };
    if (workOf(job).mentions("numpy")) {
      results.say("Loading NumPy…", true);
      job.numpy = await download.numpy();
      signal.throwIfAborted();
    }
    results.say(`Reading ${label}…`, true);
    const onProgress = (name: string): void => results.say(`Trying ${name}…`, true);
    results.show(label, await ready.grade(job, onProgress, signal));
  } catch (error) {
    if (signal.aborted) return;
    fail(error);
  }
  find("#stop").hidden = true;
}

function checkAgain(): void {
  if (latest) check(...latest);
}

async function read(file: File): Promise<Job["files"][number]> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large to be a solution`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(
      `${file.name} cannot be read. If it is a folder, give its files or a zip of it`,
    );
  });
  return [file.name, new Uint8Array(content)];
}

async function onFiles(given: File[]): Promise<void> {
  try {
    const all = await Promise.all(given.map(read));
    await judge;
    const files = all.filter((it) => !isExerciseFile(it));
    const [own, another] = all.filter(isExerciseFile);
    if (another) throw new Error("There are several exercise files. Give only one");
    if (own) await exercise.take(own[1]);
    if (files.length === 0) return checkAgain();
    intake.noteFiles(files.length);
    check(files.map(([name]) => name).join(", "), { files });
  } catch (error) {
    stop("Nothing was checked");
    results.warn(`${(error as Error).message}.`);
  }
}

function onCode(pasted: string): void {
  if (pasted.trim()) check("the pasted code", { pasted, files: [] });
  else stop("Paste your code above, or choose its file");
}

theme.listen();
grader.catch(fail);
intake.listen({ onFiles, onCode, onAgain: checkAgain });
onPress("#stop", () => stop("Stopped"));
keepFocus(find("#status"));
