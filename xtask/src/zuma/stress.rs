//! Tries to break the solver with boards that force a face to alternate.
//!
//! Every play is replayed, so a wrong answer can only be too high, and then somewhere along the
//! true best play the solver's answer drops by more than one. So each short board is checked
//! against the answers after all of its moves, and against `memo` where that is quick.

use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rowgames::zuma::{self, Board, Color, Hand, Move, Status};
use rowgames::{Budget, Method};

use super::bench_hands::{Tally, unlimited};
use super::boards::{self, Dealer};
use super::plain_grammar;

const LONGEST_PIECE: usize = 45;

#[derive(clap::Args)]
pub struct Args {
    /// Seeds the boards
    #[arg(long, default_value_t = 488)]
    seed: u64,
    /// How many short boards to check, each with several hands
    #[arg(long, default_value_t = 5_000)]
    short: u64,
    /// How many boards of 100 to 300 balls to solve, of each kind
    #[arg(long, default_value_t = 200)]
    long: usize,
    /// The seconds allowed for each long board
    #[arg(long, default_value_t = 60)]
    time_limit: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let check = |number: u64| {
        check_piece(&mut Dealer::new(args.seed << 32 | number, 2 + number as usize % 4))
    };
    let gaps: Vec<bool> = (0..args.short).into_par_iter().map(check).collect::<Result<_>>()?;
    let beyond = gaps.iter().filter(|&&is_gap| is_gap).count();
    println!(
        "{} short boards: no disagreement. The plain grammar promises too much on {beyond}.\n",
        gaps.len()
    );
    solve_long_boards(args);
    Ok(())
}

fn short_piece(dealer: &mut Dealer) -> (Vec<Color>, Vec<Color>) {
    loop {
        let piece = dealer.alternating();
        if piece.0.len() <= LONGEST_PIECE {
            return piece;
        }
    }
}

fn is_beyond_plain_grammar(board: &Board) -> bool {
    unlimited(board).lower() > Some(plain_grammar::bound::<6>(board).0)
}

/// Checks one board, and says whether the plain grammar promises too much on it.
fn check_piece(dealer: &mut Dealer) -> Result<bool> {
    let (row, mut balls) = short_piece(dealer);
    let board = boards::board(row);
    check(&board, &Hand::unlimited())?;
    for _ in 0..4 {
        check(&board, &boards::hand(balls.clone()))?;
        balls.push(dealer.color());
    }
    Ok(is_beyond_plain_grammar(&board))
}

fn check(board: &Board, hand: &Hand) -> Result<()> {
    let answer = |board: &Board, hand: &Hand, method: Method| {
        let solution = zuma::solve(board, hand, method, &Budget::default());
        ensure!(solution.status() != Status::Unknown, "{board} {hand} is undecided");
        Ok(solution.balls())
    };
    let claimed = answer(board, hand, Method::Auto)?;
    let mut best_after = None;
    for color in Color::all().take(6) {
        let Some(rest) = hand.without(color) else { continue };
        for index in 0..=board.len() {
            let after = answer(&board.play(Move::new(color, index))?, &rest, Method::Auto)?;
            best_after = best_after.into_iter().chain(after).min();
        }
    }
    ensure!(
        claimed == best_after.map(|balls| balls + 1),
        "{board} {hand}: {claimed:?}, but {best_after:?} after a move"
    );
    if hand.balls().is_some_and(|balls| balls.len() <= 3) {
        ensure!(claimed == answer(board, hand, Method::Memo)?, "{board} {hand}: memo disagrees");
    }
    Ok(())
}

fn solve_long_boards(args: &Args) {
    let budget =
        Budget::default().with_time_limit(Some(Duration::from_secs(args.time_limit.into())));
    let kinds = ["Pieces in a uniform board", "Pieces in a board made backwards", "Pieces alone"];
    let (mut tallies, mut beyond) = (kinds.map(|_| Tally::default()), 0);
    for number in 0..args.long {
        let mut dealer = Dealer::new(!(args.seed << 32 | number as u64), 3 + number % 3);
        let length = 100 + dealer.below(201 - LONGEST_PIECE);
        for (kind, tally) in tallies.iter_mut().enumerate() {
            let around = match kind {
                0 => dealer.uniform(length / 2),
                1 => dealer.backwards(length / 2, length / 12).unwrap_or_default(),
                _ => Board::default(),
            };
            let mut board = around.clone();
            let mut pieces = Vec::new();
            while board.len() < length || board.len() > 300 {
                if board.len() > 300 {
                    pieces.clear();
                }
                let piece = short_piece(&mut dealer).0;
                if is_beyond_plain_grammar(&boards::board(piece.clone())) {
                    pieces.push(piece);
                    board = dealer.planted(&around, &pieces);
                }
            }
            tally.solve(&board, &Hand::unlimited(), &budget);
            let quick = budget.clone().with_time_limit(Some(Duration::from_secs(1)));
            let lower = zuma::solve(&board, &Hand::unlimited(), Method::Auto, &quick).lower();
            beyond += usize::from(lower > Some(plain_grammar::bound::<6>(&board).0));
        }
    }
    println!(
        "Long boards with pieces on which the plain grammar fails; it fails on {beyond} of the boards too.\n"
    );
    Tally::print(kinds.into_iter().zip(tallies));
}
