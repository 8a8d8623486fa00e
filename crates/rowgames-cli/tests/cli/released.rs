//! The promise to scripts: each command in `tests/released/commands.jsonl` still gives what a
//! release gave.
//!
//! An entry has `args`, and perhaps `input` for standard input with its `encoding`. It runs in a copy
//! of `tests/released/files`. With `ROWGAMES_RECORD` set to a release's binary, the entries that
//! have no `code` yet get their results from it. A recorded entry is never changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::support::{command, finish};

#[derive(Deserialize, Serialize)]
struct Entry {
    args: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<String>,
    #[serde(flatten)]
    outcome: Option<Outcome>,
}

#[derive(Debug, Deserialize, Serialize)]
struct Outcome {
    code: i32,
    /// A string for each line, or with `--format json` its value.
    output: Vec<Value>,
    /// The text of each file written under `data/`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")
}

impl Entry {
    fn run(&self, mut program: Command) -> Outcome {
        let place = tempfile::tempdir().unwrap();
        for file in fs::read_dir(folder().join("files")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), place.path().join(file.file_name())).unwrap();
        }
        program.args(&self.args).current_dir(place.path());
        let run = finish(program, self.input_bytes());
        let is_json = self.args.windows(2).any(|pair| pair == ["--format", "json"]);
        let output =
            if is_json { run.json() } else { run.stdout.lines().map(Value::from).collect() };
        let mut files = BTreeMap::new();
        read_files(&place.path().join("data"), "data", &mut files);
        Outcome { code: run.code.unwrap(), output, files }
    }

    fn input_bytes(&self) -> Vec<u8> {
        let text = self.input.as_deref().unwrap_or("");
        match self.encoding.as_deref() {
            None => text.into(),
            Some("utf-16le") => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some("utf-16be") => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Some(label) => {
                encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into()
            }
        }
    }
}

fn read_files(path: &Path, name: &str, files: &mut BTreeMap<String, String>) {
    if path.is_file() {
        files.insert(name.to_owned(), fs::read_to_string(path).unwrap());
    }
    for entry in fs::read_dir(path).into_iter().flatten().map(Result::unwrap) {
        read_files(&entry.path(), &format!("{name}/{}", entry.file_name().display()), files);
    }
}

/// Keys may be added. A time and the wording of an error may change, but not their types.
fn keeps(released: &Value, now: &Value) -> bool {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => released.iter().all(|(key, value)| {
            now.get(key).is_some_and(|now| match key.as_str() {
                "seconds" => now.is_number(),
                "error" => now.is_string() == value.is_string(),
                _ => keeps(value, now),
            })
        }),
        (Value::Array(released), Value::Array(now)) => all_kept(released, now),
        _ => released == now,
    }
}

fn all_kept(released: &[Value], now: &[Value]) -> bool {
    released.len() == now.len() && released.iter().zip(now).all(|(old, new)| keeps(old, new))
}

#[test]
fn released_commands_give_what_they_gave() {
    let path = folder().join("commands.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    let mut entries: Vec<Entry> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    if let Some(release) = std::env::var_os("ROWGAMES_RECORD") {
        for entry in entries.iter_mut().filter(|entry| entry.outcome.is_none()) {
            entry.outcome = Some(entry.run(Command::new(&release)));
        }
        let lines = entries.iter().map(|entry| serde_json::to_string(entry).unwrap() + "\n");
        fs::write(&path, lines.collect::<String>()).unwrap();
    }
    let mut broken = Vec::new();
    for entry in &entries {
        let (released, now) =
            (entry.outcome.as_ref().expect("a recorded entry"), entry.run(command(&[])));
        let has_file = |(name, text)| now.files.get(name) == Some(text);
        if released.code != now.code
            || !all_kept(&released.output, &now.output)
            || !released.files.iter().all(has_file)
        {
            broken.push(format!(
                "{:?} on {:?}\n  gave {released:?}\n  gives {now:?}",
                entry.args, entry.input
            ));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
