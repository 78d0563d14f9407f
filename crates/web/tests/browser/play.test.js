import assert from "node:assert/strict";
import { KINGS, at, becomes, scenario } from "./harness.js";
import { PEOPLE, answer, bodies, choose, clickTwice, start, stopTime } from "./playing.js";

const turns = async (tab) => (await tab.texts(".row .turn")).length;

scenario("Teams is played against the engine, taken back, resigned and reviewed", async (tab) => {
  await start(tab, "#play", [null, "Beginner", "Casual", "Club"]);
  await tab.card("Red", "●Youto move");
  await tab.move("e2-e3");
  await becomes(() => turns(tab), 4);
  await becomes(() => tab.stored(), /\.\..*\.\..*\.\./s);
  await tab.page.reload();
  await becomes(() => turns(tab), 4);
  await tab.click("Take back");
  await tab.lists("");

  // The weaker engines move by chance, and could mate in a second round. Nobody can in the first.
  await tab.move("j1-i3");
  await tab.click("Resign");
  await answer(tab, "Resign for Red?", "Resign");
  await tab.says(".standing", /^Blue and Green win by resignation\.$/);
  await tab.click("Review");
  await tab.says(".review .heading .state", "Complete");
  await tab.says("h1", "You and Engine: Casual against Engine: Beginner and Engine: Club");
});

scenario(
  "a bot of the command line takes a seat, and keeps it through a reload",
  async (tab) => {
    await choose(tab, "#play", [null, null, "Beginner", "Beginner"]);
    await tab.page.getByRole("combobox", { name: "Blue" }).selectOption({ label: "Bot: <b>0" });
    await tab.click("Start");
    await tab.move("e2-e3");
    await becomes(() => turns(tab), 4);
    await becomes(() => tab.stored(), /Blue \\?"<b>0.*\.\..*\.\..*\.\./s);
    await tab.page.reload();
    await becomes(() => turns(tab), 4);
    await tab.click("Take back");
    await tab.move("j1-i3");
    await becomes(() => turns(tab), 4);
    await tab.card("Blue", "■<b>0");
  },
  { only: "server", args: ["--engine", "<b>0=random"] },
);

scenario("a double click starts one game, whose waiting resignation is kept", async (tab) => {
  await choose(tab, "#play", PEOPLE);
  await clickTwice(tab, "Start");
  await tab.move("h2-h3 b7-c7");
  await tab.says(".standing", "Yellow to move.");
  assert.equal((await bodies(tab)).length, 1);

  // With the engine's turn held by the stopped time, a resignation has to wait.
  await stopTime(tab);
  await start(tab, "#play", [null, "Beginner", null, null]);
  await tab.move("h2-h3");
  await tab.says(".standing", "Blue is thinking…");
  await tab.click("Resign");
  await answer(tab, "Resign for Yellow?", "Resign");
  await becomes(async () => (await bodies(tab)).flatMap((it) => it.resigning ?? []), [2]);
  await tab.page.reload();
  await tab.says(".standing", "Blue is thinking… Yellow resigns on their turn.");
  await tab.page.clock.resume();
  await tab.says(".standing", "Blue and Green win by resignation.");
});

scenario(
  "a network that fails to arrive is fetched again, and the game goes on",
  async (tab, { backend: { failures } }) => {
    failures.push({ status: 503 }, { status: 200, body: "<html>Please log in" });
    await start(tab, "#play", ["Club", null, null, null]);
    await tab.says(".standing", "Blue to move.");
    assert.deepEqual(failures, []);
    await tab.says("#notices", "");
  },
  { only: "site" },
);

scenario("a mate ends the game, which is taken back only after a question", async (tab) => {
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
  const question = /^Take back \d turns? and the result\?$/;
  await tab.press("t");
  await answer(tab, question, "Cancel");
  assert.match(await tab.stored(), /Qk5-a5/);
  await tab.click("Take back");
  await answer(tab, question, "Take back");
  await becomes(async () => (await tab.stored()).includes("Qk5-a5"), false);
  await tab.page.reload();
  await tab.click("Undo take-back");
  await tab.says(".standing", "Red and Yellow win by checkmate.");
});

scenario(
  "in free-for-all a flag greys an army, its king walks, and a win is claimed",
  async (tab) => {
    const pieces = { ...KINGS, e2: "rP", b5: "bP", j13: "yP", g10: "yR", n8: 1 };
    const hash = at("play", "ffa", pieces, "R-0,0,0,1-0,0,0,0-0,0,0,0-0,0,60,0-0");
    await stopTime(tab);
    await start(tab, hash, PEOPLE, { Minutes: "10" });
    await tab.move("e2-e3 b5-c5 j13-j12");
    await tab.says(".standing", "Red to move.");
    await tab.page.clock.fastForward("10:00");
    await tab.holds("e3", "Grey pawn");
    await tab.card("Red", "●Red0 pt0:00.0timed out");
    await tab.move("c5-d5");
    await tab.button("Claim the win").waitFor();
    await tab.move("j12-j11");
    await tab.says(".standing", "Red's king walks.");
    await tab.page.clock.fastForward(1000);
    await tab.lists(/j12-j11 K\w+-\w+$/);
    assert.ok(await tab.button("Claim the win").isHidden());
    await tab.says(".standing", "Blue to move.");
    const places = () =>
      Promise.all(["Take back", "Resign"].map((it) => tab.button(it).boundingBox()));
    const before = await places();
    await tab.move("d5-e5");
    await tab.click("Claim the win");
    assert.deepEqual(await places(), before);
    await answer(tab, "End the game, and claim the win for Yellow?", "Claim the win");
    await tab.says(".standing", "Yellow claims the win with 60 points.");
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
  await start(tab, hash, ["Strong", "Beginner", "Beginner", "Beginner"]);
  await tab.says(".standing", /^Red wins with 20 points\./);
});
