//! The text form of a quotient, laid out as in the papers, and of a sum that it decides.

use std::io::{self, Write};

use indicatif::HumanCount;
use rowgames::heaps::quotient::Quotient;

use crate::commands::heaps::describe;
use crate::terminal::paint::Paint;

const LINE_WIDTH: usize = 100;
/// The most relations, and the most losing elements, that are listed.
const MOST_ITEMS: usize = 500;
/// The most heaps that are listed. It leaves room for 0.644, the longest published table.
const MOST_HEAPS: u64 = 5000;
const JSON_HAS_ALL: &str = "--format json lists them";

pub fn tables(out: &mut impl Write, quotient: &Quotient, paint: Paint) -> io::Result<()> {
    let (rule, last) = (quotient.rule(), HumanCount(quotient.last()));
    if quotient.limit().is_some() {
        writeln!(out, "{}: only a partial quotient was reached.", paint.warning("Unknown"))?;
    }
    let heaps =
        if quotient.period().is_some() { String::new() } else { format!(" up to heap {last}") };
    let order = paint.good(format!("order {}", HumanCount(quotient.order())));
    let noun = if quotient.losing() == 1 { "element" } else { "elements" };
    let losing = format!("{} losing {noun}", HumanCount(quotient.losing()));
    writeln!(
        out,
        "The misère quotient of {}{heaps} has {order}, with {losing}.",
        paint.bold(rule)
    )?;
    writeln!(out, "A sum loses for the mover when the product of its heaps' elements is in P.\n")?;

    let generators = quotient.generators().collect::<Vec<_>>().join(", ");
    let relations = quotient.relations().map(|(left, right)| format!("{left} = {right}"));
    list(out, &format!("Q = < {generators} |"), relations, ">")?;
    list(out, "P = {", quotient.losing_elements(), "}")?;
    match quotient.period() {
        Some(period) => writeln!(out, "\nThe pretending function has {}:", describe(period))?,
        None => writeln!(out, "\nThe pretending function:")?,
    }
    pretending(out, quotient)
}

/// Writes `items` with commas between them, on as many lines as they need.
fn list(
    out: &mut impl Write,
    opening: &str,
    items: impl Iterator<Item = String>,
    closing: &str,
) -> io::Result<()> {
    let mut items = items.fuse();
    let mut shown: Vec<_> = items.by_ref().take(MOST_ITEMS).collect();
    if let more @ 1.. = items.count() {
        shown.push(format!("and {} more ({JSON_HAS_ALL})", HumanCount(more as u64)));
    }
    let mut line = opening.to_owned();
    for (index, item) in shown.iter().enumerate() {
        if line.len() + item.len() + "  ".len() + closing.len() > LINE_WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, "     ".to_owned()))?;
        }
        line += &format!(" {item}{}", if index + 1 < shown.len() { "," } else { "" });
    }
    writeln!(out, "{line} {closing}")
}

/// A row is one period long if that fits a line, and the table ends with the first whole period.
fn pretending(out: &mut impl Write, quotient: &Quotient) -> io::Result<()> {
    let period = quotient.period();
    let distinct = period.map_or(quotient.last() + 1, |p| p.preperiod() + p.length());
    let heaps = distinct.min(MOST_HEAPS);
    let width = (0..heaps).map(|heap| word(quotient, &[heap]).len()).fold(2, usize::max);
    let margin = heaps.to_string().len();
    let most = (LINE_WIDTH.saturating_sub(margin + 4) / (width + 1)).max(1) as u64;
    let periods = period.map(|period| 10u64.next_multiple_of(period.length()));
    let wanted = periods.into_iter().chain(period.map(|period| period.length())).chain([10, 5]);
    let columns = wanted.into_iter().find(|&columns| columns <= most).unwrap_or(most);
    let end = if period.is_some() { heaps.next_multiple_of(columns) } else { heaps };

    let mut row = |label: String, cells: &mut dyn Iterator<Item = String>| {
        let cells: String = cells.map(|cell| format!(" {cell:<width$}")).collect();
        writeln!(out, "  {label:>0$} {1}", margin + 1, cells.trim_end())
    };
    row(String::new(), &mut (0..columns.min(end)).map(|column| column.to_string()))?;
    for first in (0..end).step_by(columns as usize) {
        let heaps = first..end.min(first + columns);
        row(format!("{first}+"), &mut heaps.map(|heap| word(quotient, &[heap])))?;
    }
    if distinct > end {
        writeln!(out, "  and {} more ({JSON_HAS_ALL})", HumanCount(distinct - end))?;
    }
    Ok(())
}

/// The element of each of the first `listed` heaps, and the product of them all.
pub fn explain_sum(
    out: &mut impl Write,
    quotient: &Quotient,
    heaps: &[u64],
    listed: usize,
) -> io::Result<()> {
    let width = heaps.iter().map(|heap| heap.to_string().len()).fold("heap".len(), usize::max);
    writeln!(out, "  index  {:>width$}  element", "heap")?;
    for (index, &heap) in heaps.iter().enumerate().take(listed) {
        writeln!(out, "  {index:>5}  {heap:>width$}  {}", word(quotient, &[heap]))?;
    }
    if heaps.len() > listed {
        writeln!(out, "  and {} more", heaps.len() - listed)?;
    }
    let (product, order) = (word(quotient, heaps), HumanCount(quotient.order()));
    let fate = if quotient.first_player_wins(heaps) == Some(true) { "wins" } else { "loses" };
    let reach = match quotient.period() {
        Some(_) => String::new(),
        None => format!(" up to heap {}", HumanCount(quotient.last())),
    };
    writeln!(out, "  Product: {product}, which {fate} in the quotient{reach}, of order {order}")
}

/// The element of a sum of heaps that the quotient reaches.
pub fn word(quotient: &Quotient, heaps: &[u64]) -> String {
    quotient.element_of(heaps).expect("the quotient reaches these heaps")
}
