import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test as base, expect } from "@playwright/test";

export const DIST = new URL("../dist/", import.meta.url);
const FOLDER = "/some/folder/";
// WebAssembly is left out, as it is on some hosts.
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves the built page from a folder, and fails a test on any error or outside request. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  baseURL: async ({}, use) => {
    const server = createServer(async (request, response) => {
      const name = request.url.replace(FOLDER, "") || "index.html";
      const content = await readFile(new URL(name, DIST)).catch(() => null);
      response.writeHead(content ? 200 : 404, {
        "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      response.end(content);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use(`http://127.0.0.1:${server.address().port}${FOLDER}`);
    server.close();
  },
  page: async ({ page, baseURL }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on(
      "request",
      (request) => request.url().startsWith(baseURL) || problems.push(request.url()),
    );
    await use(page);
    expect(problems).toEqual([]);
  },
});

export const cell = (page, label) => page.getByRole("button", { name: label, exact: true });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const status = (page) => page.locator("#status");

export async function open(page, game = "") {
  await page.goto(game ? `#${game}` : "");
  await expect(page.getByRole("grid")).toBeVisible();
}

/** Plays each cell once it is a person's turn. */
export async function play(page, cells) {
  for (const name of cells.split(" ")) {
    await expect(status(page)).toContainText("move");
    await cell(page, `${name}, empty`).click();
  }
}
