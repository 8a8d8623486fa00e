//! Answers one case from the arguments, or many from `--input`.

mod reply;

use std::io::Write;
use std::path::Path;

pub use reply::Reply;

use crate::error::{Exit, Result};
use crate::input::{self, BadValue, Case, Form, Schema};
use crate::options::Format;
use crate::output::Output;
use crate::progress::Bar;

/// Many cases to answer.
pub struct Batch<'a> {
    pub path: &'a Path,
    pub form: Option<Form>,
    pub schema: Schema,
    pub format: Format,
    pub threads: usize,
    /// It is wiped before anything is printed.
    pub bar: &'a Bar,
}

impl Batch<'_> {
    pub fn run(
        &self,
        out: &mut Output,
        answer: impl Fn(&Case<'_>, &mut Reply) -> Result<Exit, BadValue> + Sync,
    ) -> Result<Exit> {
        let mut reply = Reply::new(self.format, out.paint());
        let exits =
            input::read_all(self.path, self.form, self.schema, |case| answer(case, &mut reply))?;
        reply.send(out)?;
        out.flush()?;
        Ok(exits.into_iter().fold(Exit::Answered, Exit::worst))
    }
}
