// Handing work to the user as a file.

import { h } from "./dom.js";

/** By what the file holds. */
export const FILE_NAMES = { pgn4: "game.pgn4", saved: "game.toml", rules: "rules.toml" };

/**
 * @param {string} name
 * @param {Blob | string} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
