import { expect } from "@playwright/test";
import { open, play, press, score, status, test } from "./site";

async function loseToExpert(page) {
  await open(page);
  await page.getByLabel("Expert").check();
  await play(page, "a1 b1 a2");
  await expect(score(page)).toHaveText("You0Ties0Expert1");
}

test("the score outlasts a reload, Back, another side and another board", async ({ page }) => {
  await loseToExpert(page);
  for (const step of [
    () => page.reload(),
    () => press(page, "New game"),
    () => page.goBack(),
    () => page.getByLabel("O, second").check(),
    () => page.getByLabel("4×4").check(),
    () => open(page, "", "?opponent=expert"),
  ]) {
    await step();
    await expect(score(page)).toHaveText("You0Ties0Expert1");
  }
  page.once("dialog", (question) => question.dismiss());
  await press(page, "Reset the score");
  await expect(score(page)).toHaveText("You0Ties0Expert1");
  page.once("dialog", (question) => question.accept());
  await press(page, "Reset the score");
  await page.goBack();
  await expect(score(page)).toHaveText("You0Ties0Expert0");
});

test("two tabs show one score", async ({ page, context }) => {
  const other = await context.newPage();
  await open(other, "", "?opponent=expert");
  await loseToExpert(page);
  await expect(score(other)).toHaveText("You0Ties0Expert1");
});

test("each opponent has a score, and gets no game that it did not play", async ({ page }) => {
  await loseToExpert(page);
  await page.getByLabel("Easy").check();
  await expect(status(page)).toHaveText("O wins");
  for (const name of ["Undo", "Redo", "New game"]) {
    await press(page, name);
    await expect(score(page)).toHaveText("You0Ties0Easy0");
  }
  await page.getByLabel("Expert").check();
  await expect(score(page)).toHaveText("You0Ties0Expert1");
  await page.getByLabel("Strength").fill("2");
  await expect(score(page)).toHaveText("You0Ties0Expert 20");
});

test("a game that changes opponent counts for neither", async ({ page }) => {
  await open(page, "", "?opponent=person");
  await play(page, "a1 a2 b1 b2");
  await page.getByLabel("Expert").check();
  await play(page, "c1");
  await expect(status(page)).toHaveText("Congrats!! You win!");
  await expect(score(page)).toHaveText("You0Ties0Expert0");
  await expect(page.getByText("Not in this score")).toBeVisible();
  await page.getByLabel("Person").check();
  await expect(score(page)).toHaveText("X0Ties0O0");
});

test("a finished link names its winner, and scores nothing", async ({ page }) => {
  await open(page, "3x3k3-a3-b2-b1-a2-a1-c2");
  await expect(status(page)).toHaveText("O wins");
  for (const name of ["Undo", "Redo", "New game"]) {
    await press(page, name);
    await expect(score(page)).toHaveText("You0Ties0Hard0");
  }
});

test("where storage is forbidden, the score lasts for the visit", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("forbidden");
      },
    }),
  );
  await loseToExpert(page);
  await press(page, "New game");
  await expect(score(page)).toHaveText("You0Ties0Expert1");
});

test("going to the page's own address keeps the game in the score", async ({ page }) => {
  await open(page, "", "?opponent=person");
  await play(page, "a1 a2 b1 b2");
  await page.goto(page.url());
  await play(page, "c1");
  await expect(score(page)).toHaveText("X1Ties0O0");
});

test("a damaged score stops nothing, and what is whole in it counts", async ({ page }) => {
  await open(page);
  for (const [stored, wins] of Object.entries({
    "{": 0,
    null: 0,
    '{"a":null,"b":["Hard",0]}': 1,
  })) {
    await page.evaluate((text) => localStorage.setItem("noughts-score-1", text), stored);
    await page.reload();
    await expect(score(page)).toHaveText(`You${wins}Ties0Hard0`);
  }
});
