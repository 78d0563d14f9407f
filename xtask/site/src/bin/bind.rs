//! `bind MODULE FOLDER` writes the module and its JavaScript bindings, as a browser loads them.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: bind MODULE FOLDER");
    };
    Bindgen::new().input_path(module).web(true)?.remove_name_section(true).generate(folder)
}
