// Real keys and clicks. In an ordinary WebKit, Playwright only makes up events, and those move no
// focus, press no button and include no pointer events.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

/**
 * Runs in the page, and takes the place of the methods through which Playwright makes up its
 * events. Each ends when the real event has been handled.
 */
function redirect() {
  const KEYSYMS = { Enter: "Return", Backspace: "BackSpace", PageUp: "Prior", PageDown: "Next" };
  const keysym = (key) =>
    key.length === 1
      ? `0x${key.charCodeAt(0).toString(16)}`
      : (KEYSYMS[key] ?? key.replace("Arrow", "").replace(/^(Shift|Control|Alt)$/, "$1_L"));
  const cause = (type, test, ...command) =>
    new Promise((resolve, reject) => {
      const hear = (event) => {
        if (!test(event)) return;
        removeEventListener(type, hear, true);
        // A later task, by a way that a test's false clock leaves alone.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve();
        port2.postMessage(null);
      };
      addEventListener(type, hear, true);
      window.xdotool(command).catch(reject);
    });
  // xdotool presses Shift by itself for a key that needs it.
  const key =
    (type) =>
    ({ key }) =>
      cause(type, (it) => (it.key === "Shift") === (key === "Shift"), type, keysym(key));
  const BUTTONS = { mousedown: "pointerdown", mouseup: "pointerup" };
  const methods = {
    keydown: key("keydown"),
    keyup: key("keyup"),
    insertText: (text) => document.execCommand("insertText", false, text),
    mouseMove: ({ x, y }) => window.xdotool(["mousemove", Math.round(x), Math.round(y)]),
    mouseEvent: ({ type }) => BUTTONS[type] && cause(BUTTONS[type], () => true, type, 1),
  };
  // Playwright asks for the three parts of a click at once.
  let last = Promise.resolve();
  for (const [name, method] of Object.entries(methods)) {
    window.__pwWebViewInput[name] = (event) => (last = last.then(() => method(event)));
  }
}

/** All windows lie in the screen's corner, so `window` is brought to the front first. */
export async function useRealInput(page, window, env) {
  const front = ["windowraise", window, "windowfocus", window];
  const run = (command) => promisify(execFile)("xdotool", [...front, ...command], { env });
  await page.exposeFunction("xdotool", run);
  await page.addInitScript(redirect);
}
