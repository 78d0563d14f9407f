// The two ways to get the page. QUADRILLE names the program, and QUADRILLE_SITE the static files.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const PROGRAM = process.env.QUADRILLE ?? join(ROOT, "target/debug/quadrille");
export const SITE = process.env.QUADRILLE_SITE ?? join(ROOT, "target/site");

const SCRATCH = mkdtempSync(join(tmpdir(), "quadrille-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

/** An empty folder, which lasts as long as the tests. */
export const scratch = () => mkdtempSync(join(SCRATCH, "folder-"));

export async function serve({ args = [], port = 0, data = scratch() } = {}) {
  const flags = ["serve", "--no-open", "--port", port, "--data", data, ...args];
  const child = spawn(PROGRAM, flags, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const { value: address } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const { origin, port: taken, searchParams } = new URL(address);
  const stop = () => (child.kill(), exited);
  const token = searchParams.get("token");
  return { address, token, url: `${origin}/`, port: taken, data, pid: child.pid, stop };
}

/** Gives a browser profile a server's token, as a visit to the printed address does. */
export async function admit(context, { url, token }) {
  if (!token) return;
  const keep = ([url, token]) =>
    location.href.startsWith(url) && localStorage.setItem("quadrille.1.token", `"${token}"`);
  await context.addInitScript(keep, [url, token]);
  for (const page of context.pages()) await page.evaluate(keep, [url, token]);
}

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * A plain host, which has the site in a folder and knows nothing of WebAssembly. A test may fill its
 * `failures`, each of which answers one request for a network.
 */
export async function host({ port = 0 } = {}) {
  const [fetched, failures] = [[], []];
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://host").pathname.replace(/^\/folder\//, "") || "index.html";
    const bytes = await readFile(join(SITE, path)).catch(() => null);
    fetched.push(path);
    const failure = path.endsWith(".nnue") && failures.shift();
    if (failure) return response.writeHead(failure.status).end(failure.body);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "content-type": type }).end(bytes);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const taken = server.address().port;
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${taken}/folder/`, port: taken, fetched, failures, stop };
}

export const BACKENDS = { server: serve, site: host };
