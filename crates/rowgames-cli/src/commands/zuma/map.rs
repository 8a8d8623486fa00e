//! The moves of a board as a map: a column for each gap, and a line for each color.
//!
//! ```text
//!          R   R   W   W
//! gap    0   1   2   3   4
//! R     [2] [2] [2]  -   -
//! pair       ^       ^
//! ```

use std::io::{self, Write};
use std::ops::Range;

use rowgames::zuma::{Color, Move, MoveValue, MoveValues, Status};

use super::{draw, explain};
use crate::terminal::paint::Paint;

/// A longer map is drawn in panels, one under another.
const PAGE_WIDTH: usize = 100;
/// Room for "other", the longest label.
const LABEL_WIDTH: usize = 5;
/// The most moves that are named under the map.
const LISTED: usize = 10;

pub fn write(out: &mut impl Write, paint: Paint, values: &MoveValues) -> io::Result<()> {
    let solution = values.solution();
    explain::position(out, paint, solution)?;
    if values.moves().is_empty() {
        writeln!(out, "There is no move.")?;
        return explain::answer(out, paint, solution);
    }
    let gaps = solution.board().len() + 1;
    let largest = values.moves().iter().filter_map(MoveValue::balls).fold(gaps - 1, usize::max);
    let map = Map { values, paint, lines: lines(values), digits: largest.to_string().len() };
    let per_panel = (PAGE_WIDTH - LABEL_WIDTH) / map.column_width();
    for first in (0..gaps).step_by(per_panel) {
        map.write_panel(out, first..gaps.min(first + per_panel))?;
    }
    writeln!(
        out,
        "\nA number is the length of the best play that starts with that ball in that gap."
    )?;
    writeln!(
        out,
        "[ ] best   - no play   ? unknown   ^ inside a pair, which any other color splits\n"
    )?;
    write_moves(out, "Best:   ", values.moves().iter().filter(|value| value.is_best()))?;
    let splitting = values.moves().iter().filter(|value| value.is_best() && value.splits_pair());
    write_moves(out, "        Of those, these split a pair: ", splitting)?;
    explain::answer(out, paint, solution)
}

/// The color of each line, and whether it stands for all the colors that are not on the board.
fn lines(values: &MoveValues) -> Vec<(Color, bool)> {
    let (board, hand) = (values.solution().board(), values.solution().hand());
    let held = Color::all().filter(|&color| hand.count(color) != Some(0));
    let (own, others): (Vec<_>, Vec<_>) =
        held.partition(|color| hand.balls().is_some() || board.balls().contains(color));
    own.into_iter()
        .map(|color| (color, false))
        .chain(others.first().map(|&color| (color, true)))
        .collect()
}

struct Map<'a> {
    values: &'a MoveValues,
    paint: Paint,
    lines: Vec<(Color, bool)>,
    /// How many digits the largest index or value has.
    digits: usize,
}

impl Map<'_> {
    /// A column is a space for a ball, and a number between brackets.
    fn column_width(&self) -> usize {
        self.digits + 3
    }

    fn write_panel(&self, out: &mut impl Write, gaps: Range<usize>) -> io::Result<()> {
        let (paint, digits) = (self.paint, self.digits);
        let balls = self.values.solution().board().balls();
        let ball_before = |gap: usize| gap.checked_sub(1).map(|at| balls[at]);
        let mut line = |label: String, cell: &dyn Fn(usize) -> String| {
            let cells: String = gaps.clone().map(cell).collect();
            writeln!(out, "{}", format!("{label}{cells}").trim_end())
        };
        let label = |text: &str| format!("{text:LABEL_WIDTH$}");

        line(format!("\n{}", label("")), &|gap| {
            let ball =
                ball_before(gap).map_or(" ".to_owned(), |ball| draw::ball(paint, ball).to_string());
            format!("{ball} {:digits$} ", "")
        })?;
        line(label("gap"), &|gap| format!("  {:>digits$} ", paint.dim(gap)))?;
        for &(color, is_other) in &self.lines {
            let name = match is_other {
                true => label("other"),
                false => format!("{}{}", draw::ball(paint, color), &label("")[1..]),
            };
            line(name, &|gap| self.cell(Move::new(color, gap)))?;
        }
        let is_in_pair = |gap: usize| gap > 0 && ball_before(gap) == balls.get(gap).copied();
        if gaps.clone().any(is_in_pair) {
            line(label("pair"), &|gap| {
                format!("  {:>digits$} ", if is_in_pair(gap) { "^" } else { "" })
            })?;
        }
        Ok(())
    }

    fn cell(&self, played: Move) -> String {
        let (paint, digits) = (self.paint, self.digits);
        let value = self.values.of(played).expect("the hand has the color");
        match (value.balls(), value.status()) {
            (Some(balls), _) if value.is_best() => {
                format!(" {:>1$}", paint.good(format!("[{balls}]")), digits + 2)
            }
            (Some(balls), _) => format!("  {balls:>digits$} "),
            (None, Status::Impossible) => format!("  {:>digits$} ", paint.dim("-")),
            (None, _) => format!("  {:>digits$} ", paint.warning("?")),
        }
    }
}

fn write_moves<'a>(
    out: &mut impl Write,
    label: &str,
    mut moves: impl Iterator<Item = &'a MoveValue>,
) -> io::Result<()> {
    let listed: Vec<String> =
        moves.by_ref().take(LISTED).map(|value| value.played().to_string()).collect();
    match moves.count() {
        _ if listed.is_empty() => Ok(()),
        0 => writeln!(out, "{label}{}", listed.join(" ")),
        more => writeln!(out, "{label}{} and {more} more", listed.join(" ")),
    }
}
