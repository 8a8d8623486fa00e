//! The baseline for long boards: the group grammar as it is usually written, for an unlimited
//! hand, with a table for each pair of colors. It shares no idea with the solver's table, so it
//! also checks it.
//!
//! ```text
//! group(c) = two(c) [gap(c)] c  |  two(c) gap(c) two(c)
//! two(c)   = c [gap(c)] c
//! gap(c)   = groups whose neighbors differ, and whose first and last are not of color c
//! ```

use rowgames::zuma::{Board, Color};

/// Twice this still fits in 16 bits.
const NEVER: u16 = 30_000;

/// The fewest hand balls that make one interval into each kind of thing.
#[derive(Clone, Copy, PartialEq)]
struct Cell<const COLORS: usize> {
    one_and_gap: [u16; COLORS],
    two: [u16; COLORS],
    two_and_gap: [u16; COLORS],
    group: [u16; COLORS],
    gap: [u16; COLORS],
    /// Groups in a row, by the first color and by a color that the last one does not have.
    row_not_ending: [[u16; COLORS]; COLORS],
}

/// The grammar's bound and the bytes of its table. The board must use the first colors of
/// [`Color::all`], and `COLORS` must be one more than it has.
pub fn bound<const COLORS: usize>(board: &Board) -> (usize, usize) {
    let index = |ball: &Color| Color::all().position(|color| color == *ball).unwrap_or(0);
    let balls: Vec<usize> = board.balls().iter().map(index).collect();
    let never = [NEVER; COLORS];
    let unreached = Cell {
        one_and_gap: never,
        two: never,
        two_and_gap: never,
        group: never,
        gap: never,
        row_not_ending: [never; COLORS],
    };
    let size = balls.len() + 1;
    let mut table = vec![vec![unreached; size]; size];
    for length in 0..size {
        for start in 0..size - length {
            fill(&mut table, &balls, start, start + length);
        }
    }
    let best = table[0][balls.len()].row_not_ending.as_flattened().iter().min().copied();
    (best.unwrap_or(NEVER).into(), size * size * size_of::<Cell<COLORS>>())
}

fn fill<const COLORS: usize>(
    table: &mut [Vec<Cell<COLORS>>],
    balls: &[usize],
    start: usize,
    end: usize,
) {
    let mut cell = table[start][end];
    let mut rows = [[NEVER; COLORS]; COLORS];
    for (left, from_middle) in table[start][..end].iter().zip(&*table).skip(start + 1) {
        join(&mut cell, &mut rows, left, &from_middle[end]);
    }
    // A group may be all hand balls, so the interval depends on itself.
    loop {
        let before = table[start][end];
        join(&mut cell, &mut rows, &table[start][start], &before);
        join(&mut cell, &mut rows, &before, &table[end][end]);
        for (color, row) in rows.iter_mut().enumerate() {
            let gap = |from: usize| if from == end { 0 } else { table[from][end].gap[color] };
            cell.one_and_gap[color] = 1 + gap(start);
            if start < end && balls[start] == color {
                lower(&mut cell.one_and_gap[color], gap(start + 1));
            }
            lower(&mut cell.two[color], cell.one_and_gap[color] + 1);
            lower(&mut cell.group[color], cell.two[color].min(cell.two_and_gap[color]) + 1);
            if start < end && balls[end - 1] == color {
                let shorter = &table[start][end - 1];
                lower(&mut cell.two[color], shorter.one_and_gap[color]);
                lower(&mut cell.group[color], shorter.two[color].min(shorter.two_and_gap[color]));
            }
            lower(&mut row[color], cell.group[color]);
        }
        for (first, row) in rows.iter().enumerate() {
            let best = (0..COLORS).min_by_key(|&last| row[last]).unwrap_or(0);
            let second = (0..COLORS).filter(|&last| last != best).map(|last| row[last]).min();
            for color in 0..COLORS {
                let cost = if color == best { second.unwrap_or(NEVER) } else { row[best] };
                cell.row_not_ending[first][color] = cost;
                if color != first {
                    lower(&mut cell.gap[color], cost);
                }
            }
        }
        if cell == before {
            return;
        }
        table[start][end] = cell;
    }
}

/// Applies the rules that put two intervals side by side.
fn join<const COLORS: usize>(
    cell: &mut Cell<COLORS>,
    rows: &mut [[u16; COLORS]; COLORS],
    left: &Cell<COLORS>,
    right: &Cell<COLORS>,
) {
    for (color, row) in rows.iter_mut().enumerate() {
        lower(&mut cell.two_and_gap[color], left.two[color] + right.gap[color]);
        lower(&mut cell.group[color], left.two_and_gap[color] + right.two[color]);
        for (last, cost) in row.iter_mut().enumerate() {
            lower(cost, left.row_not_ending[color][last] + right.group[last]);
        }
    }
}

fn lower(cost: &mut u16, candidate: u16) {
    *cost = (*cost).min(candidate);
}
