// The secret in the address that the server prints.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { ROOT, serve } from "./backends.js";
import { becomes, scenario } from "./harness.js";

const LOCKED_OUT = /open the whole address that quadrille serve printed/;
const gameFile = (name) => join(ROOT, `crates/hypergames/games/${name}.toml`);

scenario(
  "only the printed address lets a browser in, and its token is not passed on",
  async (tab, { backend, open, restart }) => {
    await tab.visit("#analyse");
    await tab.says("#notices span", LOCKED_OUT);
    const other = await open();
    await other.page.goto(`${backend.address}#saved`);
    await other.says("h1", "Saved");
    await becomes(() => other.page.url(), `${backend.url}#saved`);
    assert.equal(await other.page.evaluate(() => document.cookie), "");

    // The first tab is now let in too, and an old link does not lock the browser out again.
    await tab.says("h1", "Teams");
    await other.visit("?token=old#review", "Review a game");
    await other.page.reload();
    await other.says("h1", "Review a game");

    // A tab that outlasts its server keeps its work until the new address is opened.
    await tab.move("h2-h3");
    await becomes(() => tab.stored(), /h2-h3/);
    await backend.stop();
    await restart();
    await tab.field("Comment").fill("written meanwhile");
    await tab.says("#notices span", LOCKED_OUT);
    await other.page.goto(backend.address);
    await tab.says("#notices", "");
    await becomes(() => tab.stored(), /written meanwhile/);
  },
  { only: "server", isStranger: true },
);

scenario(
  "a second program's file opens in the running one, through a forwarded port",
  async (_, { backend, open }) => {
    const forwarder = createServer((near) =>
      pipeline(near, connect(backend.port, "127.0.0.1"), near, () => {}),
    );
    await once(forwarder.listen(0, "127.0.0.1").unref(), "listening");
    const second = await serve({ args: [gameFile("torus")], data: backend.data });
    const { search, hash } = new URL(second.address);
    const tab = await open(`http://localhost:${forwarder.address().port}/`);
    await tab.visit(search + hash);
    await tab.holds("e4", "White king");
    await tab.visit(new URL(backend.address).hash);
    await tab.holds("e1", "White king");
    await tab.visit("#file/9");
    await tab.says(".fault", /no longer has this file/);
  },
  { only: "server", isStranger: true, args: [gameFile("chess")] },
);
