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
  const [, screen, id, query] = /^#?([^/?]*)\/?([^?]*)\??(.*)/.exec(shown.address) ?? [];
  const route = { screen: screen || "analyse", id, query: new URLSearchParams(query) };
  return [route, shown.leaving.signal];
}

/**
 * Gives a screen another address. False if the tab has gone elsewhere.
 * @param {string} address
 * @param {AbortSignal} left
 */
export function replaceAddress(address, left) {
  // A new address is there a moment before the screen is left for it.
  if (left.aborted || location.hash !== shown.address) return false;
  if (address !== shown.address) history.replaceState(null, "", (shown.address = address));
  return true;
}

/** @param {string} address */
export function visit(address) {
  if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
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
