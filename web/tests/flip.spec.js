import { button, EVERYWHERE, expect, open, sign, status, test, textbox } from "./support.js";

test("the opening game is won by playing the winning moves", EVERYWHERE, async ({ page }) => {
  await open(page, "#flip");
  await button(page, "Run values").click();
  await button(page, "Winning moves").click();
  await expect(page.locator("#flip-note")).toContainText("3 xor 2 xor 0 = 1.");
  await expect(sign(page, 7)).toHaveAccessibleName(/in a run of value 2/);
  for (let turns = 0; !(await status(page).innerText()).includes("You win"); turns += 2) {
    await expect(status(page)).toContainText("You can force a win.");
    await page.getByRole("button", { name: "a winning move" }).first().click();
    await expect(page).toHaveURL(new RegExp(`moves=\\d+(,\\d+){${turns},}$`));
    await expect(status(page)).not.toContainText("You can force a win.");
    await expect(status(page)).toContainText(/Your turn|You win/);
  }
  await expect(status(page)).toHaveText("You win! The opponent has no move left.");
});

test("a mistake loses, and Undo takes back both moves", async ({ page }) => {
  await open(page, "#flip?row=++++&go=first");
  await sign(page, 0).click();
  await expect(status(page)).toHaveText("The opponent wins. You have no move left.");
  await button(page, "Undo").click();
  await expect(status(page)).toHaveText("Your turn. You can force a win.");
  await sign(page, 0).focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(status(page)).toContainText("You win!");
});

test("going second, the opponent opens with the winning move", async ({ page }) => {
  await open(page, "#flip");
  await expect(status(page)).toContainText("Your turn");
  await textbox(page, "Row").fill("++++");
  await page.getByLabel("I go second").check();
  await button(page, "Play").click();
  await expect(status(page)).toContainText("The opponent wins.");
  await expect(page).toHaveURL(/#flip\?row=\+\+\+\+&go=second&moves=1$/);
});

test("the width and misère play change the game", async ({ page }) => {
  await open(page, "#flip?row=++++&go=first&width=3&misere=yes");
  await expect(status(page)).toHaveText("Your turn. The opponent can force a win.");
  await expect(sign(page, 3)).toHaveAccessibleName("Plus 3, flips 1 to 3");
  await sign(page, 3).click();
  await expect(status(page)).toHaveText(
    "The opponent wins. You made the last move, and the last mover loses.",
  );
});

test("a long search is cancelled, and a new row is dealt", async ({ page }) => {
  await open(page, `#flip?row=${"+".repeat(1000)}&go=second&misere=yes`);
  await button(page, "Cancel").click();
  await expect(status(page)).toHaveText("Cancelled.");
  await button(page, "New row").click();
  await expect(status(page)).toContainText(/Your turn|win/);
});

test("a new row fits the width in the form", async ({ page }) => {
  await open(page, "#flip");
  await textbox(page, "Flip at a time").fill("20");
  await button(page, "New row").click();
  await expect(page).toHaveURL(/row=\+{20,26}(-\+{20,26})+&go=first&width=20$/);
});

test("the misère opponent answers a row that is beyond search", async ({ page }) => {
  const row = [28, 29, 30, 31, 32, 33].map((run) => "+".repeat(run)).join("-");
  await open(page, `#flip?row=${row}&go=second&misere=yes`);
  await expect(status(page)).toContainText("Your turn. The opponent flipped");
});
