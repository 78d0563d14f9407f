// What `cargo xtask site` writes here, from xtask/site.

export function initSync(options: { module: WebAssembly.Module }): unknown;
export function answer(message: Uint8Array): void;
