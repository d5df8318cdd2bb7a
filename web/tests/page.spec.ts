import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { open, press, status, test } from "./site";

for (const [colorScheme, width] of Object.entries({ light: 360, dark: 1280 })) {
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
    await press(page, "Analyse");
    await expect(page.locator("#study-progress")).toContainText("Solved");
    await inspect();
    await open(page, "3x26k4-a1-b2");
    await inspect();
    await press(page, "Paste a board");
    await page.getByRole("textbox").fill("XO./.../...");
    await inspect();
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  });
}

test("the chosen theme is remembered", async ({ page }) => {
  await open(page);
  await press(page, "Dark theme");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
