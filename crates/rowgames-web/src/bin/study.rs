//! The module that explains. It is loaded when something is first to be explained.

use wasm_bindgen::prelude::wasm_bindgen;

/// See [`rowgames_web::respond`].
#[wasm_bindgen]
pub fn answer(name: &str, argument: &str) -> String {
    rowgames_web::respond(rowgames_web::study, name, argument)
}

fn main() {}
