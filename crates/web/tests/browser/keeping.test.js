// Nothing is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { ROOT } from "./backends.js";
import { becomes, scenario } from "./harness.js";

const GAME = '[Variant "Teams"]\n[StartFen4 "4PC"]\n\n1. e2-e3';

async function begin(tab) {
  await tab.visit("");
  await tab.move("h2-h3");
  await becomes(() => tab.page.url(), /#analysis\//);
}

scenario("work outlasts a restart, another file and another tab", async (tab, world) => {
  await begin(tab);
  await world.backend.stop();
  await world.restart();
  const other = await world.open();
  await other.visit("");
  await other.page.getByRole("link", { name: "Back to your last analysis" }).click();
  await other.lists("h2-h3");

  await other.press("End");
  await other.move("b7-c7");
  await becomes(() => other.stored(), /b7-c7/);
  await tab.move("b8-c8");
  await tab.says("#notices span", /Another tab has changed this too/);
  await Promise.all([tab.page.reload(), other.page.reload()]);
  await tab.lists("h2-h3 b8-c8");
  await other.lists("h2-h3 b7-c7");

  for (let time = 0; time < 2; time++) {
    await tab.visit("#saved", "Saved");
    await tab.drop("new.pgn4", GAME);
    await tab.lists("e2-e3");
  }
  await tab.visit("#saved", "Saved");
  await becomes(() => tab.stored(), /^[^|]*e2-e3[^|]*\|[^|]*b8-c8[^|]*\|[^|]*b7-c7[^|]*$/);
  await tab.button("Delete").first().click();
  await tab.page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await becomes(() => tab.stored(), /^[^|]*b8-c8[^|]*\|[^|]*$/);
});

/** Changes the address, and keeps the page from hearing of it, as it is for a moment. */
function slipAway(tab) {
  return tab.page.evaluate(() => history.pushState(null, "", "#saved"));
}

scenario("a save leaves alone an address that has just been visited", async (tab) => {
  await tab.visit("", "Teams");
  await slipAway(tab);
  await tab.move("h2-h3");
  await becomes(() => tab.stored(), /h2-h3/);
  assert.match(tab.page.url(), /#saved$/);
});

scenario(
  "a file that opens late leaves alone an address that has just been visited",
  async (tab, { backend }) => {
    await tab.page.route("**/api", async (route) => {
      if (route.request().postData()?.includes("openGiven")) await slipAway(tab);
      await route.continue();
    });
    await tab.page.goto(backend.address);
    await tab.says("h1", "chess.toml");
    assert.match(tab.page.url(), /#saved$/);
  },
  { only: "server", args: [join(ROOT, "crates/hypergames/games/chess.toml")] },
);

scenario("a lost connection is said, and mends itself", async (tab, { backend, restart }) => {
  await begin(tab);
  await backend.stop();
  await tab.press("l");
  await tab.says("#notices span", /The connection is lost/);
  await tab.field("Comment").fill("written meanwhile");
  await restart();
  await tab.says(".engine .state", /^Depth/);
  await tab.says("#notices", "");
  await becomes(() => tab.stored(), /written meanwhile/);
});

/** Makes the store as a release wrote it, from a page of the same origin that runs no script. */
async function plant(tab, version, tables) {
  await tab.visit("icon.svg");
  const fill = ([version, tables]) =>
    new Promise((resolve) => {
      const request = indexedDB.open("quadrille", version);
      request.onupgradeneeded = () => {
        for (const [name, rows] of Object.entries(tables)) {
          const table = request.result.createObjectStore(name);
          for (const [id, row] of Object.entries(rows)) {
            table.put(row.bytes ? { bytes: new TextEncoder().encode(row.bytes) } : row, id);
          }
        }
      };
      request.onsuccess = () => resolve(request.result.close());
    });
  await tab.page.evaluate(fill, [version, tables]);
}

scenario("version 1 of the store opens", async (tab) => {
  await plant(tab, 1, JSON.parse(readFileSync(new URL("store-1.json", import.meta.url), "utf8")));
  await tab.visit("#saved", "Saved");
  await tab.says(".list b", "two.fen4|My game|Free-for-all|Teams");
  await tab.visit("#analysis/a", "Teams");
  await tab.says(".notes, .remark, .variation", "bold|1.●g2-g3|A note");
  await tab.says(".summary tr:nth-child(2)", "●Red12%001");
  await tab.visit("#match/b");
  await tab.card("Blue", "■You0 pt3:00to move");
  await tab.visit("#boards/c");
  await tab.holds("c3", "Black king");
  await tab.visit("#games/d", "two.fen4");
  await tab.says(".list b", "1. Position at line 1|2. Position at line 2");
});

scenario("a later store is left alone, and unsaved work is said to be so", async (tab) => {
  await plant(tab, 2, {});
  await begin(tab);
  await tab.says("#notices span", /not being saved.*later version/);
  await tab.drop("new.pgn4", GAME);
  await tab.lists("e2-e3");
  await tab.page.goBack();
  await tab.lists("h2-h3");
  const [question] = await Promise.all([
    tab.page.waitForEvent("dialog"),
    tab.page.close({ runBeforeUnload: true }),
  ]);
  assert.equal(question.type(), "beforeunload");
  await question.accept();
});

scenario(
  "a network is fetched when it is first needed",
  async (tab, { backend }) => {
    const networks = () => backend.fetched.filter((path) => path.startsWith("networks/"));
    await begin(tab);
    assert.deepEqual(networks(), []);
    await tab.press("l");
    await becomes(networks, ["networks/teams.nnue"]);

    // A search that is stopped leaves its worker, and so the network, to the next.
    await tab.says(".engine .state", /^Depth/);
    await tab.page.evaluate(async () => {
      const { ask } = await import("./backend.js");
      const origin = { fen: "4PC", mode: "ffa", rules: null };
      const { document } = await ask("study", { ask: "start", origin, tags: [] });
      for (let search = 0; search < 3; search++) {
        const stop = new AbortController();
        const options = { signal: stop.signal, onReply: () => stop.abort() };
        const ended = ask("analysis", { ask: "analyse", document, at: 0 }, options).catch(() => {});
        const late = new Promise((_, fail) => setTimeout(fail, 30_000, "the search goes on"));
        await Promise.race([ended, late]);
      }
    });
    assert.deepEqual(networks(), ["networks/teams.nnue", "networks/ffa.nnue"]);
  },
  { only: "site" },
);

if (process.platform === "linux") {
  scenario(
    "a closed tab stops its search",
    async (tab, { backend }) => {
      const ticks = () => readFileSync(`/proc/${backend.pid}/stat`, "utf8").split(" ")[13];
      const isBusy = async () => ticks() !== (await pause(500).then(ticks));
      await begin(tab);
      await tab.press("l");
      await tab.says(".engine .state", /^Depth/);
      assert.ok(await isBusy());
      await tab.page.close();
      // Far sooner than the search would end by itself.
      for (let tries = 0; await isBusy(); tries++) assert.ok(tries < 20);
    },
    { only: "server", args: ["--threads", "2"] },
  );
}

scenario(
  "a busy server is asked again",
  async (tab) => {
    await tab.page.route("**/api", (route) => route.fulfill({ status: 429 }), { times: 2 });
    await begin(tab);
    await tab.says("#notices", "");
    await tab.visit("#saved", "Saved");
    assert.match(String(await tab.download("Save file")), /1\. h2-h3/);
  },
  { only: "server" },
);
