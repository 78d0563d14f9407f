import assert from "node:assert/strict";
import { becomes, scenario } from "./harness.js";
import { bodies, clickTwice } from "./playing.js";

const RULES = `shape = [4, 5]
wrap = [0]
holes = ["b3"]

[pieces]
K = "king"
R = "rook"

[setup.white]
K = ["a1"]
R = ["c2"]

[setup.black]
K = ["a5"]
`;

scenario("a game of four axes is played against the engine, and analysed", async (tab) => {
  await tab.visit("#boards");
  await tab.field("Game").selectOption("tesschess");
  await tab.holds("3,0,2,0", "White king");
  await tab.click("Play");
  await tab.says(".standing", "White to move.");
  await tab.cell("2,0,0,0").click();
  await becomes(async () => (await tab.targets()).includes("2,0,1,2"), true);
  await tab.cell("2,0,1,2").click();
  await becomes(async () => (await tab.texts(".row .turn")).length, 2);
  await tab.click("Resign");
  await tab.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await tab.says(".standing", "Black wins by resignation.");

  await tab.click("Analyse");
  await tab.field("Engine").check();
  await tab.says(".engine .state", "The game is over.");
  await tab.click("Start");
  await tab.says(".engine .state", /^Depth/);
  await tab.move("2,0,0,0-2,0,1,2");
  await tab.isAt(/2,0,1,2$/);
  await tab.click("Start");
  await tab.move("2,0,0,0-2,2,1,0");
  await tab.click("Replace");
  await tab.lists(/^\S+2,2,1,0$/);

  await tab.click("Share");
  const saved = await tab.download("Save game");
  await tab.visit("#review");
  await tab.choose("game.toml", saved);
  await tab.lists(/^\S+2,2,1,0$/);
});

scenario("a game file is edited beside its board", async (tab) => {
  await tab.visit("#boards?game=chess");
  await tab.holds("e1", "White king");
  await tab.field("Game file").fill(RULES.replace('"rook"', '"<b>rock"'));
  await tab.says(".fault", /line 7.*<b>rock/is);
  assert.ok(await tab.button("Play").isDisabled());
  await tab.click("Show");
  assert.equal(await tab.page.evaluate(() => String(getSelection())), 'R = "<b>rock"');
  await tab.page.keyboard.type('R = "rook"');

  await tab.says(".table .legend", "The left and right edges are joined. A cross marks a hole.");
  assert.equal(await tab.cell("b3").count(), 0);
  await becomes(() => tab.stored(), RULES);
  await tab.page.reload();
  await tab.cell("a1").click();
  await becomes(() => tab.targets(), ["a2", "b1", "b2", "d1", "d2"]);
  assert.equal(String(await tab.download("Save")), RULES);

  // A move that is tried out outlasts typing, a file that forbids it, and a reload.
  await tab.cell("d1").click();
  await tab.holds("d1", "White king");
  await tab.field("Game file").press("Space");
  await becomes(async () => (await bodies(tab))[0].text.length, RULES.length + 1);
  await tab.holds("d1", "White king");
  await tab.field("Game file").fill(RULES.replace("wrap = [0]", ""));
  await tab.says(".preview > .legend", /^1 more move was played here/);
  await tab.holds("a1", "White king");
  await tab.field("Game file").fill(RULES);
  await tab.holds("d1", "White king");
  await tab.field("Game file").fill("");
  await becomes(async () => (await bodies(tab))[0].text, "");
  await tab.page.reload();
  await tab.click("Undo");
  await becomes(() => tab.field("Game file").inputValue(), RULES);
  await tab.holds("d1", "White king");
  await clickTwice(tab, "Play");
  await tab.lists(/^a1d1 a5\w\d$/);
  assert.equal((await bodies(tab)).length, 2);
});

scenario(
  "every built-in game shows its pieces",
  async (tab) => {
    await tab.visit("#boards", "Other boards");
    const names = await tab.field("Game").locator("option:not([hidden])").allTextContents();
    assert.ok(names.length >= 19);
    for (const name of names) {
      await tab.visit(`#boards?game=${name}`);
      await tab.says("option[hidden]", `My ${name}`);
      await tab.page.locator('[aria-label$="White king"]').waitFor();
    }
  },
  { only: "server" },
);
