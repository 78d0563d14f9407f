import assert from "node:assert/strict";
import { KINGS, at, becomes, scenario } from "./harness.js";

scenario("moves, variations and comments are kept and rearranged", async (tab) => {
  await tab.visit("");
  await tab.cell("e1").click();
  await becomes(() => tab.targets(), ["d3", "f3"]);
  await tab.drag("h2", "h6");
  await becomes(() => tab.targets(), []);
  const plain = await tab.colour("h4");
  await tab.drag("h2", "h4");
  await tab.move("b7-c7 h13-h12");
  await tab.lists("h2-h4 b7-c7 h13-h12");
  assert.notDeepEqual(await tab.colour("h4"), plain);

  await tab.press("ArrowLeft", "ArrowLeft");
  await tab.move("b8-d8 g13-g12");
  await tab.says(".variation", "1.■b8-d8▲g13-g12+");
  await tab.press("c");
  await tab.page.keyboard.type("a <b>fine</b> {check}");
  await tab.press("Escape", "Shift+ArrowUp");
  await tab.isAt("b7-c7");
  await tab.says(".variation .remark", "a <b>fine</b> {check}");
  await tab.press("Shift+ArrowDown");
  await tab.click("Promote");
  await tab.lists("h2-h4 b8-d8 g13-g12+");
  await tab.press("Delete");
  await becomes(() => tab.stored(), /^(?!.*b8-d8).*h13-h12/s);
  await tab.page.reload();
  await tab.lists("h2-h4 b7-c7 h13-h12");
  await tab.press("ControlOrMeta+z");
  await tab.lists("h2-h4 b8-d8 g13-g12+");
  await tab.press("ControlOrMeta+Shift+z");
  await tab.lists("h2-h4 b7-c7 h13-h12");
  await tab.click("Undo");
  await tab.lists("h2-h4 b8-d8 g13-g12+");
  await tab.says(".remark", "a <b>fine</b> {check}");
  await tab.page.locator(".variation .turn").last().click();
  await tab.click("Make main");
  await tab.lists("h2-h4 b7-c7 h13-h12");

  const lowest = async () => {
    const kings = ["h1", "a7", "g14", "n8"];
    const boxes = await Promise.all(kings.map((king) => tab.cell(king).boundingBox()));
    return kings[boxes.findIndex(({ y }) => boxes.every((other) => other.y <= y))];
  };
  for (const king of ["a7", "g14", "n8", "h1"]) {
    await tab.click("Turn the board");
    await becomes(lowest, king);
  }
  await tab.click("Review the game");
  await tab.says(".review .heading .state", "Complete");
});

scenario("the engine's lines are shown and played", async (tab) => {
  await tab.visit(at("analyse", "teams", { ...KINGS, d4: "rR", d11: "gQ" }));
  await tab.field("Engine").check();
  await tab.says(".lines > div:first-child .turn:first-of-type", /^●Rd4xQd11/);
  await tab.says(".chances", /^●▲ \d+%■◆ \d+%$/);
  await tab.page.locator("main").focus();
  const arrowCovers = async (name) => {
    const boxes = [tab.page.locator(".board path.best"), tab.cell(name)];
    const [arrow, cell] = await Promise.all(boxes.map((it) => it.boundingBox()));
    const [x, y] = [cell.x + cell.width / 2 - arrow.x, cell.y + cell.height / 2 - arrow.y];
    return 0 < x && x < arrow.width && 0 < y && y < arrow.height;
  };
  for (let turns = 0; turns < 2; turns++) {
    assert.deepEqual([await arrowCovers("d8"), await arrowCovers("e8")], [true, false]);
    await tab.press("f");
  }
  await tab.press("Space");
  await tab.holds("d11", "Red rook");
  await tab.says(".lines .turn:first-of-type", /^■.*\|■.*\|■/);

  // A line of the position before is not played in this one.
  await tab.page.evaluate(() => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    document.querySelector(".lines .turn").click();
  });
  await tab.says(".lines > div:first-child .turn:first-of-type", /^●Rd4xQd11/);
  assert.deepEqual(await tab.texts("#notices span, .variation"), []);
  await tab.press("l");
  await tab.says(".lines", "");

  await tab.visit("#analyse?v=1&mode=ffa&fen=4PC", "Free-for-all");
  await tab.press("l");
  await tab.says(".chances", /^● \d+%■ \d+%▲ \d+%◆ \d+%$/);
});

scenario("a promotion is chosen", async (tab) => {
  await tab.visit(at("analyse", "teams", { ...KINGS, e10: "rP" }));
  await tab.move("e10-e11");
  await tab.click("Close");
  await tab.holds("e10", "Red pawn");
  await tab.move("e10-e11");
  await tab.click("Red knight");
  await tab.lists("e10-e11=N");
});

scenario("a position is set up, shared and saved", async (tab, { open }) => {
  await tab.visit("");
  await tab.click("Set up");
  await tab.click("Clear");
  await tab.says(".fault", /king/);
  assert.ok(await tab.button("Analyse").isDisabled());
  for (const [piece, cell] of [
    ["Red king", "h1"],
    ["Blue king", "a7"],
    ["Yellow king", "g14"],
  ]) {
    await tab.click(piece);
    await tab.cell(cell).click();
  }
  await tab.field("Mode").selectOption("ffa");
  await tab.field("Blue's points").fill("7");
  await tab.field("To move").selectOption("Blue");
  await tab.click("Red queen");
  await tab.move("e5 f5");
  await tab.click("Erase");
  await tab.cell("f5").click();
  await tab.click("Move");
  await tab.drag("e5", "e7");
  await becomes(() => tab.field("FEN4").inputValue(), /^B-0,0,0,1-.*-0,7,0,0-.*bK,3,rQ,9/);
  await tab.page.reload();
  await tab.click("Analyse");
  await tab.holds("a7", "Blue king, in check");
  await tab.move("a7-a8");
  await tab.lists("Ka7-a8");

  await tab.click("Share");
  const fen = await tab.field("FEN4").inputValue();
  assert.equal(
    String(await tab.download("Save FEN4")),
    `${fen} ;ffa DeadKingWalking EnPassant PromoteTo=D\n`,
  );
  const pgn4 = String(await tab.download("Save PGN4"));
  assert.match(String(await tab.download("Save SVG")), /<svg.*Blue king on a8/s);
  assert.equal((await tab.download("Save PNG")).toString("latin1", 1, 4), "PNG");
  await tab.click("Copy picture");
  await tab.says("dialog .state", "The picture is copied.");
  await tab.click("Copy link");
  await tab.says("dialog .state", "The link is copied.");

  const other = await open();
  await other.page.goto(await tab.page.evaluate(() => navigator.clipboard.readText()));
  await other.holds("a8", "Blue king");
  await other.card("Blue", "■Blue7 pt");
  await other.paste(pgn4);
  await other.lists("Ka7-a8");
  await other.visit("#setup");
  await other.field("FEN4").fill(fen.replace("rQ", "rZ"));
  await other.says(".fault", /rZ/);
  await other.field("FEN4").fill(fen);
  await other.holds("e7", "Red queen");
});
