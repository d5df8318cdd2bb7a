// Which exercise the work is checked against. The address holds it, so a reload keeps it.

import { isExercise, outlineOf } from "../../engine/noughts_grader_wasm";
import { find, html, onPress, sentence } from "../dom";
import { share } from "../share";
import { exerciseIn, hashOf } from "./link";

const BUILT_IN =
  "It recognises the game exercise, the outcome exercise (ttt_check) and CS50's. " +
  "For another, drop your teacher's .toml file here too.";

/** It needs the judge. */
export function isExerciseFile([name, content]: [string, Uint8Array]): boolean {
  // Notepad adds the second ending.
  return /\.toml(\.txt)?$/i.test(name) && isExercise(content);
}

export class Exercise {
  /** A teacher's file, if there is one. This fails if it cannot be used, so that no other is. */
  chosen: Promise<Uint8Array | undefined> = Promise.resolve(undefined);

  /** Reading a file needs the judge. `onChange` hears when the address brings another exercise. */
  constructor(
    private readonly judge: Promise<unknown>,
    onChange: () => void,
  ) {
    this.choose(exerciseIn(location.hash));
    addEventListener("hashchange", () => {
      this.choose(exerciseIn(location.hash));
      onChange();
    });
    onPress("#exercise-remove", () => (location.hash = ""));
    onPress("#exercise-share", async () => {
      find("#exercise-shared").textContent = (await share(location.href)) ?? "";
    });
  }

  async take(content: Uint8Array): Promise<void> {
    history.pushState(null, "", await hashOf(content));
    this.choose(Promise.resolve(content));
  }

  private choose(content: Promise<Uint8Array | undefined>): void {
    const outlined = content.then(async (it) => it && (await this.judge.then(() => outlineOf(it))));
    this.chosen = outlined.then(() => content);
    outlined.then(
      (outline) => show(outline ? describe(outline) : [BUILT_IN], outline ? "own" : "built-in"),
      (error) => show([`The exercise cannot be used. ${sentence(error)}`], "unusable"),
    );
    // Until there is work to check, the words above are all that a failure calls for.
    this.chosen.catch(() => {});
  }
}

function describe([name = "", ...tasks]: string[]): (Node | string)[] {
  return ["The exercise is ", html("strong", {}, name), `. Its tasks: ${tasks.join(", ")}.`];
}

function show(words: (Node | string)[], kind: "built-in" | "own" | "unusable"): void {
  find("#exercise-name").replaceChildren(...words);
  find("#exercise-name").classList.toggle("failed", kind === "unusable");
  find("#exercise-actions").hidden = kind === "built-in";
  find("#exercise-share").hidden = kind !== "own";
  find("#exercise-shared").textContent = "";
}
