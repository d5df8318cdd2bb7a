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
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves the built page from a folder, and fails a test on any error or outside request. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const site = { requests: [], isDown: false, edit: (name, content) => content };
    const server = createServer(async (request, response) => {
      if (site.isDown) return response.destroy();
      const name = request.url.replace(FOLDER, "").replace(/\?.*/, "") || "index.html";
      site.requests.push(`${request.method} ${name}`);
      const content = await readFile(new URL(name, DIST)).catch(() => null);
      response.writeHead(content ? 200 : 404, {
        "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      response.end(site.edit(name, content));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    site.address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
    await use(site);
    server.close();
  },
  baseURL: ({ site }, use) => use(site.address),
  page: async ({ page, baseURL }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => {
      const isOwn = request.url().startsWith(baseURL) || request.url().startsWith("blob:");
      if (!isOwn) problems.push(request.url());
    });
    await use(page);
    expect(problems).toEqual([]);
  },
});

export const cell = (page, label) => page.getByRole("button", { name: label, exact: true });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const status = (page) => page.locator("#status");

export const score = (page) => page.locator("#score");

export async function open(page, game = "", query = "") {
  await page.goto(query + (game ? `#${game}` : ""));
  await expect(page.getByRole("grid")).toBeVisible();
}

/** Plays each cell once it is a person's turn. */
export async function play(page, cells) {
  for (const name of cells.split(" ")) {
    await expect(status(page)).toContainText("move");
    await cell(page, `${name}, empty`).click();
  }
}
