//! The module that every view needs, and the only one that the first view loads.

use wasm_bindgen::prelude::wasm_bindgen;

/// See [`rowgames_web::respond`].
#[wasm_bindgen]
pub fn answer(name: &str, argument: &str) -> String {
    rowgames_web::respond(rowgames_web::play, name, argument)
}

fn main() {}
