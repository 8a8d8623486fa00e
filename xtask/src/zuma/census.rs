//! Checks the solver on every clearable case in the judge's range, and on cases near them.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rowgames::zuma::{self, Color, Status};
use rowgames::{Budget, Method};

use super::boards::{self, Dealer};
use super::clearable::{COLORS, Case, Clearable, Key, has_run};

/// Cases are checked in pieces of this many, each with its own stream of changes.
const PIECE: usize = 4_096;

#[derive(clap::Args)]
pub struct Args {
    /// The most balls on a board
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=16))]
    length: u8,
    /// The most balls in a hand
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=5))]
    hand: u8,
    /// Seeds the choice of nearby cases
    #[arg(long, default_value_t = 488)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let clearable = Clearable::list(args.length.into(), args.hand.into());
    let in_range = |key: &Key| key.0 >> (3 * args.length) == 0;
    println!("| Hand size | Clearable cases | Other cases near them |\n|--:|--:|--:|");
    let mut totals = [0; 2];
    for (size, keys) in clearable.by_hand_size.iter().enumerate().skip(1) {
        let keys: Vec<Key> = keys.iter().copied().filter(in_range).collect();
        let pieces = keys.par_chunks(PIECE).enumerate();
        let near = pieces
            .map(|(number, keys)| check_piece(keys, &clearable, args.seed << 32 | number as u64));
        let mut near = near.collect::<Result<Vec<Vec<Key>>>>()?.concat();
        near.par_sort_unstable();
        near.dedup();
        println!("| {size} | {} | {} |", keys.len(), near.len());
        totals = [totals[0] + keys.len(), totals[1] + near.len()];
    }
    println!("| All | {} | {} |\n\nThe solver agrees on every one.", totals[0], totals[1]);
    Ok(())
}

/// Checks each case and some near it, and returns those of the latter that are not listed.
fn check_piece(keys: &[Key], clearable: &Clearable, seed: u64) -> Result<Vec<Key>> {
    let (mut dealer, budget, mut others) =
        (Dealer::new(seed, COLORS), Budget::default(), Vec::new());
    for &key in keys {
        let case = Case::from_key(key);
        check(&case, clearable, &budget)?;
        for near in nearby(&case, &mut dealer).into_iter().filter(|near| !has_run(&near.board)) {
            let size = usize::from(near.hand.iter().sum::<u8>());
            if !clearable.by_hand_size[size].contains(&near.key()) {
                check(&near, clearable, &budget)?;
                others.push(near.key());
            }
        }
    }
    Ok(others)
}

/// The case with a ball of the board changed, with a hand ball removed, and with that one changed.
fn nearby(case: &Case, dealer: &mut Dealer) -> [Case; 3] {
    let mut another = |color: usize| (color + 1 + dealer.below(COLORS - 1)) % COLORS;
    let held =
        (0..COLORS).cycle().skip(another(0)).find(|&color| case.hand[color] > 0).unwrap_or(0);
    let mut fewer = case.clone();
    fewer.hand[held] -= 1;
    let mut swapped = fewer.clone();
    swapped.hand[another(held)] += 1;

    let (mut changed, shift) = (case.clone(), another(0) as u8);
    let ball = &mut changed.board[dealer.below(case.board.len())];
    *ball = (*ball + shift) % COLORS as u8;
    [changed, fewer, swapped]
}

fn check(case: &Case, clearable: &Clearable, budget: &Budget) -> Result<()> {
    let colors: Vec<Color> = Color::all().take(COLORS).collect();
    let board = boards::board(case.board.iter().map(|&ball| colors[usize::from(ball)]).collect());
    let held = colors
        .iter()
        .zip(case.hand)
        .flat_map(|(&color, count)| std::iter::repeat_n(color, count.into()));
    let hand = boards::hand(held.collect());
    let (solution, expected) =
        (zuma::solve(&board, &hand, Method::Auto, budget), clearable.answer(case));
    ensure!(
        solution.status() != Status::Unknown && solution.balls() == expected,
        "{board} {hand}: the solver says {:?} and the enumeration {expected:?}",
        solution.balls()
    );
    Ok(())
}
