import axe from "axe-core";
import { button, expect, open, PHONE, status, test } from "./support.js";

const VIEWS = [
  ["#zuma", "can be cleared", ["Best play", "Hint"]],
  ["#flip", "Your turn", ["Run values", "Winning moves"]],
  ["#heaps", "Period", []],
];
const SCREENS = {
  "wide and light": { colorScheme: "light" },
  "narrow and dark": { colorScheme: "dark", ...PHONE },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(screen, () => {
    test.use(options);
    for (const [hash, verdict, presses] of VIEWS) {
      test(`${hash} fits the screen and passes axe's checks`, async ({ page, viewport }) => {
        await open(page, hash);
        await expect(status(page)).toContainText(verdict);
        for (const name of presses) await button(page, name).click();
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        expect(
          violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ).toEqual([]);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        expect(width).toBeLessThanOrEqual(viewport.width);
      });
    }
  });
}
