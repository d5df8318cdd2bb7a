import { expect } from "@playwright/test";
import { cell, open, play, press, status, test } from "./site";

test("a lost game is reviewed, retried and drawn", async ({ page }) => {
  await open(page);
  await page.getByLabel("Expert").check();
  await play(page, "a1 b1 a2");
  await expect(status(page)).toHaveText("I win! Nice try!");
  await expect(page.locator(".strike path")).toHaveCount(1);
  await expect(page.locator("#score")).toHaveText("You0Ties0Expert1");
  await press(page, "Review");
  await expect(status(page)).toHaveText("Move 5: decisive");
  await expect(cell(page, "a3, empty")).toHaveAccessibleDescription("✓ better");
  await press(page, "Previous");
  await expect(cell(page, "a2, empty")).toBeVisible();
  await press(page, "Next");
  await press(page, "Retry");
  await play(page, "a3 c2");
  await expect(status(page)).toContainText("move");
  await page.getByLabel("empty").click();
  await expect(status(page)).toHaveText("It's a tie");
  await press(page, "New game");
  await expect(page.locator("#score")).toHaveText("You0Ties1Expert0");
});

test("hints and outcomes lead to a win", async ({ page }) => {
  await open(page, "3x3k3-a2-b2-b1-c2");
  await press(page, "Outcomes");
  await expect(cell(page, "a1, empty")).toContainText("wins in 3");
  for (const reason of ["a1 makes a fork", "wins with"]) {
    await expect(status(page)).toContainText("Your move");
    await press(page, "Hint");
    await expect(page.locator("#announcer")).toContainText(reason);
    await page.getByTitle("hint").click();
  }
  await expect(status(page)).toHaveText("Congrats!! You win!");
});

test("two people play by keyboard alone", async ({ page }) => {
  await open(page);
  await page.getByLabel("Hard").focus();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  for (let stops = 0; stops < 9; stops++) await page.keyboard.press("Shift+Tab");
  await expect(cell(page, "b2, empty")).toBeFocused();
  for (const key of "Enter ArrowUp Space Home Enter End Enter ArrowDown ArrowDown Enter".split(" "))
    await page.keyboard.press(key);
  await expect(page.locator("#announcer")).toContainText(
    "X played c3. The line is a1, b2, c3. Congrats!! X wins!",
  );
});

test("the address follows moves, undo, reloading and Back", async ({ page }) => {
  await open(page);
  await page.getByLabel("Person").check();
  await play(page, "b2 a1 c3");
  await press(page, "Undo");
  await expect(page).toHaveURL(/#3x3k3-b2-a1$/);
  await page.reload();
  for (const name of ["Easy", "Person"]) await page.getByLabel(name).check();
  await press(page, "Redo");
  await expect(status(page)).toHaveText("O to move");
  await page.getByLabel("4×4").check();
  await press(page, "Start");
  await page.goBack();
  await expect(cell(page, "c3, X")).toBeVisible();
});

for (const link of ["3x3k3-b2-b2", "99x99k3", "%E0%A4%A", "<img src=x>"]) {
  test(`the bad link ${link} gets a message and a fresh board`, async ({ page }) => {
    await open(page, link);
    await expect(page.locator("#detail")).toContainText("That link is not a game");
    await expect(page.getByLabel("empty")).toHaveCount(9);
    await expect(page.locator("main img")).toHaveCount(0);
  });
}

test("a link may have a full stop or a bracket after it", async ({ page }) => {
  for (const ending of [".", ")", ")."]) {
    await open(page, `3x3k3-b2-a1${ending}`);
    await expect(page).toHaveURL(/#3x3k3-b2-a1$/);
  }
});

test("a link for two people leaves one's side alone", async ({ page }) => {
  await open(page, "3x3k3-b2", "?opponent=person");
  await press(page, "New game");
  await page.getByLabel("Easy").check();
  await expect(status(page)).toHaveText("Your move, X");
});

test("a late answer never lands in a newer game", async ({ page }) => {
  await open(page, "15x15k5-h8-i9", "?opponent=expert");
  const searching = page.waitForEvent("worker");
  await play(page, "g9");
  const ended = (await searching).waitForEvent("close");
  await press(page, "New game");
  await ended;
  await press(page, "Outcomes");
  await expect(cell(page, "h8, empty")).toHaveAccessibleDescription(/^about \d+%$/);
  await expect(page).toHaveURL(/#15x15k5$/);
});

test("the expert answers on the largest board", async ({ page }) => {
  await open(page, "26x26k5-m13-a1-n13-a26", "?opponent=expert");
  await play(page, "o13");
  await expect(page).toHaveURL(/-o13-[lp]13$/);
});

test("the expert's strength is chosen, and outlasts a reload", async ({ page }) => {
  await open(page);
  await expect(page.getByLabel("Strength")).toBeHidden();
  await page.getByLabel("Expert").check();
  await page.getByLabel("Strength").fill("2");
  await page.reload();
  await expect(page.getByLabel("Strength")).toHaveValue("2");
});

test("a large game is reviewed with its decisive move and its course", async ({ page }) => {
  await open(page, "15x15k5-e8-g8-f7-g6-g7-h7-f9-f5-h9-e4-k10-d3");
  await press(page, "Review");
  await expect(status(page)).toHaveText("Move 9: decisive", { timeout: 20_000 });
  await expect(page.locator("#review-course rect")).toHaveCount(12);
});

test("five taps on Hint make one search, and workers do not pile up", async ({ page }) => {
  await open(page, "15x15k5-h8-i9");
  await page.getByRole("button", { name: "Hint" }).click({ clickCount: 5 });
  await expect(page.getByTitle("hint")).toBeVisible();
  expect(page.workers()).toHaveLength(1);
  await play(page, "a1");
  await expect(status(page)).toContainText("Your move");
  await press(page, "Outcomes");
  await press(page, "Hint");
  await expect(page.getByTitle("hint")).toBeVisible();
  await expect(page.locator("#key")).toContainText("estimate");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("the focus never falls to the body", async ({ page }) => {
  await open(page, "3x3k3-a1-b2-c3-c1-a3-a2-b3");
  const type = async (name) => {
    await page.getByRole("button", { name, exact: true }).press("Enter");
    await expect(page.locator(":focus")).toBeVisible();
  };
  for (const name of ["Review", "Close", "Review", "Retry"]) await type(name);
  const retried = page.url();
  await page.keyboard.press("Enter");
  expect(page.url()).toBe(retried);
  await page.getByLabel("4×4").check();
  await type("Start");
  await page.keyboard.press("Tab");
  await expect(page.locator(":focus")).toHaveAccessibleName(/^c3/);
  await page.goBack();
  await expect(page.locator(":focus")).toBeVisible();
  await type("Paste a board");
  await page.getByRole("textbox").fill("15x15k5 h8 i9");
  await type("Open this game");
});

test("Share copies a link that brings the opponent with it", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "3x3k3-b2");
  await expect(page.locator("#detail")).toHaveText("You play O against Hard.");
  await page.getByLabel("Expert").check();
  await page.getByLabel("Strength").fill("3");
  await press(page, "Share");
  await expect(page.locator("#detail")).toContainText("copied");
  const friend = await context.newPage();
  await friend.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(friend.locator("#detail")).toHaveText("You play O against Expert 3.");
  await open(friend, "3x3k3-b2", "?opponent=person");
  await expect(status(friend)).toHaveText("O to move");
  await open(friend, "3x3k3-b2", "?opponent=<b>&strength=99");
  await expect(friend.locator("#detail")).toHaveText("You play O against Hard.");
});
