// Running a test on each back end, and acting as a user does.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { BACKENDS, admit } from "./backends.js";
import { BROWSER, DOWNLOADS, launch } from "./browsers.js";

const PATIENCE = 60_000;
const browser = await launch();
after(() => browser.close());

/** Waits until `read` gives `expected`, or text that matches it. */
export async function becomes(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const end = Date.now() + PATIENCE; ; await pause(30)) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

class Tab {
  constructor(page, url) {
    Object.assign(this, { page, url });
  }

  /** Waits for the screen that has the heading. */
  async visit(hash, heading) {
    await this.page.goto(this.url + hash);
    if (heading) await this.says("h1", heading);
  }

  cell = (name) => this.page.locator(`[data-cell="${name}"]`);
  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true });
  click = (name) => this.button(name).click();
  texts = (selector) => this.page.locator(selector).allTextContents();
  says = (selector, text) => becomes(async () => (await this.texts(selector)).join("|"), text);
  /** The card of the player of that colour. */
  card = (side, text) => this.says(`.card[aria-label=${side}]`, text);
  holds = (name, piece) =>
    becomes(() => this.cell(name).getAttribute("aria-label"), `${name}${piece && ", "}${piece}`);
  lists = (turns) => becomes(async () => (await this.texts(".row .turn")).join(" "), turns);
  isAt = (turn) => this.says(".turn[aria-current]", turn);

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Clicks each pair of cells, as in `h2-h3 b7-c7`. */
  async move(moves) {
    for (const name of moves.split(/[ -]/)) await this.cell(name).click();
  }

  async drag(from, to) {
    await this.cell(from).hover();
    await this.page.mouse.down();
    await this.cell(to).hover();
    await this.page.mouse.up();
  }

  targets() {
    const cells = this.page.locator('[aria-label$="legal move"]');
    return cells.evaluateAll((all) => all.map((cell) => cell.dataset.cell).sort());
  }

  /** The colour that is drawn in the middle of a cell, as red, green, blue and opacity. */
  colour(name) {
    return this.cell(name).evaluate((cell) => {
      const canvas = document.querySelector(".board > canvas");
      const [whole, part] = [canvas, cell].map((it) => it.getBoundingClientRect());
      const scale = canvas.width / whole.width;
      const [x, y] = [part.x - whole.x, part.y - whole.y].map((it) => it + part.width / 2);
      return [...canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data];
    });
  }

  async choose(name, contents) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
    await this.page.locator("[type=file]").setInputFiles(file);
  }

  async drop(name, text, times = 1) {
    const drop = ([name, text, times]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text.repeat(times)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    await this.page.evaluate(drop, [name, text, times]);
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("ControlOrMeta+v");
  }

  /** The folder is watched, since Playwright hears of downloads only in Chromium. */
  async download(button) {
    const before = new Set(readdirSync(DOWNLOADS));
    const added = () => readdirSync(DOWNLOADS).filter((name) => !before.has(name));
    const contents = () => readFileSync(join(DOWNLOADS, added()[0]));
    await this.click(button);
    // Until it is whole, a file has another ending, and an empty one may hold its place.
    await becomes(() => !/\.(part|..download)\b/.test(added()) && contents().length > 0, true);
    return contents();
  }

  /** The texts of the games that are stored. */
  stored() {
    return this.page.evaluate(async () => {
      const store = await import("./store.js");
      const all = (await store.list()).map(({ kind, id }) => store.load(kind, id));
      return (await Promise.all(all)).map(({ body }) => body.document?.text ?? body.text).join("|");
    });
  }
}

/**
 * Runs `steps` in a fresh browser profile, on each back end unless `only` names one. No script may
 * fail, break the content security policy, or ask another host for anything.
 *
 * The profile has the server's token unless `isStranger`. Its storage is persistent unless
 * `persists` is false.
 */
export function scenario(
  name,
  steps,
  { only, args, isStranger, persists = true, ...options } = {},
) {
  for (const [kind, start] of Object.entries(BACKENDS)) {
    if (only && only !== kind) continue;
    const skip = options.hasTouch && BROWSER !== "chromium" && "Playwright cannot touch it";
    test(`${name} (${kind})`, { skip, timeout: 10 * PATIENCE }, async (t) => {
      const backend = await start({ args });
      const context = await browser.newContext({
        viewport: { width: 1400, height: 900 },
        permissions: BROWSER === "chromium" ? ["clipboard-read", "clipboard-write"] : [],
        ...options,
      });
      t.after(() => Promise.all([context.close(), backend.stop()]));
      context.setDefaultTimeout(PATIENCE);
      const faults = [];
      context.on("weberror", (event) => {
        // The page ends the requests of a screen that is left in this way, which Firefox reports.
        if (event.error().name !== "AbortError") faults.push(event.error().stack);
      });
      context.on(
        "console",
        (it) => /Security Policy|^Bug/.test(it.text()) && faults.push(it.text()),
      );
      const origins = new Set([new URL(backend.url).origin]);
      context.on("request", (it) => origins.has(new URL(it.url()).origin) || faults.push(it.url()));
      await context.addInitScript(() =>
        addEventListener("unhandledrejection", ({ reason }) => {
          if (/^(Type|Range|Reference)Error/.test(reason?.name))
            console.log(`Bug: ${reason.stack}`);
        }),
      );
      // Each browser answers by rules of its own, and Firefox asks the user.
      await context.addInitScript((answer) => {
        const persist = async () => answer;
        Object.defineProperty(navigator, "storage", { value: { persist, persisted: persist } });
      }, persists);
      if (!isStranger) await admit(context, backend);
      /** A new tab, whose `visit` goes to `url`. */
      const open = async (url = backend.url) => {
        origins.add(new URL(url).origin);
        return new Tab(await context.newPage(), url);
      };
      /** With the same work, and on the same port unless `changes` says otherwise. */
      const restart = async (changes) => {
        const { port, data } = backend;
        Object.assign(backend, await start({ args, port, data, ...changes }));
        if (!isStranger) await admit(context, backend);
      };
      await steps(await open(), { backend, open, restart });
      assert.deepEqual(faults, []);
    });
  }
}

/** The address of a screen at a position with those pieces, as in `{ h1: "rK" }`. */
export function at(screen, mode, pieces, head = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0") {
  const isCorner = (file, rank) => [file, rank].every((it) => it < 3 || it > 10);
  const ranks = Array.from({ length: 14 }, (_, rank) =>
    Array.from("abcdefghijklmn", (letter, file) =>
      isCorner(file, rank) ? "x" : (pieces[letter + (rank + 1)] ?? 1),
    ),
  );
  return `#${screen}?v=1&mode=${mode}&fen=${head}-${ranks.reverse().join("/")}`;
}

export const KINGS = { h1: "rK", a7: "bK", g14: "yK", n8: "gK" };
