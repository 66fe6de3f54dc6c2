//! Does the job of the `wasm-bindgen` command, whose version must be exactly that of the library.
//! As a member of the workspace it gets the right one from `Cargo.lock`, and needs no installing.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: gpss-web-bindgen WASM FOLDER".into()) };
    Ok(Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?)
}
