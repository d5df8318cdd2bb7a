import { expect } from "@playwright/test";
import { open, play, press, status, test } from "./site";

const inARow = (page) => page.locator("#other").getByLabel("In a row");

test("a game under way stays until the new one is started", async ({ page }) => {
  await open(page, "3x3k3-b2-a1");
  for (const label of ["Other", "3×3", "O, second", "X, first"])
    await page.getByLabel(label).check();
  await expect(page.getByRole("button", { name: "Start" })).toBeHidden();
  await page.getByLabel("3×3").press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/#3x3k3-b2-a1$/);
  await press(page, "New game");
  await expect(page).toHaveURL(/#15x15k5$/);
  await page.getByLabel("4×4").check();
  await expect(page).toHaveURL(/#4x4k4$/);
});

test("a linked move and a move that can be redone are kept too", async ({ page }) => {
  await open(page, "3x3k3-b2");
  await page.getByLabel("4×4").check();
  await expect(page).toHaveURL(/#3x3k3-b2$/);
  await open(page, "", "?opponent=person");
  await play(page, "a1");
  await press(page, "Undo");
  for (const label of ["4×4", "3×3"]) await page.getByLabel(label).check();
  await press(page, "Redo");
  await expect(page).toHaveURL(/#3x3k3-a1$/);
});

test("the computer joins two people on the side that is not to move", async ({ page }) => {
  await open(page, "", "?opponent=person");
  await play(page, "a1");
  await page.getByLabel("Expert").check();
  await expect(status(page)).toHaveText("Your move, O");
  await expect(page.getByLabel("O, second")).toBeChecked();
});

test("a board that is not listed shows as Other, with its size", async ({ page }) => {
  await open(page, "3x3k3");
  await open(page, "5x6k4-c3");
  await expect(page.getByLabel("Other")).toBeChecked();
  await expect(page.getByLabel("Columns")).toHaveValue("6");
  await expect(page.getByRole("button", { name: "Start" })).toBeHidden();
  await press(page, "New game");
  await expect(page).toHaveURL(/#5x6k4-[a-f][1-5]$/);
});

test("a typed board outlasts the other choices, and a bad one is explained", async ({ page }) => {
  await open(page);
  await page.getByLabel("Other").check();
  await page.getByLabel("Columns").fill("26");
  await inARow(page).fill("26");
  await page.getByLabel("Columns").fill("25");
  await press(page, "Start");
  await expect(page.getByRole("alert")).toContainText("does not fit");
  await inARow(page).fill("4");
  for (const label of ["Easy", "O, second"]) await page.getByLabel(label).check();
  await expect(page).toHaveURL(/#3x3k3-[a-c][1-3]$/);
  await press(page, "Start");
  await expect(page).toHaveURL(/#3x25k4-[a-y][1-3]$/);
});

test("a size must be a whole number, and the request for one is in view", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await open(page);
  await page.getByLabel("Other").check();
  for (const typed of ["-4", "4.5", "0", "27", "", "e"]) {
    await page.getByLabel("Rows").clear();
    await page.getByLabel("Rows").pressSequentially(typed);
    await press(page, "New game");
    await expect(page.getByRole("alert")).toHaveText("Rows: give a whole number from 1 to 26.");
    await expect(page.getByRole("alert")).toBeInViewport();
    await expect(page.getByLabel("Rows")).toBeFocused();
  }
  await expect(page).toHaveURL(/#3x3k3$/);
});

test("a large board starts with a strength, unless an opponent has been chosen", async ({
  page,
}) => {
  await open(page);
  await page.getByLabel("15×15").check();
  await expect(page.getByLabel("Strength")).toHaveValue("2");
  await page.getByLabel("3×3").check();
  await expect(page.getByLabel("Hard")).toBeChecked();
  await page.getByLabel("Easy").check();
  await page.goto("about:blank");
  await open(page);
  await page.getByLabel("15×15").check();
  await expect(page.getByLabel("Easy")).toBeChecked();
});

test("a new size gets its own number in a row", async ({ page }) => {
  await open(page);
  await page.getByLabel("Other").check();
  for (const label of ["Rows", "Columns"]) await page.getByLabel(label).fill("26");
  await press(page, "Start");
  await expect(page).toHaveURL(/#26x26k5$/);
});
