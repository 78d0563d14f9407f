// The buttons and keys that undo and redo.

import { button, h } from "../dom.js";

/** @import { Keeper } from "../keeper.js" */
/** @import { Shortcut } from "../keys.js" */

const STEPS = /** @type {const} */ ([
  ["undo", "Undo", "Ctrl+Z"],
  ["redo", "Redo", "Ctrl+Shift+Z"],
]);

/** @param {Keeper} keeper */
export function undoing(keeper) {
  const buttons = STEPS.map(([kind, label, title]) =>
    button(label, () => keeper.act({ kind }), { title }),
  );
  const show = () =>
    STEPS.forEach(([kind], index) => (buttons[index].disabled = !keeper.outcome.work[kind]));
  keeper.listen(show);
  show();
  /** @type {Shortcut[]} */
  const shortcuts = STEPS.map(([kind, label, key]) => [[key], label, () => keeper.act({ kind })]);
  return { element: h("div", { class: "buttons" }, buttons), shortcuts };
}
