// Asking for the mode of a position that fits both.

import { ask } from "./backend.js";
import { MODES } from "./choices.js";
import { dialog } from "./dialogs.js";
import { button, h } from "./dom.js";
import { addressOf, originOf, replaceAddress } from "./routes.js";

/** @import { Route } from "./routes.js" */

export async function askMode() {
  /** @type {string | null} */
  const chosen = await dialog("Teams or free-for-all?", (close) => [
    h("p", {}, "This FEN4 names no mode, and its position fits both."),
    h(
      "div",
      { class: "buttons" },
      MODES.map(([mode, name]) => button(name, () => close(mode))),
    ),
  ]);
  if (chosen === null) throw new Error("the position fits both modes, and none was chosen");
  return chosen;
}

/**
 * The position that an address names, if any. A mode that has to be asked for joins the address.
 * @param {Route} route
 * @param {AbortSignal} left
 */
export async function positionOf(route, left) {
  const origin = originOf(route);
  if (origin?.mode === null && (await ask("ambiguous", { ask: "isAmbiguous", origin }))) {
    left.throwIfAborted();
    origin.mode = await askMode();
    replaceAddress(addressOf(route.screen, origin), left);
  }
  return origin;
}
