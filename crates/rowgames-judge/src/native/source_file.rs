//! Reads a source file, and decides whether it holds a method or a contest program.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::build::{Shape, build};
use super::command::Command;
use super::harnessed::Harnessed;
use super::{Language, Runner, Setup, answers_examples};
use crate::flip::FlipCase;
use crate::source::{check_game, has_word, names_method};
use crate::zuma::ZumaCase;
use crate::{Case, Error, Form};

const MAX_BYTES: u64 = 4 << 20;

pub(super) fn open<C: Case>(
    path: &Path,
    language: Language,
    setup: Setup,
) -> Result<Runner, Error> {
    let source = read(path)?;
    let built = |shape| build(path, &source, language, shape, setup);
    let method = || Harnessed::new(built(Shape::Method(C::GAME))?);
    let program = || contest_program::<C>(Command::one_case::<C>(built(Shape::Program)?)?);
    let reads_input = language.reads_input(&source);
    let must_be_program = setup.one_case || C::GAME.form == Form::Contest;
    if !(must_be_program && reads_input) {
        check_game(&source, C::GAME)?;
    }
    if must_be_program {
        return program().map(Runner::Command);
    }

    let has_class = has_word(&source, "Solution");
    let has_main = !has_class && (source.contains("main(") || source.contains("main ("));
    let runner = match (names_method(&source, C::GAME), reads_input) {
        (false, _) if reads_input || has_main => Runner::Command(program()?),
        (_, false) => Runner::Harnessed(method()?),
        // It may be either: a method with a main for trying it out, or a program with a function of
        // the same name. A method is much the quicker to check.
        _ => match method() {
            Ok(method) if answers_examples::<C>(&method)? => Runner::Harnessed(method),
            method => match program() {
                Ok(program) if answers_examples::<C>(&program)? => Runner::Command(program),
                program if method.is_err() && !has_class => Runner::Command(program?),
                _ => Runner::Harnessed(method?),
            },
        },
    };
    let name = C::GAME.method;
    match runner {
        Runner::Command(_) => {
            (setup.note)("this is a contest program, so it is started for each case")
        }
        Runner::Harnessed(_) if reads_input && !has_class => (setup.note)(&format!(
            "{name} is called directly; to run the file as a contest program, give --one-case"
        )),
        Runner::Harnessed(_) => {}
    }
    Ok(runner)
}

/// A program need name no method, so only its answers can show that it plays the other game.
fn contest_program<C: Case>(program: Command) -> Result<Command, Error> {
    if answers_examples::<C>(&program)? {
        return Ok(program);
    }
    let other = if C::GAME != ZumaCase::GAME && answers_examples::<ZumaCase>(&program)? {
        ZumaCase::GAME
    } else if C::GAME != FlipCase::GAME && answers_examples::<FlipCase>(&program)? {
        FlipCase::GAME
    } else {
        return Ok(program);
    };
    Err(crate::source::other_game(other, "it answers that game's examples and not this one's"))
}

/// The text of a file as editors save it: UTF-8, or UTF-16 with its mark. Bytes of any other
/// encoding stand in comments, where losing them does no harm.
fn read(path: &Path) -> Result<String, Error> {
    let refuse =
        |cause: &dyn Display| Error::setup(format!("cannot read {}: {cause}", path.display()));
    // Opening a pipe or a terminal could wait for good.
    if !fs::metadata(path).map_err(|cause| refuse(&cause))?.is_file() {
        return Err(refuse(&"it is not a regular file"));
    }
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| refuse(&cause))? as u64 > MAX_BYTES {
        return Err(refuse(&format!("a solution may be at most {} MiB", MAX_BYTES >> 20)));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if text.contains('\0') {
        return Err(refuse(&"it holds binary data, not source code"));
    }
    Ok(text.into_owned())
}
