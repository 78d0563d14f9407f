// Phones, keyboards, and light and dark.

import assert from "node:assert/strict";
import { BROWSER } from "./browsers.js";
import { KINGS, at, becomes, scenario } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, deviceScaleFactor: 2 };

scenario(
  "a phone shows every screen whole",
  async (tab) => {
    const widths = () => [innerWidth, document.documentElement.scrollWidth <= 360];
    for (const [hash, heading] of [
      ["#review", "Review a game"],
      ["#play", "Play"],
      ["#setup", "Set up a position"],
      ["#boards?game=penteract", "Other boards"],
      ["#saved", "Saved"],
      ["#analyse", "Teams"],
    ]) {
      await tab.visit(hash, heading);
      assert.deepEqual(await tab.page.evaluate(widths), [360, true], hash);
    }
  },
  PHONE,
);

scenario(
  "a phone moves by touch",
  async (tab) => {
    await tab.visit("", "Teams");
    await tab.cell("h2").tap();
    await tab.cell("h3").tap();
    await tab.lists("h2-h3");

    const finger = await tab.page.context().newCDPSession(tab.page);
    const touch = async (type, name) => {
      const box = name && (await tab.cell(name).boundingBox());
      const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
      await finger.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", "b7");
    await touch("touchMove", "c7");
    await touch("touchMove", "d7");
    await touch("touchEnd");
    await tab.lists("h2-h3 b7-d7");

    // The chooser opens under the finger, which must not count as a choice.
    await tab.visit(
      at("analyse", "teams", { ...KINGS, j2: "bP" }, "B-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0"),
    );
    await tab.holds("j2", "Blue pawn");
    await tab.cell("j2").tap();
    await tab.cell("k2").tap();
    await tab.button("Blue rook").tap();
    await tab.lists("j2-k2=R");
  },
  { ...PHONE, hasTouch: true },
);

scenario("a game is started and played from the keyboard alone", async (tab) => {
  const focused = () =>
    tab.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  await tab.visit("#play", "Play");
  for (let tabs = 0; (await focused()) !== "Start"; tabs++) {
    assert.ok(tabs < 12);
    await tab.press("Tab");
  }
  await tab.press("Enter");
  await tab.says(".standing", "Red to move.");
  await tab.press("b", "ArrowRight", "ArrowUp", "Enter", "ArrowUp");
  await becomes(focused, "e3, legal move");
  await tab.press("Space");
  await tab.lists(/^e2-e3 \S+ \S+ \S+$/);
  await tab.press("Escape", "Home", "ArrowRight");
  await tab.isAt("e2-e3");
  await tab.press("?");
  await tab.says("dialog", /Take back/);
  await tab.press("Escape", "q");
  await tab.says("dialog h2", /Resign/i);
  await tab.press("Enter");
  await tab.says(".standing", /win by resignation/);
  await tab.press("r");
  await tab.says(".review .heading .state", "Complete");
});

scenario(
  "the theme follows the system until another is chosen",
  async (tab) => {
    const isDark = () =>
      tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 99);
    await tab.visit("", "Teams");
    // Playwright cannot set the system's theme in Firefox, which has a light one.
    const startsDark = BROWSER !== "firefox";
    assert.equal(await isDark(), startsDark);
    await tab.click("Light or dark");
    await tab.page.reload();
    await becomes(isDark, !startsDark);
  },
  { only: "server", colorScheme: "dark" },
);
