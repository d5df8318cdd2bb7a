import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { DIST, open, play, press, status, test } from "./site";

test("a page that has loaded needs no network to reply", async ({ page, site }) => {
  await open(page);
  site.isDown = true;
  await play(page, "b2");
  await expect(page.locator("#board .mark")).toHaveCount(2);
});

test("five in a row is played even if its weights cannot be fetched", async ({ page, site }) => {
  await open(page, "15x15k5-g7-g8", "?opponent=expert&strength=3");
  site.isDown = true;
  await play(page, "h8");
  await expect(page.locator("#board .mark")).toHaveCount(4);
});

test("what a host sends in place of the weights is neither used nor kept", async ({
  page,
  site,
}) => {
  const fetches = () => site.requests.filter((request) => request.endsWith(".bin")).length;
  site.edit = (name, content) => (name.endsWith(".bin") ? "<p>Please sign in" : content);
  await open(page, "15x15k5-g7-g8", "?opponent=expert&strength=3");
  await play(page, "h8");
  await expect(page.locator("#board .mark")).toHaveCount(4);
  const failed = fetches();
  site.edit = (name, content) => content;
  await play(page, "a1");
  await expect(page.locator("#board .mark")).toHaveCount(6);
  expect(fetches()).toBe(failed + 1);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });
  test.beforeEach(async ({ page }) => {
    await open(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  });

  test("the first visit fetches at most 450 KiB compressed", ({ site }) => {
    const names = new Set(site.requests.map((request) => request.replace("GET ", "")));
    const sizes = [...names].map((name) => gzipSync(readFileSync(new URL(name, DIST))).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(450 * 1024);
  });

  test("any link opens and plays offline", async ({ page, site }) => {
    site.isDown = true;
    await open(page, "3x3k3-a1-b2-b1-c1", "?opponent=expert");
    await play(page, "a2");
    await expect(status(page)).toHaveText("I win! Nice try!");
  });

  test("the reader is fetched when it is first needed, and kept", async ({ page, site }) => {
    const paste = async (words) => {
      await page.reload();
      await press(page, "Paste a board");
      await page.getByRole("textbox").fill("XXX/OO./...");
      await expect(page.getByRole("dialog")).toContainText(words);
    };
    site.isDown = true;
    await paste("needs a connection once");
    site.isDown = false;
    await paste("Crosses");
    site.isDown = true;
    await paste("Crosses");
  });

  test("five in a row fetches its weights once, and keeps them", async ({ page, site }) => {
    const reply = async (game) => {
      await open(page, game, "?opponent=expert&strength=3");
      await play(page, "h8");
      await expect(page.locator("#board .mark")).toHaveCount(4);
    };
    await reply("15x15k5-g7-g8");
    await page.goto("about:blank");
    await reply("15x15k5-i7-i8");
    expect(site.requests.filter((request) => request.endsWith(".bin"))).toHaveLength(1);
  });

  test("a new version replaces the copy, and the game stays", async ({ page, site }) => {
    await open(page, "3x3k3-b2-a1");
    const changes = {
      "index.html": ["<title>noughts", "<title>newer"],
      "sw.js": [/(url:"index.html",revision:")/, "$1newer"],
    };
    site.edit = (name, content) =>
      changes[name] ? String(content).replace(...changes[name]) : content;
    await page.reload();
    await expect(page).toHaveTitle("newer");
    await expect(page.locator("#board .mark")).toHaveCount(2);
  });

  test("the browser would install it", async ({ page, context }) => {
    const browser = await context.newCDPSession(page);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter((it) => it.errorId !== "in-incognito")).toEqual([]);
  });
});
