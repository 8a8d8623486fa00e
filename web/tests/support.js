import { test as base, expect } from "@playwright/test";

export { expect };

/** Every test fails on a console error, an uncaught exception or a request to another host. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("console", (message) => {
      // The browser fetches the icon again for each new address, even with the network gone.
      const { url } = message.location();
      if (message.type() === "error" && !url.endsWith("icon.svg"))
        faults.push(`${url} ${message.text()}`);
    });
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => {
      const { hostname } = new URL(request.url().replace(/^blob:/, ""));
      if (hostname !== "127.0.0.1") faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** The tests with this tag run in Firefox too. */
export const EVERYWHERE = { tag: "@firefox" };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const open = (page, hash = "") => page.goto(`${process.env.SITE_URL}${hash}`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const textbox = (page, name) => page.getByRole("textbox", { name, exact: true });
export const status = (page) =>
  page.locator("section:not([hidden]) .stage > .status").getByRole("status");
export const sign = (page, index) =>
  page.getByRole("button", { name: new RegExp(`^(Plus|Minus) ${index}(,|$)`) });
export const gap = (page, index) => page.getByRole("button", { name: `Gap ${index},` });
export const pile = (page, color) => page.getByRole("radio", { name: new RegExp(`^${color},`) });

/** Waits for the balls on show, and for the board to take moves again. */
export async function expectBoard(page, letters) {
  const board = page.locator("#zuma-board");
  await expect(board).toHaveAccessibleName(`Board: ${[...letters].join(" ") || "empty"}`);
  await expect(board).toHaveAttribute("aria-busy", "false");
  await expect(board.locator(".track > div > .ball")).toHaveText([...letters]);
}

export async function center(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Puts `source` in the editor, and checks it. */
export async function check(page, language, source) {
  await page.getByRole("radio", { name: language }).check();
  const editor = textbox(page, "Your solution");
  if (await editor.evaluate((element) => element.isContentEditable)) {
    // A paste, since Firefox's driver doubles each line break that it inserts.
    await editor.press("ControlOrMeta+a");
    await editor.evaluate((element, text) => {
      const paste = new Event("paste", { bubbles: true, cancelable: true });
      element.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => text } }));
    }, source);
  } else await editor.fill(source);
  await button(page, "Check").click();
}

/** A link to the longest board, in many colors, with a hand that has almost nothing to spare. */
export function hardPuzzle() {
  const colors = [..."RYBGWACDEFHI"];
  let [board, seed] = ["", 1];
  while (board.length < 1000) {
    seed = (seed * 48271) % 2147483647;
    const color = colors[seed % colors.length];
    if (!board.endsWith(color + color)) board += color;
  }
  return `#zuma?board=${board}&hand=${colors.map((color) => `${color}64`).join("")}`;
}
