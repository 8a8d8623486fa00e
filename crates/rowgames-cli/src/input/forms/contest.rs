//! The forms of Zuma's contest problems, whose colors are numbers and whose hand is unlimited.

use rowgames::zuma::Board;

use crate::error::Result;
use crate::input::case::{Case, Event, Line, Place, Problem, Sink, Value};
use crate::input::lines::Lines;
use crate::input::schema::Schema;
use crate::input::words::{self, Token};
use crate::terminal::echo;

const LETTERS: &[u8; 26] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A count, then that many numbers. After them, a count alone on its line starts another board.
pub(super) fn read_numbers(lines: &mut Lines, schema: Schema, sink: &mut Sink<'_>) -> Result<()> {
    let mut draft: Option<Draft> = None;
    each_line(lines, schema, sink, |line, sink| {
        let mut numbers = words::split(line.text).filter(|it| !matches!(it, Token::Separator(_)));
        let is_alone = numbers.clone().nth(1).is_none();
        let is_over = |it: &mut Draft| it.found >= it.count && is_alone && !it.is_column;
        draft.take_if(is_over).map_or(Ok(()), |draft| draft.finish(sink))?;
        let draft = match &mut draft {
            Some(draft) => {
                draft.is_column =
                    is_alone && draft.count > 1 && (draft.is_column || draft.found == 0);
                draft
            }
            None => draft.insert(Draft::new(line, numbers.next().map_or(line.text, Token::text))),
        };
        numbers.for_each(|number| draft.add(line, number.text()));
        Ok(())
    })?;
    draft.map_or(Ok(()), |draft| draft.finish(sink))
}

/// A count of boards, then a line of 0s and 1s for each.
pub(super) fn read_binary(lines: &mut Lines, schema: Schema, sink: &mut Sink<'_>) -> Result<()> {
    let (mut announced, mut found) = (None, 0);
    each_line(lines, schema, sink, |line, sink| {
        let text = words::bare(line.text);
        if announced.is_none() {
            announced = Some((line.place(text), count(line, text)));
            return sink(Event::Note(line.problem(text, "the colors are 0=A, 1=B")));
        }
        found += 1;
        if let Some(other) = text.find(|digit| digit != '0' && digit != '1') {
            return sink(Event::Bad(line.problem(&text[other..], "a ball is 0 or 1 in this form")));
        }
        let letters = text.bytes().map(|digit| char::from(LETTERS[usize::from(digit - b'0')]));
        sink(board(letters.take(Board::MAX_BALLS + 1).collect(), line.place(text)))
    })?;
    match announced {
        Some((_, Err(problem))) => Err(lines.refuse(&problem)),
        Some((place, Ok(count))) if count != found => {
            Err(lines.refuse(&disagreement(place, count, found, "boards")))
        }
        _ => Ok(()),
    }
}

fn each_line(
    lines: &mut Lines,
    schema: Schema,
    sink: &mut Sink<'_>,
    mut take: impl FnMut(Line<'_>, &mut Sink<'_>) -> Result<()>,
) -> Result<()> {
    if schema != Schema::ZumaUnlimited {
        return Err(lines.unreadable("a contest's form holds Zuma boards for an unlimited hand"));
    }
    while let Some(end) = lines.line_end(0, sink)? {
        if !words::is_ignored(lines.line(end).text) {
            take(lines.line(end), sink)?;
        }
        lines.consume_line(end);
    }
    Ok(())
}

/// A board whose numbers are being read.
#[derive(Default)]
struct Draft {
    place: Place,
    count: usize,
    found: usize,
    /// Whether its numbers have a line each, so that a further one cannot be taken for a count.
    is_column: bool,
    /// The number of each letter, as text, since it may have any size.
    colors: Vec<String>,
    letters: String,
    first_problem: Option<Problem>,
}

impl Draft {
    fn new(line: Line<'_>, text: &str) -> Self {
        let (place, count) = (line.place(text), count(line, text));
        Self {
            place,
            first_problem: count.clone().err(),
            count: count.unwrap_or(0),
            ..Self::default()
        }
    }

    fn add(&mut self, line: Line<'_>, number: &str) {
        self.found += 1;
        // One ball past the limit is enough for the game to refuse the board.
        if self.first_problem.is_none() && self.found <= Board::MAX_BALLS + 1 {
            match self.letter(number) {
                Ok(letter) => self.letters.push(letter.into()),
                Err(message) => self.first_problem = Some(line.problem(number, message)),
            }
        }
    }

    /// Letters are given out in the order in which their numbers first appear.
    fn letter(&mut self, number: &str) -> Result<u8, String> {
        let digits = number.strip_prefix(['-', '+']).unwrap_or(number);
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(format!("{} is not a whole number", echo::quoted(number)));
        }
        let color = match digits.trim_start_matches('0') {
            "" => "0".to_owned(),
            digits if number.starts_with('-') => format!("-{digits}"),
            digits => digits.to_owned(),
        };
        let index = self.colors.iter().position(|known| *known == color).unwrap_or_else(|| {
            self.colors.push(color);
            self.colors.len() - 1
        });
        let too_many = || format!("{} is a color past the limit of 26 colors", echo::text(number));
        LETTERS.get(index).copied().ok_or_else(too_many)
    }

    fn finish(self, sink: &mut Sink<'_>) -> Result<()> {
        let miscount = || disagreement(self.place, self.count, self.found, "numbers");
        if let Some(problem) = self.first_problem.or((self.count != self.found).then(miscount)) {
            return sink(Event::Bad(problem));
        }
        let pair = |(color, &letter): (&String, &u8)| {
            format!("{}={}", echo::text(color), char::from(letter))
        };
        let mapping: Vec<_> = self.colors.iter().zip(LETTERS).map(pair).collect();
        if !mapping.is_empty() {
            sink(Event::Note(Problem::new(
                self.place,
                format!("the colors are {}", mapping.join(", ")),
            )))?;
        }
        sink(board(self.letters, self.place))
    }
}

fn count(line: Line<'_>, text: &str) -> Result<usize, Problem> {
    let refuse = |_| line.problem(text, format!("{} is not a count", echo::quoted(text)));
    text.parse().map_err(refuse)
}

fn disagreement(place: Place, count: usize, found: usize, things: &str) -> Problem {
    Problem::new(place, format!("the count is {count}, but the {things} after it come to {found}"))
}

fn board(letters: String, place: Place) -> Event<'static> {
    Event::Case(Case([Value { text: letters.into(), place }, Value::default()]))
}
