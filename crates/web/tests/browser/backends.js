// The two ways to get the page. QUADRILLE names the program, and QUADRILLE_SITE the static files.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const PROGRAM = process.env.QUADRILLE ?? join(ROOT, "target/debug/quadrille");
export const SITE = process.env.QUADRILLE_SITE ?? join(ROOT, "target/site");

export async function serve({ args = [], port = 0 } = {}) {
  const flags = ["serve", "--no-open", "--port", port, ...args];
  const child = spawn(PROGRAM, flags, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const { value: address } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const { origin, port: taken } = new URL(address);
  const stop = () => (child.kill(), exited);
  return { address, url: `${origin}/`, port: taken, pid: child.pid, stop };
}

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** A plain host, which has the site in a folder and knows nothing of WebAssembly. */
export async function host({ port = 0 } = {}) {
  const fetched = [];
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://host").pathname.replace(/^\/folder\//, "") || "index.html";
    const bytes = await readFile(join(SITE, path)).catch(() => null);
    fetched.push(path);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "content-type": type }).end(bytes);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const taken = server.address().port;
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${taken}/folder/`, port: taken, fetched, stop };
}

export const BACKENDS = { server: serve, site: host };

/** CHROMIUM names the browser, if it is not on the path. */
export function launch() {
  const found = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found.find(existsSync) });
}
