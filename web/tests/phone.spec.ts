import { expect } from "@playwright/test";
import { cell, open, status, test } from "./site";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

const tap = (page, name) => page.getByRole("button", { name, exact: true }).tap();

async function doubleTap(page, name) {
  const button = page.getByRole("button", { name, exact: true });
  await button.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await button.boundingBox();
  // Sent together, so that a busy machine cannot draw the taps apart.
  const touch = await page.context().newCDPSession(page);
  const [point, now] = [{ x: x + width / 2, y: y + height - 2 }, Date.now() / 1000];
  for (const [at, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
    const touchPoints = type === "touchStart" ? [point] : [];
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: now + at / 20 });
  }
}

for (const [name, game] of [
  ["Close", "3x3k3-a1-b2-b1-c1-a2-a3"],
  ["Retry", "3x3k3-a1-b2-b1-c1"],
]) {
  test(`a double tap on ${name} is one action`, async ({ page }) => {
    await open(page, "3x3k3-a1-b2-b1-c1-a2-a3");
    await tap(page, "Review");
    await expect(status(page)).toContainText("decisive");
    await page.evaluate(() => document.addEventListener("click", () => window.clicks++));
    await page.evaluate(() => (window.clicks = 0));
    await doubleTap(page, name);
    await expect(page.getByRole("button", { name: "New game" })).toBeVisible();
    expect(await page.evaluate(() => [location.hash, window.clicks])).toEqual([`#${game}`, 1]);
  });
}

test("a small cell is aimed at before it is played, and a large one is not", async ({ page }) => {
  await open(page, "15x15k5", "?opponent=person");
  for (const name of ["g7", "h8"]) await tap(page, `${name}, empty`);
  await expect(page.locator("#detail")).toHaveText("Tap h8 again to play there.");
  await expect(page).toHaveURL(/#15x15k5$/);
  await tap(page, "h8, empty");
  await expect(page).toHaveURL(/#15x15k5-h8$/);
  await open(page, "3x3k3", "?opponent=person");
  await tap(page, "b2, empty");
  await expect(page).toHaveURL(/#3x3k3-b2$/);
});

test("on the largest board the reply comes into view, and the axes stay", async ({ page }) => {
  await open(page, "26x26k5-a1-z26-c1-y26-e1-x26-g1-w26");
  await cell(page, "a3, empty").tap();
  await cell(page, "a3, empty").tap();
  await expect(cell(page, "v26, O")).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".letters").getByText("v")).toBeInViewport();
  await expect(page.locator(".numbers").getByText("26")).toBeInViewport();
});

test("the buttons stay where they are when the key comes", async ({ page }) => {
  await open(page, "9x9k5-e5-f6");
  const place = () => page.locator("#undo").boundingBox();
  const before = await place();
  await tap(page, "Outcomes");
  await expect(page.locator("#key")).not.toBeEmpty();
  expect(await place()).toEqual(before);
});

test("held sideways, the board stays in view beside the settings", async ({ page }) => {
  await page.setViewportSize({ width: 740, height: 360 });
  await open(page);
  await page.getByLabel("4×4").tap();
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 0.9 });
  const width = async (selector) => (await page.locator(selector).boundingBox()).width;
  expect(await width("#board [role=grid]")).toBeGreaterThan(await width("#panel"));
});

test("the key explains the notes in the form that is on screen", async ({ page }) => {
  await open(page, "9x9k5-e5-f6");
  await tap(page, "Outcomes");
  await expect(page.locator("#key")).toContainText("Digits rank the best moves");
  await expect(page.locator(".note").first()).toHaveText(/^[1-5]$/, { useInnerText: true });
  await page.setViewportSize({ width: 1280, height: 900 });
  await expect(page.locator("#key")).toContainText("A percentage is an estimate");
  await expect(page.locator(".note").first()).toHaveText(/^\d+%$/, { useInnerText: true });
});

for (const game of ["3x3k3-a1-b2-b1-c1-a2-a3", "15x15k5-h8-a1-i8-a2-j8-a3-k8-a4-l8"]) {
  test(`on a short screen the score, Retry and the board are in view: ${game}`, async ({
    page,
  }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await open(page, game);
    await expect(page.locator("#score")).toBeInViewport({ ratio: 1 });
    await tap(page, "Review");
    await expect(page.getByRole("button", { name: "Retry" })).toBeInViewport({ ratio: 1 });
    await page.locator("footer").scrollIntoViewIfNeeded();
    await page.getByRole("button", { name: "Move 2:" }).tap();
    await expect(page.getByRole("grid")).toBeInViewport({ ratio: 0.99 });
  });
}

test("a pasted board is whole, even if it is large or impossible", async ({ page }) => {
  await open(page);
  await tap(page, "Paste a board");
  await page.getByRole("textbox").fill("15x15k5 a1 o15");
  for (const name of ["a1, X", "o15, O"])
    await expect(cell(page, name)).toBeInViewport({ ratio: 1 });
  await page.getByRole("textbox").fill("XXX/XXX/...");
  await expect(page.getByRole("heading", { name: "Impossible" })).toBeVisible();
  await expect(page.locator("#paste-board .mark")).toHaveCount(6);
});
