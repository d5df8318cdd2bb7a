import { expect } from "@playwright/test";
import { cell, open, play, press, score, status, test } from "./site";

const LONG_GAME =
  "15x15k5-h8-i8-h9-i9-h10-h11-h7-h6-i7-g7-g9-f10-f8-e7-i11-j12-j6-k5-g8-j5-e8-d8-f7-e6-f6-f9-f5-f4-j11-i10-g6-h5-i5-h4-e4-d3-d9-c10-h3-g12-f13-c7-e9-i12-h12-e10-d10-d6-e5-c9-c8-k8-j9-k6-k7-g13-j7-l7-m8-l8-j10-j8-d5-b5-c11-b12-j13-f3-g5-c5-g4-l9-l10-b10-a11-c3-e3-c4-c6-e2-f1-a6";

test("a line is stepped through in its sides' marks, apart from the better move", async ({
  page,
}) => {
  await open(page, "3x3k3-b1-a1-b3-b2-c1-c3");
  await press(page, "Review");
  await expect(page.locator("#key")).toContainText("✓ marks where X would have done better");
  await expect(page.locator(".step")).toHaveCount(0);
  await press(page, "Follow the line");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"])
    await page.keyboard.press(key);
  await expect(page.locator(".step.o")).toHaveCount(2);
  await expect(page.locator(".step.x")).toHaveText("2");
  await expect(page.locator(".note.good")).toHaveCount(0);
  await page.keyboard.press("ArrowLeft");
  await expect(status(page)).toHaveText("Move 2 of 6");
  await page.keyboard.press("Escape");
  await expect(status(page)).toHaveText("O wins");
});

test("a slow processor gives the same review", async ({ page, context }) => {
  await open(page, LONG_GAME);
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await press(page, "Review");
  await expect(status(page)).toHaveText("Move 59: decisive", { timeout: 80_000 });
  await expect(cell(page, "l8, empty")).toHaveAccessibleDescription("✓ better");
});

test("a lost game's link retries on the side that was played", async ({ page }) => {
  for (const query of ["?opponent=expert&side=o", "?opponent=expert"]) {
    await page.goto("about:blank");
    await open(page, "3x3k3-b2-c2-c3-c1-a1", query);
    await press(page, "Review");
    await press(page, "Retry");
    await expect(status(page)).toHaveText("Your move, O");
    await expect(page).toHaveURL(/side=o#3x3k3-b2$/);
  }
});

test("a retry leaves a win in the score, over a reload too", async ({ page }) => {
  await open(page, "", "?opponent=person");
  await play(page, "a1 a2 b1 b2 c1");
  await press(page, "Review");
  await press(page, "Retry");
  await page.reload();
  await play(page, "c3");
  await expect(score(page)).toHaveText("X1Ties0O0");
});
