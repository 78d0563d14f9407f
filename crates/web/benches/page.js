// Measures the page on both back ends, in turn. docs/browser.md gives the method.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BACKENDS, SITE, admit, serve } from "../tests/browser/backends.js";
import { launch } from "../tests/browser/browsers.js";
import { longGame, thousandGames } from "./games.js";

const ROUNDS = 7;
const browser = await launch();

/** What `measure` gives on each back end, each time with a new server and an empty profile. */
async function interleaved(rounds, measure) {
  const found = { server: [], site: [] };
  for (let round = 0; round < rounds; round++) {
    for (const [kind, start] of Object.entries(BACKENDS)) {
      const backend = await start();
      const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
      await admit(page.context(), backend);
      found[kind].push(...[await measure(page, backend.url)].flat());
      await page.context().close();
      await backend.stop();
    }
  }
  return found;
}

function spread(values, digits) {
  const sorted = values.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.round(share * (sorted.length - 1))].toFixed(digits);
  const high = values.length >= 100 ? `, 95% within ${at(0.95)}` : "";
  return `median ${at(0.5)} (${at(0)} to ${at(1)}${high})`;
}

function report(what, found, digits = 0) {
  for (const kind in found) console.log(`${what}, ${kind}: ${spread(found[kind], digits)}`);
}

/** Runs in the page. Gives the time at which an element is first drawn. */
async function drawn(selector) {
  while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now();
}

/** Until a piece has been picked up and shows its legal moves. */
async function start(page, url) {
  await page.goto(url, { waitUntil: "commit" });
  await page.evaluate(drawn, "[data-cell]");
  await page.evaluate(() => document.querySelector("[data-cell=h2]").click());
  return page.evaluate(drawn, '[aria-label$="legal move"]');
}

/** Drops a file on the page, and gives the time at which it did. */
async function drop(page, url, text) {
  await page.goto(`${url}#review`);
  await page.evaluate(drawn, "h1");
  return page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "games.pgn4"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
    return performance.now();
  }, text);
}

/** Runs in the page. The time of a key's handler, and of the frame that draws what it did. */
async function timeSteps(running) {
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const pause = () => new Promise((resolve) => setTimeout(resolve, 60));
  const rendered = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      requestAnimationFrame(() => port2.postMessage(null));
    });
  const times = [];
  // The review starts by itself.
  const [keys, isRunning] = {
    "the review": ["", () => document.querySelector("[title=R]").textContent === "Stop"],
    "the lines": ["rl", () => document.querySelector(".lines:not(.stale) .turn")],
    nothing: ["r", () => true],
  }[running];
  [...keys].forEach(press);
  for (let turn = 0; turn < 500; turn += 5) {
    do await pause();
    while (!isRunning());
    const frame = new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
    const pressed = performance.now();
    press("ArrowRight");
    const handled = performance.now();
    times.push(handled - pressed + (await rendered()) - (await frame));
    for (let more = 0; more < 4; more++) press("ArrowRight");
  }
  if (document.querySelector(".turn[aria-current]").dataset.at !== "500") throw new Error("lost");
  return times;
}

/** Runs in the page. The engine's own figures, at the first depth that ends after a second. */
async function searchRate(mode) {
  const { ask } = await import("./backend.js");
  const document = { format: "pgn4", text: `[Variant "${mode}"][StartFen4 "4PC"]` };
  const due = performance.now() + 1000;
  const { nodesPerSecond } = await new Promise((resolve, reject) => {
    const onReply = ({ value }) => performance.now() >= due && resolve(value);
    ask("analysis", { ask: "analyse", document, at: 0 }, { onReply }).then(resolve, reject);
  });
  return nodesPerSecond;
}

const files = readdirSync(SITE, { recursive: true }).filter((it) =>
  statSync(join(SITE, it)).isFile(),
);
for (const networks of [false, true]) {
  const some = files.filter((path) => path.startsWith("networks") === networks);
  const bytes = some.reduce((sum, it) => sum + gzipSync(readFileSync(join(SITE, it))).length, 0);
  console.log(`${networks ? "Networks" : "Site"}, gzipped: ${(bytes / 1e6).toFixed(2)} MB`);
}

const player = await serve();
const [long, many] = [await longGame(player), await thousandGames(player)];
await player.stop();

report("Usable, ms", await interleaved(ROUNDS, start));

const listing = async (page, url) => {
  const dropped = await drop(page, url, many);
  return (await page.evaluate(drawn, ".list li:nth-child(1000)")) - dropped;
};
const size = (many.length / 1e6).toFixed(1);
report(`1,000 games of ${size} MB listed, ms`, await interleaved(ROUNDS, listing));

for (const running of ["the review", "the lines", "nothing"]) {
  const steps = await interleaved(2, async (page, url) => {
    await drop(page, url, long);
    await page.locator(".graph").waitFor();
    return page.evaluate(timeSteps, running);
  });
  report(`Step with ${running} running, ms`, steps, 1);
  for (const [kind, times] of Object.entries(steps)) {
    const late = times.filter((time) => time > 1000 / 60).length;
    console.log(`Steps longer than a frame, ${kind}: ${late} of ${times.length}`);
  }
}

for (const mode of ["Teams", "FFA"]) {
  const rates = await interleaved(ROUNDS, async (page, url) => {
    await start(page, url);
    return page.evaluate(searchRate, mode);
  });
  report(`Nodes a second in ${mode}`, rates);
  const ratios = rates.site.map((rate, round) => rate / rates.server[round]);
  console.log(`Site to server in ${mode}: ${spread(ratios, 2)}`);
}
await browser.close();
