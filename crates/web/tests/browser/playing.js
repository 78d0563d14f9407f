// Starting a four-player game, and answering its questions.

export const PEOPLE = [null, null, null, null];

/** Fills in the form, where a seat is an engine's level or null for a person. */
export async function choose(tab, hash, seats, fields = {}) {
  await tab.visit(hash);
  for (const [player, side] of ["Red", "Blue", "Yellow", "Green"].entries()) {
    const label = seats[player] ? `Engine: ${seats[player]}` : "Person";
    await tab.page.getByRole("combobox", { name: side }).selectOption({ label });
  }
  for (const [name, value] of Object.entries(fields)) await tab.page.getByLabel(name).fill(value);
}

export async function start(tab, ...choices) {
  await choose(tab, ...choices);
  await tab.click("Start");
  await tab.page.locator(".standing").waitFor();
}

export async function answer(tab, question, button) {
  await tab.says("dialog h2", question);
  await tab.page.getByRole("dialog").getByRole("button", { name: button, exact: true }).click();
}

/** From here on, the page's time passes only when the test moves it. */
export async function stopTime(tab) {
  await tab.page.clock.install({ time: 0 });
  await tab.page.clock.pauseAt(3_600_000);
}

/** The bodies of all stored work, the latest first. */
export function bodies(tab) {
  return tab.page.evaluate(async () => {
    const { list, load } = await import("./store.js");
    return Promise.all((await list()).map(async ({ kind, id }) => (await load(kind, id)).body));
  });
}

/** Two clicks, with no time for an answer between them. */
export function clickTwice(tab, name) {
  return tab.button(name).evaluate((button) => [button.click(), button.click()]);
}
