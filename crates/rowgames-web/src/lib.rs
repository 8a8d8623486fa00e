//! The playground's way into the library: a request in JSON, and a reply in JSON.
//!
//! This crate is internal to the page. `web/site/js/protocol.d.ts` has the same shapes for
//! JavaScript.

mod flip;
mod heaps;
mod input;
#[cfg(test)]
mod tests;
mod zuma;

use rowgames::{Budget, Progress};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// Half the library's default, since a tab gets less memory than a process does.
const MEMORY_LIMIT: usize = 1024 << 20;

/// A result, or a message for the player.
type Reply = Result<Value, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "ask", content = "with", rename_all = "camelCase")]
enum Request {
    ZumaReplay(zuma::Game),
    ZumaSolve(zuma::Puzzle),
    ZumaGenerate(zuma::Order),
    FlipReplay(flip::Game),
    FlipSolve(flip::Game),
    HeapsRule(heaps::Question),
    HeapsValues(heaps::Question),
    HeapsPeriod(heaps::Search),
}

#[wasm_bindgen]
extern "C" {
    /// The worker's own `postMessage`. The worker is busy during a call, so nothing else can
    /// report for it.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

/// Answers `request` with `{"result": ...}` or `{"error": "..."}`. During a long call it posts
/// `{"progress": ...}` to the page.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let report = |Progress { unit, done, total, .. }| {
        let message = json!({ "progress": { "unit": unit, "done": done, "total": total } });
        post_message(&message.to_string());
    };
    let budget = Budget::default().with_memory_limit(Some(MEMORY_LIMIT)).with_progress(report);
    match dispatch(request, &budget) {
        Ok(result) => format!(r#"{{"result":{result}}}"#),
        Err(error) => json!({ "error": error.to_string() }).to_string(),
    }
}

fn dispatch(request: &str, budget: &Budget) -> Reply {
    match serde_json::from_str(request)? {
        Request::ZumaReplay(game) => game.replay(),
        Request::ZumaSolve(puzzle) => puzzle.solve(budget),
        Request::ZumaGenerate(order) => order.generate(budget),
        Request::FlipReplay(game) => game.replay(),
        Request::FlipSolve(game) => game.solve(budget),
        Request::HeapsRule(question) => question.describe(),
        Request::HeapsValues(question) => question.values(budget),
        Request::HeapsPeriod(search) => search.run(budget),
    }
}
