//! Events copied out of the reader's buffer, for other threads to answer.

use std::ops::Range;

use crate::input::{Case, Event, Place, Problem, Value};

#[derive(Default)]
pub(super) struct Block {
    text: String,
    items: Vec<Item>,
}

enum Item {
    Case([(Range<usize>, Place); 2]),
    Bad(Problem),
    Note(Problem),
}

impl Block {
    pub fn push(&mut self, event: Event<'_>) {
        self.items.push(match event {
            Event::Case(Case(values)) => Item::Case(values.map(|value| {
                let start = self.text.len();
                self.text.push_str(&value.text);
                (start..self.text.len(), value.place)
            })),
            Event::Bad(problem) => Item::Bad(problem),
            Event::Note(note) => Item::Note(note),
            Event::Waiting => return,
        });
    }

    pub fn get(&self, index: usize) -> Event<'_> {
        match &self.items[index] {
            Item::Case(values) => Event::Case(Case(
                values.clone().map(|(range, place)| Value { text: self.text[range].into(), place }),
            )),
            Item::Bad(problem) => Event::Bad(problem.clone()),
            Item::Note(note) => Event::Note(note.clone()),
        }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_full(&self) -> bool {
        self.items.len() >= 1024 || self.text.len() >= 64 << 10
    }
}
