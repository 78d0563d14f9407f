// Addresses, as `#screen/id?query`.

/** @import { Origin } from "../generated/messages.js" */

/**
 * @typedef {{ screen: string, id: string, query: URLSearchParams }} Route
 * @typedef {(route: Route, left: AbortSignal) => Promise<HTMLElement>} Screen
 */

const LINK_VERSION = "1";

let shown = { address: "", leaving: new AbortController() };

/**
 * Leaves the screen that is shown, for the one that the tab's address names.
 * @returns {Parameters<Screen>}
 */
export function arrive() {
  shown.leaving.abort();
  shown = { address: location.hash, leaving: new AbortController() };
  return [routeOf(shown.address), shown.leaving.signal];
}

/**
 * @param {string} address
 * @returns {Route}
 */
export function routeOf(address) {
  const [, screen, id, query] = /^#?([^/?]*)\/?([^?]*)\??(.*)/.exec(address) ?? [];
  return { screen: screen || "analyse", id, query: new URLSearchParams(query) };
}

/**
 * The address in a line of text that holds a link to a position, whichever host it names.
 * @param {string} text
 */
export function linkIn(text) {
  const line = text.trim();
  const isGame = /\n|^\[\w+ "|^\d+\./.test(line);
  return isGame ? null : (/#(?:analyse|setup|play)\?(?:\S*&)?fen=\S*[\w=]/.exec(line)?.[0] ?? null);
}

/**
 * Gives a screen another address. False if the tab has gone elsewhere.
 * @param {string} address
 * @param {AbortSignal} left
 * @param {unknown} [state] What the address cannot hold. A reload finds it in `history.state`.
 */
export function replaceAddress(address, left, state) {
  // A new address is there a moment before the screen is left for it.
  if (left.aborted || location.hash !== shown.address) return false;
  if (address !== shown.address || state) history.replaceState(state, "", address);
  shown.address = location.hash;
  return true;
}

/** @param {string} address */
export function visit(address) {
  if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/**
 * An action that goes on to another screen. Unless it fails it runs once, so that a double click
 * saves nothing twice.
 * @param {() => Promise<unknown>} action
 */
export function exit(action) {
  let isTaken = false;
  return async () => {
    if (isTaken) return;
    isTaken = true;
    await action().catch((error) => {
      isTaken = false;
      throw error;
    });
  };
}

/**
 * The address of `screen` at a position.
 * @param {string} screen
 * @param {Origin} origin
 */
export function addressOf(screen, { fen, mode, rules }) {
  const query = new URLSearchParams({ v: LINK_VERSION });
  if (mode !== null) query.set("mode", mode);
  if (rules !== null) query.set("rules", rules);
  query.set("fen", fen);
  // Most of a FEN4 is these two, and they need no escape.
  return `#${screen}?${query.toString().replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

/**
 * The position that an address names, if any.
 * @param {Route} route
 * @returns {Origin | null}
 */
export function originOf({ query }) {
  if ((query.get("v") ?? LINK_VERSION) !== LINK_VERSION) {
    throw new Error("this link was made by a later version of Quadrille");
  }
  const fen = query.get("fen");
  return fen === null ? null : { fen, mode: query.get("mode"), rules: query.get("rules") };
}
