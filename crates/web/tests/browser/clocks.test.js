import { becomes, scenario } from "./harness.js";
import { PEOPLE, bodies, start, stopTime } from "./playing.js";

/** Red's clock has just started. */
async function secondRound(tab, fields) {
  await stopTime(tab);
  await start(tab, "#play", PEOPLE, fields);
  await tab.move("h2-h3 b7-c7 g13-g12 m8-l8");
  await becomes(() => tab.stored(), /m8-l8/);
}

const hasSpent = (tab, time) => becomes(async () => (await bodies(tab))[0].time.spent, time);

scenario("a clock runs on after a step back and a reload, until its flag falls", async (tab) => {
  await secondRound(tab, { Minutes: "0", Seconds: "50" });
  await tab.card("Red", "●Red0:50to move");
  await tab.press("ArrowLeft");
  await tab.page.clock.fastForward(20_000);
  await tab.card("Red", "●Red0:30");
  await hasSpent(tab, 20_000);
  await tab.page.reload();
  await tab.card("Red", /^●Red0:(29|30)to move$/);
  await tab.page.clock.fastForward(30_000);
  await tab.says(".standing", /^Blue and Green win/);
  await tab.card("Red", "●Red0:00.0lost");
});

scenario(
  "a clock stands while the server is gone",
  async (tab, { backend, restart }) => {
    await secondRound(tab, { Minutes: "1" });
    await backend.stop();
    await tab.page.clock.fastForward(1000);
    await tab.says("#notices span", /The connection is lost/);
    await restart();
    await tab.page.clock.fastForward("10:00");
    await tab.says("#notices", "");
    await tab.move("e2-e3");
    await tab.card("Red", "●Red0:59");
  },
  { only: "server" },
);

scenario(
  "a clock stands while the server does not answer",
  async (tab) => {
    await secondRound(tab, { Minutes: "1" });
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await tab.page.route("**/api", (route) => released.then(() => route.continue()));
    await tab.page.clock.fastForward(1000);
    await tab.page.clock.fastForward(2000);
    await tab.page.clock.fastForward("10:00");
    release();
    await hasSpent(tab, 1000);
    await tab.move("e2-e3");
    await tab.card("Red", "●Red0:57");
  },
  { only: "server" },
);
