import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { cell, open, play, press, status, test } from "./site";

const study = (page, game) => open(page, game, "?analysis");
const moves = (page) => page.getByRole("group", { name: "Moves" });
const lines = (page) => page.locator("#study-lines button:visible");
const depth = async (page) =>
  Number((await page.locator("#study-progress").textContent()).match(/Depth (\d+)/)?.[1] ?? 0);
const openFile = (page, buffer) =>
  page.locator("#paste-files").setInputFiles({ name: "games.sgf", mimeType: "text/plain", buffer });

test("a move that is tried keeps the game, over a reload too", async ({ page }) => {
  await open(page, "3x3k3-b2-b1-a1", "?opponent=person");
  await press(page, "Analyse");
  await expect(lines(page).first()).toContainText("X wins in 4");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await play(page, "a1 c3");
  await page.keyboard.press("ArrowLeft");
  await page.reload();
  await expect(moves(page)).toHaveText("1b22b1(2a13c3)3a1");
  await expect(page).toHaveURL(/\?analysis#3x3k3-b2-a1$/);
  await expect(page.locator("#study-progress")).toHaveText("Solved: Draw");
  await press(page, "Make main line");
  await press(page, "Delete move");
  await expect(moves(page)).toHaveText("1b22b13a1");
  await press(page, "Restore");
  await expect(moves(page)).toHaveText("1b22a1(2b13a1)3c3");
  await page.goBack();
  await expect(page.getByRole("button", { name: "Hint" })).toBeVisible();
  await expect(cell(page, "a1, X")).toBeVisible();
});

test("the engine goes deeper until it is stopped, in one worker", async ({ page }) => {
  let workers = 0;
  page.on("worker", () => workers++);
  await study(page, "15x15k5-h8-i9-h11-g9-k9");
  await expect(lines(page)).toHaveCount(3);
  await expect(page.locator("#board .note")).toHaveCount(3);
  const first = await depth(page);
  await expect.poll(() => depth(page)).toBeGreaterThan(first);
  await press(page, "Engine");
  await expect(page.locator("#study-progress")).toContainText("stopped");
  await lines(page).first().locator("span").nth(1).click();
  await expect(moves(page).getByRole("button")).toHaveCount(7);
  await press(page, "Engine");
  await expect(lines(page).first()).toContainText("for O");
  expect(workers).toBe(1);
});

test("a problem is set up, proved and linked to", async ({ page }) => {
  await study(page, "15x15k5");
  await expect(page.getByRole("button", { name: "Hint" })).toBeHidden();
  await press(page, "Set up");
  for (const name of ["h8", "i8", "j8", "a1"]) await cell(page, `${name}, empty`).click();
  await cell(page, "a1, X").click();
  await press(page, "Done");
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link.replace("?", "?shared&"));
  await expect(lines(page).first()).toContainText("X wins in 3");
});

test("a file's game is chosen, reviewed, saved and opened again", async ({ page }) => {
  await study(page, "3x3k3");
  const second = "(;GM[4]SZ[3]PB[<b>Åsa]PW[Bo];B[aa];W[bb];B[cc](;W[ca];B[ac])(;W[ba]))";
  await openFile(page, Buffer.from(`\ufeff(;GM[4]SZ[15];B[hh])\r\n${second}`, "utf16le"));
  await page.getByRole("button", { name: "<b>Åsa – Bo" }).click();
  await press(page, "Review");
  await expect(page.locator("#detail")).toContainText("turns a draw into a loss");
  const listed = await moves(page).textContent();
  expect(listed).toContain("4c1?(4b1)");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save SGF")]);
  await study(page, "4x4k4");
  await openFile(page, readFileSync(await download.path()));
  await press(page, "Analyse it");
  await expect(moves(page)).toHaveText(listed);
  await press(page, "Move 4: O c1, a mistake");
  await expect(page.locator("#detail")).toContainText("turns a draw into a loss");
});

test("stones have numbers, rows from the bottom and forbidden cells", async ({ page }) => {
  await open(page, "15x15k5-renju-f8-a1-g8-a3-h6-a5-h7-a7", "?opponent=person");
  await press(page, "Black and white stones");
  await page.reload();
  await expect(cell(page, "h7, X")).toHaveText("7");
  await expect(cell(page, "h8, empty")).toHaveText("×", { useInnerText: true });
  const top = async (name) => (await cell(page, name).boundingBox()).y;
  expect(await top("a1, O")).toBeGreaterThan(await top("a3, O"));
  await cell(page, "a1, O").press("ArrowUp");
  await expect(cell(page, "a2, empty")).toBeFocused();
  await open(page, "3x3k3-b2-a1");
  await expect(page.locator("#board .mark")).toHaveCount(2);
  await expect(status(page)).toContainText("Your move");
});
