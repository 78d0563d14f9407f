// Games for the benchmark, which the engine plays through the server. The seeds fix them.

async function ask(url, request) {
  const response = await fetch(`${url}api`, { method: "POST", body: JSON.stringify(request) });
  const { kind, value } = await response.json();
  if (kind === "fault") throw new Error(value.message);
  return value;
}

/** A free-for-all game with a clock after each turn, cut off at `turns`. */
async function play(url, seed, turns) {
  const origin = { fen: "4PC", mode: "ffa", rules: null };
  let study = await ask(url, { ask: "start", origin, tags: [["TimeControl", "10+0"]] });
  while (study.at < turns && study.nodes[study.at].turn !== null) {
    const { document, at } = study;
    const { edit } = await ask(url, { ask: "think", document, level: 1, seed: 1000 * seed + at });
    study = await ask(url, {
      ask: "edit",
      document,
      at,
      edit: { ...edit, clock: 600_000 - 997 * at },
    });
  }
  return { text: study.document.text, turns: study.at };
}

export async function longGame(url) {
  for (let seed = 0; ; seed++) {
    const { text, turns } = await play(url, seed, 500);
    if (turns === 500) return text;
  }
}

/** Ten games of up to 200 turns, a hundred times under other names. */
export async function thousandGames(url) {
  const games = [];
  for (let seed = 0; seed < 10; seed++) games.push((await play(url, seed, 200)).text);
  const named = (_, number) => `[Red "player${number}"]\n${games[number % games.length]}`;
  return Array.from({ length: 1000 }, named).join("\n");
}
