import { expect } from "@playwright/test";
import { open, play, press, status, test } from "./site";

test("a pasted board gets its verdict and analysis, and stays text", async ({ page }) => {
  await open(page);
  await press(page, "Paste a board");
  const [dialog, box] = [page.getByRole("dialog"), page.getByRole("textbox")];
  await box.fill("| X | - | - |\n| - | - | - |\n| - | - | - |");
  await expect(dialog).toContainText("O to move. With best play: Draw.");
  await expect(dialog.getByLabel("b1, empty")).toContainText("loses in 6");
  await box.fill("[[1, 1, 1], [-1, -1, 0], [0, 0, 0]]");
  await expect(dialog.getByRole("heading", { name: "Impossible" })).toBeVisible();
  const cures = await dialog.getByRole("button", { name: "Read it as if" }).allTextContents();
  expect(cures).toEqual([...new Set(cures)]);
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

test("each paste replaces the last, wherever the focus is", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const paste = async (text) => {
    await page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await page.keyboard.press("ControlOrMeta+v");
    await expect(page.getByRole("textbox")).toHaveValue(text);
  };
  await open(page);
  await page.getByLabel("Easy").check();
  await paste("XO./.X./O..");
  await paste("X../.../...");
  await page.getByRole("spinbutton").fill("2.5");
  await expect(page.getByRole("dialog")).toContainText("a whole number from 1 to 26");
  await press(page, "Close");
  await press(page, "Paste a board");
  await paste("XO./.../...");
  await expect(page.getByRole("dialog")).toContainText("X to move");
});

test("our own link can be pasted", async ({ page, baseURL }) => {
  await open(page);
  for (const [link, detail] of [
    ["#4x4k3-b2-a1", "You play X against Hard."],
    [`${baseURL}?opponent=easy#3x3k3-XO./.X./...-o`, "You play O against Easy."],
    ["https://example.org/#4x4%20b2,a1\n", "You play X against Easy."],
    ["Your turn (<https://example.org/#3x3k3-b2>)", "You play O against Easy."],
    ["Try example.org/?opponent=expert#3x3k3-b2-a1.", "You play X against Expert."],
  ]) {
    await press(page, "Paste a board");
    await page.getByRole("textbox").fill(link);
    await page.getByRole("button", { name: /Open this game|Play on from here/ }).click();
    await expect(page.locator("#detail")).toHaveText(detail);
  }
});
