import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { DIST, open, play, press, status, test } from "./site";

test("a pasted board gets its verdict and analysis, and stays text", async ({ page }) => {
  await open(page);
  await press(page, "Paste a board");
  const [dialog, box] = [page.getByRole("dialog"), page.getByRole("textbox")];
  await box.fill("| X | - | - |\n| - | - | - |\n| - | - | - |");
  await expect(dialog).toContainText("O to move. With best play: Draw.");
  await expect(dialog.getByLabel("b1, empty")).toContainText("loses in 6");
  await box.fill("[[1, 1, 1], [-1, -1, 0], [0, 0, 0]]");
  await expect(dialog.getByRole("heading", { name: "Impossible" })).toBeVisible();
  await dialog.getByRole("button", { name: "Read it as if" }).first().click();
  await expect(dialog.getByRole("heading", { name: "Crosses" })).toBeVisible();
  await box.fill("XO./.X./<img src=x>");
  await expect(dialog.getByRole("heading", { name: "Unreadable" })).toBeVisible();
  await expect(dialog.locator("img")).toHaveCount(0);
  await box.fill("4x4k3 b2 a1");
  await press(page, "Open this game");
  await expect(page.getByRole("grid")).toHaveAccessibleName("4 by 4 board, 3 in a row wins");
});

test("a pasted board can be played on from, and its link holds it", async ({ page }) => {
  await open(page);
  await press(page, "Paste a board");
  await page.getByRole("textbox").fill("X O .\n. X .\nO . .");
  await press(page, "Play on from here");
  await play(page, "c3");
  await expect(page).toHaveURL(/#3x3k3-XO\.\/\.X\.\/O\.\.-x-c3$/);
  await page.reload();
  await expect(status(page)).toHaveText("Congrats!! You win!");
  await press(page, "Review");
  await expect(status(page)).toHaveText("Move 1 of 1");
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [360, 1280]) {
    test(`axe finds nothing and nothing overflows: ${colorScheme}, ${width} wide`, async ({
      page,
    }) => {
      const inspect = async () => {
        expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      };
      await page.setViewportSize({ width, height: 740 });
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await open(page, "3x3k3-b2-b1");
      await press(page, "Outcomes");
      await expect(page.getByText("wins in 5").first()).toBeVisible();
      await inspect();
      await open(page, "3x3k3-a1-b2-c3-c1-a3-a2-b3");
      await press(page, "Review");
      await expect(status(page)).toContainText("decisive");
      await inspect();
      await open(page, "3x26k4-a1-b2");
      await inspect();
      await press(page, "Paste a board");
      await page.getByRole("textbox").fill("XO./.../...");
      await inspect();
      expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    });
  }
}

test("the chosen theme is remembered", async ({ page }) => {
  await open(page);
  await press(page, "Dark theme");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the whole page is at most 400 KiB compressed", () => {
  const names = readdirSync(DIST, { recursive: true }).filter((name) => name.includes("."));
  const sizes = names.map((name) => gzipSync(readFileSync(new URL(name, DIST))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(400 * 1024);
});
