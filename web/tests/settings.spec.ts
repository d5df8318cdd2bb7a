import { expect } from "@playwright/test";
import { open, press, test } from "./site";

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
