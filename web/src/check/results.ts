// Shows how the check is getting on, and what came of it.

import { find } from "../dom";
import type { Outcome } from "./messages";

const [bar, report] = [find<HTMLProgressElement>("progress"), find("#report")];

/** Python is fetched whatever else goes on, and its news must not wipe out what has been said since. */
let isDownloadShown = true;

/** `progress` is a share of the whole, or `true` for work of no known length. */
export function say(status: string, progress: number | boolean = false): void {
  isDownloadShown = false;
  write(status, progress);
}

export function sayOfDownload(status: string, share?: number): void {
  if (isDownloadShown) write(status, share ?? false);
}

export function awaitDownload(): void {
  isDownloadShown = true;
}

function write(status: string, progress: number | boolean): void {
  if (find("#status").textContent !== status) find("#status").textContent = status;
  bar.hidden = progress === false;
  if (typeof progress === "number") bar.value = progress;
  else bar.removeAttribute("value");
}

export function clear(): void {
  report.hidden = true;
  find("#warning").textContent = "";
}

export function warn(warning: string): void {
  find("#warning").textContent = warning;
}

export function show(label: string, { text, isGraded, lacking }: Outcome): void {
  if (isGraded) {
    say(`The report on ${label}`);
    // The judge has escaped all that came from the student.
    report.innerHTML = text;
    report.hidden = false;
  } else {
    say(`There is no report on ${label}`);
    warn(`This work was not graded: ${text}.`);
  }
  if (lacking.length > 0)
    warn(
      `These marks may be too low, since this page's Python has no ${lacking.join(" or ")}. ` +
        "If that is a file of yours, give it too. If it is a package, do without it here, " +
        "or run noughts grade on a computer that has it.",
    );
  find("#progress").scrollIntoView({ block: "start" });
}
