import { readFileSync } from "node:fs";
import { basename } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { cell, open, press, status, test } from "./site";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const sample = (path) => read(`crates/noughts-grader/tests/${path}`);
const PLAIN = sample("solutions/plain.py");
const OUTCOME = sample("solutions/noughts_and_crosses.py");

const report = (page) => page.locator("#report");
const failed = (page) => page.locator("tr:has(.failed) code").allTextContents();
const finished = (page) => expect(status(page)).toContainText("report on", { timeout: 80_000 });

function choose(page, files) {
  const file = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  return page.locator("#files").setInputFiles(Object.entries(files).map(file));
}

async function check(page, files) {
  await page.goto("check.html");
  await choose(page, files);
  await finished(page);
}

/** Puts a statement at the start of each of these functions. */
function prefixed(statements) {
  const edit = (source, [name, statement]) =>
    source.replace(new RegExp(`def ${name}\\(.*`), `$&\n    ${statement}`);
  return Object.entries(statements).reduce(edit, PLAIN);
}

// Each takes seconds to start Python, so a usual run takes only one.
for (const [at, row] of sample("cases/submissions.tsv").trim().split("\n").slice(1).entries()) {
  const [path, tasks] = row.split("\t");
  const tag = at === 2 ? [] : ["@slow"];
  test(`${path} fails the same tasks as under noughts grade`, { tag }, async ({ page }) => {
    await check(page, { [basename(path)]: sample(`cases/submissions/${path}`) });
    await expect(report(page)).toBeVisible();
    await expect(report(page)).not.toContainText("not marked");
    expect((await failed(page)).join()).toBe(tasks);
  });
}

/** Keeps Python's largest file back until the function that it returns is called. */
async function holdPython(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/pyodide.asm.wasm", (route) => released.then(() => route.continue()));
  return release;
}

test("what the page says outlasts the download of Python", async ({ page }) => {
  const release = await holdPython(page);
  await page.goto("check.html#exercise1=cut");
  await choose(page, { "s.py": PLAIN });
  await expect(status(page)).toContainText("Nothing can be checked");
  // A worker is started once the download is done.
  await Promise.all([page.waitForEvent("worker"), release()]);
  await expect(status(page)).toContainText("Nothing can be checked");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a failed download ends the loading bar", async ({ page }) => {
  const release = await holdPython(page);
  await page.route("**/python_stdlib.zip", (route) => route.abort());
  await page.goto("check.html");
  await expect(status(page)).toHaveText("The checker could not run");
  const isPython = (request) => request.url().endsWith("pyodide.asm.wasm");
  await Promise.all([page.waitForEvent("requestfinished", isPython), release()]);
  await expect(status(page)).toHaveText("The checker could not run");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("the game links here, and fetches none of this", async ({ page, site }) => {
  await holdPython(page);
  await open(page);
  expect(site.requests.join()).not.toMatch(/check|pyodide/);
  await page.getByRole("link", { name: "Check my solution" }).click();
  await expect(page.getByRole("progressbar")).toHaveAccessibleName("Loading Python…");
});

test("a failing board opens in the game, and text stays text", async ({ page, site, context }) => {
  const source = prefixed({ player_won: 'if board[0] == ["X", "X", "O"]: print("<img src=x>")' });
  await check(page, { "<img src=x>.py": source });
  expect(await failed(page)).toEqual(["player_won"]);
  await expect(report(page)).toContainText("<img src=x>");
  await expect(page.locator("main img")).toHaveCount(0);
  expect(site.requests.filter((it) => !it.startsWith("GET"))).toEqual([]);
  for (const [colorScheme, width] of Object.entries({ light: 360, dark: 1280 })) {
    await page.setViewportSize({ width, height: 740 });
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  const opening = context.waitForEvent("page");
  await page.getByRole("link", { name: "Open in the game" }).first().click();
  const game = await opening;
  for (const mark of ["a1, X", "b1, X", "c1, O"]) await expect(cell(game, mark)).toBeVisible();
});

test(
  "what the guard can stop is charged to its task, with a line",
  { tag: "@slow" },
  async ({ page }) => {
    const swallowing =
      "while True:\n        try:\n            while True: pass\n        except: pass";
    const source = prefixed({
      init_board: "exit()",
      print_board: "print('x' * 10 ** 6)",
      is_filled: swallowing,
      next_move: "return next_move(board, level)",
    });
    await check(page, { "s.py": source });
    expect(await failed(page)).toEqual(["init_board", "print_board", "is_filled", "next_move"]);
    for (const cause of [
      "ended the program (s.py, line 12)",
      "printed 1,000,000 characters",
      "did not finish in 0.8 s (s.py, line 27)",
      "RecursionError",
    ])
      await expect(report(page)).toContainText(cause);
  },
);

test("so is what takes Python down with it", { tag: "@slow" }, async ({ page }) => {
  const source = prefixed({
    init_board: "sum(range(10 ** 15))",
    play: "__import__('os')._exit(1)",
  });
  await check(page, { "s.py": source });
  expect(await failed(page)).toEqual(["init_board", "play"]);
  await expect(report(page)).toContainText("it did not finish");
  await expect(report(page)).toContainText("it ended Python itself");
});

test(
  "catching every exception, and an elif for every position, cost no marks",
  { tag: "@slow" },
  async ({ page }) => {
    const asking = 'row, col = map(int, input("Row and column: ").split())';
    const source = PLAIN.replace(asking, `try: ${asking}\n        except: continue`);
    const table = `def best(x):\n    if x: return 0\n${"    elif x: return 1\n".repeat(700)}`;
    await check(page, { "s.py": source + table });
    await expect(report(page)).toContainText("23 of 23");
  },
);

test(
  "a check can be stopped, and code or a notebook pasted",
  { tag: "@slow" },
  async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto("check.html");
    await choose(page, { "s.py": prefixed({ init_board: "sum(range(10 ** 15))" }) });
    await expect(status(page)).toHaveText("Trying init_board…");
    await press(page, "Stop");
    await expect(status(page)).toHaveText("Stopped");
    await expect(status(page)).toBeFocused();
    const notebook = JSON.stringify({
      cells: [{ cell_type: "code", source: `%time\n${OUTCOME}` }],
    });
    const fromAChat = `\`\`\`python\n${OUTCOME}\`\`\``.replace(/^/gm, "  ").replace(/ /g, "\u00a0");
    for (const text of [fromAChat, notebook]) {
      await page.evaluate((it) => navigator.clipboard.writeText(it), text);
      await page.keyboard.press("ControlOrMeta+v");
      await expect(report(page)).toBeHidden();
      await finished(page);
      await expect(report(page)).toContainText("5 of 5 on the outcome exercise");
      await expect(report(page)).not.toContainText("Error");
      await expect(report(page)).toContainText("The file must be named noughts_and_crosses.py");
    }
  },
);

test("the newest work is what is checked", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("check.html");
  const paste = async (text) => {
    await page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await page.locator("#code").click();
    await page.keyboard.press("ControlOrMeta+v");
  };
  await paste(PLAIN);
  await paste(OUTCOME);
  await expect(page.locator("#code")).toHaveValue(OUTCOME);
  await paste("# one line");
  expect(await page.locator("#code").inputValue()).toHaveLength(OUTCOME.length + 10);

  await choose(page, {
    "tictactoe.py": "def winner(board): pass\ndef player(board): pass\ndef actions(board): pass",
    "runner.py": "import pygame\nimport tictactoe as ttt\n",
    "pyproject.toml": '[project]\nname = "mine"\n',
  });
  await press(page, "Check the files");
  await finished(page);
  await expect(status(page)).toContainText("The report on tictactoe.py");
  await expect(page.locator("#exercise")).toContainText("It recognises");
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a teacher's exercise is dropped in, and travels in a link", async ({ page }) => {
  await page.goto("check.html");
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "ours.toml"));
    return data;
  }, read("examples/exercises/codewars.toml"));
  await page.dispatchEvent("#work", "drop", { dataTransfer });
  await expect(page.locator("#exercise")).toContainText("Its tasks: is_solved");
  const link = page.url();
  await page.goto(link.slice(0, -9));
  await expect(page.locator("#exercise")).toContainText("damaged or cut short");
  await choose(page, { "s.py": sample("solutions/exercises/codewars.py") });
  await expect(status(page)).toContainText("Nothing can be checked");
  await page.goto(link);
  await finished(page);
  await expect(report(page)).toContainText("right in all");
  await choose(page, { "ours.toml": "name = 3" });
  await expect(page.locator("#exercise")).toContainText("cannot be used. Line 1");
  await expect(report(page)).toBeHidden();
});

test(
  "NumPy is fetched only for work that needs it, and a whole program is played",
  { tag: "@slow" },
  async ({ page, site }) => {
    const program = sample("solutions/programs/two-player.py").replace("(2, 4, 6)", "(2, 4, 7)");
    await check(page, {
      "e.toml": read("examples/exercises/two-player-program.toml"),
      "s.py": program,
    });
    expect(await failed(page)).toEqual(["ending"]);
    await expect(report(page)).toContainText("to move> 2 2⏎");
    expect(site.requests.join()).not.toContain("numpy");
    await choose(page, { "s.c": sample("solutions/programs/two-player.c") });
    await expect(page.getByRole("alert")).toContainText("this page has only Python");
    // The task that marks every cell of every board would take most of the time.
    const exercise = read("examples/exercises/numpy-board.toml").replace(
      /\[\[task]]\nname = "place"[^]*?\n\n/,
      "",
    );
    await choose(page, {
      "e.toml": exercise,
      "s.py": sample("solutions/exercises/numpy-board.py"),
    });
    await expect(report(page)).toContainText("7 of 7", { timeout: 80_000 });
  },
);

test(
  "what cannot be marked, or marked fairly, is explained",
  { tag: "@slow" },
  async ({ page }) => {
    await page.goto("check.html");
    for (const [files, words] of [
      [{ "a.docx": "PK" }, "is a Word document"],
      [{ "a.ipynb": "{" }, "a.ipynb is a damaged notebook"],
      [{ "a.py": "def hello(): pass" }, "it defines hello"],
      [{ "a.py": "import scipy\ndef ttt_check(b): return scipy.sum(b)" }, "Python has no scipy"],
    ]) {
      await choose(page, files);
      await expect(page.getByRole("alert")).toContainText(words);
    }
  },
);
