// What the page has to say, whichever screen is shown.

import { button, element, h } from "./dom.js";

/** @param {unknown} error */
export function explain(error) {
  const cause = error instanceof Error ? error.message : String(error);
  return cause.charAt(0).toUpperCase() + cause.slice(1);
}

/**
 * Shows `text` until it is dismissed, or the element that this gives is removed.
 * @param {string} text
 */
export function notify(text) {
  const notices = element("#notices");
  for (const old of [...notices.children]) if (old.firstChild?.textContent === text) old.remove();
  const dismiss = button("✕", () => notice.remove(), { class: "plain", "aria-label": "Dismiss" });
  const notice = h("p", {}, h("span", {}, text), dismiss);
  return notices.appendChild(notice);
}

// So an action that is refused needs no handler of its own.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name !== "AbortError") notify(explain(event.reason));
  event.preventDefault();
});
