import { test as base, expect } from "@playwright/test";

export { expect };

/** Every test fails on a console error, an uncaught exception or a request to another host. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("console", (message) => {
      if (message.type() === "error") faults.push(message.text());
    });
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1") faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const open = (page, hash = "") => page.goto(`${process.env.SITE_URL}${hash}`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const textbox = (page, name) => page.getByRole("textbox", { name, exact: true });
export const status = (page) => page.locator("section:not([hidden]) .stage").getByRole("status");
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
