// Games for the benchmark, which the engine plays through the server. The seeds fix them.

async function ask({ url, token }, request) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${url}api`, {
    method: "POST",
    headers,
    body: JSON.stringify(request),
  });
  const { kind, value } = await response.json();
  if (kind === "fault") throw new Error(value.message);
  return value;
}

/** A free-for-all game with a clock after each turn, cut off at `turns`. */
async function play(server, seed, turns) {
  const position = { fen: "4PC", mode: "ffa", rules: null };
  const choices = { seats: [1, 1, 1, 1], minutes: 10, seconds: 0 };
  let { work, study } = await ask(server, { ask: "start", position, choices });
  while (study.at < turns && study.nodes[study.at].turn !== null) {
    const [{ document }, { at }] = [work, study];
    const context = { now: 0, seed: 1000 * seed + at, isConfirmed: true };
    const { edit } = await ask(server, { ask: "think", document, opponent: 1, seed: context.seed });
    const action = { kind: "decide", at, decision: { edit, time: 997 } };
    ({ work, study } = await ask(server, { ask: "act", work, action, context }));
  }
  return { text: work.document.text, turns: study.at };
}

export async function longGame(server) {
  for (let seed = 0; ; seed++) {
    const { text, turns } = await play(server, seed, 500);
    if (turns === 500) return text;
  }
}

/** Ten games of up to 200 turns, a hundred times under other names. */
export async function thousandGames(server) {
  const games = [];
  for (let seed = 0; seed < 10; seed++) games.push((await play(server, seed, 200)).text);
  const named = (_, number) => `[Red "player${number}"]\n${games[number % games.length]}`;
  return Array.from({ length: 1000 }, named).join("\n");
}
