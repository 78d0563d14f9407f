// WebKitGTK on an X server of its own, with as much of Playwright's `Browser` as the tests use.
// Playwright cannot start an ordinary WebKit, but it can attach to a window's web inspector.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { webkit } from "playwright-core";
import { scratch } from "../backends.js";
import { useRealInput } from "./input.js";

const WINDOWS = fileURLToPath(new URL("windows.js", import.meta.url));

async function listening(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return [server, `127.0.0.1:${server.address().port}`];
}

/** Playwright asks a server for the inspector's address, as it would ask that of an iPhone. */
async function attach(webSocketDebuggerUrl) {
  const list = JSON.stringify([{ webSocketDebuggerUrl }]);
  const [server, host] = await listening((_, response) => response.end(list));
  return webkit.connectOverCDP(`http://${host}`, { timeout: 0 }).finally(() => server.close());
}

/** Playwright's `goto` waits for a new document here, and a change of the hash makes none. */
function allowJumps(page) {
  const load = page.goto.bind(page);
  const jump = (url) => {
    const stays = url.includes("#") && url.split("#")[0] === location.href.split("#")[0];
    if (stays) location.href = url;
    return stays;
  };
  page.goto = async (url, options) => (await page.evaluate(jump, url)) || load(url, options);
}

class Profile extends EventEmitter {
  /** Playwright takes each window for a browser. They are keyed by their inspector's path. */
  #windows = new Map();
  #scripts = [];

  constructor(display, inspector, { viewport, colorScheme, downloadsPath }) {
    super();
    Object.assign(this, { inspector, colorScheme });
    this.env = { PATH: process.env.PATH, HOME: scratch(), DISPLAY: display, NO_AT_BRIDGE: "1" };
    this.child = spawn("gjs", ["-m", WINDOWS, viewport.width, viewport.height, downloadsPath], {
      env: { ...this.env, WEBKIT_INSPECTOR_HTTP_SERVER: inspector },
      stdio: ["pipe", "pipe", "ignore"],
    });
    this.exited = once(this.child, "exit");
    this.output = createInterface(this.child.stdout);
  }

  pages() {
    return [...this.#windows.values()].flatMap((it) => it.contexts()[0]?.pages() ?? []);
  }

  setDefaultTimeout(timeout) {
    this.timeout = timeout;
  }

  async addInitScript(...script) {
    this.#scripts.push(script);
    for (const page of this.pages()) await page.addInitScript(...script);
  }

  async #newInspector() {
    for (; ; await pause(100)) {
      const listing = await (await fetch(`http://${this.inspector}`)).text();
      const path = listing
        .match(/\/socket\/\d+\/\d+\/WebPage/g)
        ?.find((it) => !this.#windows.has(it));
      if (path) return path;
    }
  }

  async newPage() {
    this.child.stdin.write("\n");
    const failure = this.exited.then(() => Promise.reject(new Error("gjs cannot run WebKitGTK")));
    const [window] = await Promise.race([once(this.output, "line"), failure]);
    const path = await this.#newInspector();
    this.#windows.set(path, await attach(`ws://${this.inspector}${path}`));
    const [context] = this.#windows.get(path).contexts();
    const [page] = context.pages();
    for (const name of ["weberror", "console", "request"]) {
      context.on(name, (event) => this.emit(name, event));
    }
    page.setDefaultTimeout(this.timeout);
    await page.emulateMedia({ colorScheme: this.colorScheme });
    allowJumps(page);
    await useRealInput(page, window, this.env);
    for (const script of this.#scripts) await page.addInitScript(...script);
    return page;
  }

  async close() {
    for (const window of this.#windows.values()) await window.close();
    this.child.kill();
    await this.exited;
  }
}

export async function launchWebKit({ downloadsPath }) {
  // With -r, a key that a busy machine holds down for long does not repeat.
  const flags = "-displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -noreset -r".split(" ");
  const screen = spawn("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(createInterface(screen.stdout), "line");
  return {
    async newContext(options) {
      const [placeholder, inspector] = await listening();
      await once(placeholder.close(), "close");
      return new Profile(`:${number}`, inspector, { ...options, downloadsPath });
    },
    close: () => screen.kill(),
  };
}
