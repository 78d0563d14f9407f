import assert from "node:assert/strict";
import { KINGS, at, becomes, scenario } from "./harness.js";

async function start(tab, hash, seats, fields = {}) {
  await tab.visit(hash);
  for (const [player, side] of ["Red", "Blue", "Yellow", "Green"].entries()) {
    const label = seats[player] ? `Engine: ${seats[player]}` : "Person";
    await tab.page.getByRole("combobox", { name: side }).selectOption({ label });
  }
  for (const [name, value] of Object.entries(fields)) await tab.page.getByLabel(name).fill(value);
  await tab.click("Start");
  await tab.page.locator(".standing").waitFor();
}

const turns = async (tab) => (await tab.texts(".row .turn")).length;

scenario("Teams is played against the engine, taken back, resigned and reviewed", async (tab) => {
  await start(tab, "#play", [null, "Beginner", "Casual", "Club"], { Minutes: "5", Seconds: "60" });
  await tab.card("Red", "●You5:00to move");
  await tab.move("e2-e3");
  await becomes(() => turns(tab), 4);
  await tab.card("Red", /4:\d\dto move/);
  await tab.click("Take back");
  await tab.lists("");
  await tab.card("Red", "●You5:00to move");

  await tab.move("j1-i3");
  await becomes(() => turns(tab), 4);
  await becomes(() => tab.stored(), /\.\..*\.\..*\.\./s);
  await tab.page.reload();
  await tab.move("e1-f3");
  await tab.card("Red", /5:\d\d$/);
  await tab.click("Resign");
  await tab.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await tab.says(".standing", /^Blue and Green win by resignation\.$/);
  await tab.click("Review");
  await tab.says(".review .heading .state", "Complete");
  await tab.says("h1", "You and Engine: Casual against Engine: Beginner and Engine: Club");
});

scenario("a mate ends the game", async (tab) => {
  const hash = at("play", "teams", {
    ...KINGS,
    b11: "rR",
    c4: "yR",
    d4: "rR",
    a7: 1,
    a8: "bK",
    k5: "rQ",
  });
  await start(tab, hash, [null, "Full strength", null, null]);
  await tab.move("k5-a5");
  await tab.says(".standing", "Red and Yellow win by checkmate.");
  await tab.card("Blue", /lost$/);
});

scenario(
  "in free-for-all a flag greys an army, its king walks, and a win is claimed",
  async (tab) => {
    const pieces = { ...KINGS, e2: "rP", b5: "bP", j13: "yP", g10: "yR", n8: 1 };
    const hash = at("play", "ffa", pieces, "R-0,0,0,1-0,0,0,0-0,0,0,0-0,0,60,0-0");
    await tab.page.clock.install();
    await start(tab, hash, [null, null, null, null], { Minutes: "10" });
    await tab.move("e2-e3 b5-c5 j13-j12");
    await tab.says(".standing", "Red to move.");
    await tab.page.clock.fastForward("10:00");
    await tab.holds("e3", "Grey pawn");
    await tab.card("Red", "●Red0 pt0:00.0timed out");
    await tab.move("c5-d5");
    await tab.button("Claim the win").waitFor();
    await tab.move("j12-j11");
    await tab.lists(/j12-j11 K\w+-\w+$/);
    assert.ok(await tab.button("Claim the win").isHidden());
    await tab.move("d5-e5");
    await tab.click("Claim the win");
    await tab.says(".standing", /^Yellow wins with 60 points\./);
    await tab.card("Yellow", /1st$/);
  },
);

scenario("engines play free-for-all to its end", async (tab) => {
  const hash = at(
    "play",
    "ffa",
    { ...KINGS, e2: "rQ", e3: "rQ", f3: "rR", n8: 1, g14: 1 },
    "R-0,0,1,1-0,0,0,0-0,0,0,0-0,0,0,0-0",
  );
  await start(tab, hash, ["Strong", "Beginner", "Beginner", "Beginner"], { Minutes: "1" });
  await tab.says(".standing", /^Red wins with 20 points\./);
});
