import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "./backends.js";
import { becomes, scenario } from "./harness.js";
import { bodies, clickTwice } from "./playing.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const EXPORT = `[Variant "Teams"]
[Red "first"]
[RedElo "1500"]
[Blue "${MARKUP}"]
[TimeControl "2+10"]
[StartFen4 "4PC"]

1. h2-h3 { date=2020-01-01T00:00:00Z clock=118000 } .. b7-c7 { clock=65000 ${MARKUP} }
.. g13-g12 .. m8-l8
2. Qg1xm7+ .. R
`;

scenario("a pasted export is stepped through and reviewed", async (tab) => {
  await tab.visit("#review");
  await tab.field("PGN4 or FEN4").fill(EXPORT);
  await tab.click("Review");
  await tab.says("h1", `first and Yellow against ${MARKUP} and Green`);
  await tab.card("Red", "●first15002:00to move");

  await tab.press("ArrowRight", "ArrowRight");
  await tab.holds("c7", "Blue pawn");
  await tab.card("Blue", `■${MARKUP}1:05`);
  await tab.says(".remark", MARKUP);
  assert.equal(await tab.page.locator("main img").count(), 0);
  await tab.click("Forward");
  await tab.isAt("g13-g12");
  await tab.press("End");
  await tab.says(".result", "Red and Yellow win by resignation.");
  await tab.press("Home");
  await tab.holds("c7", "");

  await tab.says(".review .heading .state", "Complete");
  await tab.says(".summary tr:nth-child(2)", /^●first\d+%\d\d1$/);
  await tab.page.getByTitle("Blunders of Red").click();
  await tab.isAt("Qg1xm7+");
  await tab.says(".turn[aria-current][data-mark=blunder]", "Qg1xm7+");
  await tab.says(
    ".verdict",
    /2\. Qg1xm7\+ blunder.*Leaves the queen on m7.*winning chances \d+% to \d+%Better: ●/,
  );

  // The better move has an arrow, and a click plays it as a variation.
  const [better] = await tab.texts(".verdict .better .turn");
  const arrows = () => tab.page.locator(".board path.better").count();
  await becomes(arrows, 1);
  await tab.page.locator(".verdict .better .turn").first().click();
  await tab.says(".variation", `2.${better}`);
  await becomes(arrows, 0);

  const { width } = await tab.field("Graph").boundingBox();
  await tab.field("Graph").click({ position: { x: width / 2, y: 30 } });
  await tab.isAt("g13-g12");
  await tab.page.reload();
  await tab.isAt("g13-g12");
  await tab.says(".review .heading .state", "Complete");
});

scenario("each paste is one game, and is saved once", async (tab) => {
  const box = tab.field("PGN4 or FEN4");
  async function paste(moves) {
    await tab.visit("#review", "Review a game");
    await box.click();
    await tab.paste(`[Variant "Teams"]\n[StartFen4 "4PC"]\n\n${moves}\n`);
    await becomes(async () => (await box.inputValue()).includes(moves), true);
    await clickTwice(tab, "Review");
  }
  await paste("1. h2-h3");
  await tab.lists("h2-h3");
  // This one stays in the box, to be corrected.
  await paste("1. g2-g3 .. b7-f7");
  await tab.lists("g2-g3");
  await paste("1. f2-f3");
  await tab.lists("f2-f3");
  assert.equal((await bodies(tab)).length, 3);
});

scenario("an export of all work is imported wherever it is dropped", async (tab) => {
  await tab.visit("#review", "Review a game");
  await tab.drop("work.jsonl", await readFile(new URL("work-1.jsonl", import.meta.url), "utf8"));
  await tab.says("#notices span", /^Imported: [1-9]\d*\. Here already: 0\.$/);
  await tab.says("h1", "Saved");
});

scenario("a review goes on after a reload, unless it was stopped", async (tab) => {
  // Far too long to be finished during the test.
  const moves = "e1f3 a5c6 e14f12 n5l6 f3e1 c6a5 f12e14 l6n5 ".repeat(200);
  const judged = () =>
    tab.page.evaluate(async () => {
      const { loadReview } = await import("./store.js");
      const review = await loadReview(location.hash.split("/")[1]);
      return [review?.judgements.length, review?.isRunning];
    });
  await tab.visit("#review", "Review a game");
  await tab.drop("long.pgn4", `[Variant "Teams"]\n[StartFen4 "4PC"]\n\n1. ${moves}`);
  await tab.button("Stop").waitFor();
  await becomes(async () => (await judged())[0] > 0, true);
  await tab.page.reload();
  await tab.button("Stop").waitFor();
  const [before] = await judged();
  await becomes(async () => (await judged())[0] > before, true);
  await tab.click("Stop");
  await becomes(async () => (await judged())[1], false);
  const [count] = await judged();
  await tab.page.reload();
  await tab.says(".review .heading .state", `${count} of 1600`);
  await tab.button("Review the game").waitFor();
});

scenario("a game is picked from a file, and a broken one opens up to its fault", async (tab) => {
  const ffa =
    '[Variant "FFA"]\n[Red "other"]\n[StartFen4 "4PC"]\n1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8\n2. Qg1xm7+';
  await tab.visit("", "Teams");
  await tab.drop("three.pgn4", `${ffa}\n\n${ffa} .. b4-f4\n\n${EXPORT}`);
  await tab.says(".field label", "Find a game (3 in all, 1 with an error)");
  await tab.page.reload();
  await tab.page.getByRole("searchbox").fill("OTHER");
  await tab.says(".list li:visible b", /^1\. other[^|]*\|2\. other[^|]*$/);
  await tab.page.getByRole("button", { name: "2. other" }).click();
  await tab.says(".notes", /up to its first error.*line 11.*b4-f4/);
  await tab.press("End");
  await tab.isAt("Qg1xm7+");
  await tab.card("Red", "●other1 pt");
  await tab.says(".review .legend", "Expected places, first at the top");
  await tab.says(".review .heading .state", "Complete");
  await tab.page.goBack();
  await tab.says("h1", "three.pgn4");
});

scenario("what cannot be opened says where and why", async (tab) => {
  await tab.visit("#review");
  await tab.click("Review");
  await tab.says(".fault", /It is empty/);
  await tab.field("PGN4 or FEN4").fill('[Variant "Teams"]\n[StartFen4 "R-0"]\n1. h2-h3');
  await tab.click("Review");
  await tab.says(".fault", /Cannot open “Pasted text”.*line 2/);
  await tab.drop("huge.pgn4", " ", (32 << 20) + 1);
  await tab.says("#notices span", "Cannot open “huge.pgn4”. A file may be 32 MiB at most");
  await tab.choose("wide.pgn4", Buffer.from(`\ufeff${EXPORT.replaceAll("\n", "\r\n")}`, "utf16le"));
  await tab.says("h1", /^first and Yellow/);
  for (const [hash, cause] of [
    ["#analyse?v=2&fen=4PC", /later version/],
    ["#analyse?v=1&fen=R-0", /FEN4/],
    ["#analysis/none", /No such work/],
    ["#nowhere", /no such page/],
  ]) {
    await tab.visit(hash);
    await tab.says(".fault", cause);
  }
});

const given = (file) => ({ only: "server", args: [join(ROOT, file)] });

scenario(
  "the file that the server was given is listed",
  async (tab, { backend }) => {
    await tab.page.goto(backend.address);
    await tab.says("h1", "games.pgn4");
    await tab.page.locator(".list button").first().click();
    await tab.page.locator(".graph").waitFor();
  },
  given("crates/quadrille/tests/released/0.1.0/games.pgn4"),
);

scenario(
  "a game file that the server was given is opened",
  async (tab, { backend }) => {
    await tab.page.goto(backend.address);
    await tab.holds("e4", "White king");
  },
  given("crates/hypergames/games/torus.toml"),
);
