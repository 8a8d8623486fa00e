//! Prices for the colors, which let the table speak about a limited hand.
//!
//! At any prices, a play of `k` balls costs no more than the `k` dearest balls of the hand, and no
//! less than the table's cheapest parse. So all prices give a true bound, and the only question is
//! which give a good one. The answer is to charge more for the colors that the cheapest parse
//! overdraws, and to repeat (Lagrangian relaxation, by subgradient steps).

use super::strip::{NEVER, Prices};
use super::{Forest, Table, Word};
use crate::Limit;
use crate::work::Work;
use crate::zuma::Color;
use crate::zuma::bounds::Bounds;
use crate::zuma::color::ColorSet;
use crate::zuma::stock::Stock;

/// The price of a plentiful color when others cost more, so that they can cost a fraction more.
const FINEST_UNIT: f64 = 16.0;
const MOST_ROUNDS: usize = 60;
/// A word this short is quicker to search than to price.
const SHORTEST_TO_PRICE: usize = 40;

impl Table<'_> {
    /// The most that `balls` balls of `stock` can cost.
    pub(super) fn most_cost(&self, stock: &Stock, balls: usize) -> u32 {
        let (mut left, mut cost) = (balls as u64, 0);
        for (price, count) in self.dearest_first(stock) {
            cost += price * count.min(left);
            left -= count.min(left);
        }
        cost.min(NEVER.into()) as u32
    }

    /// Whether costs are exact up to that of `balls` balls, and not cut off at [`NEVER`].
    pub(in crate::zuma) fn can_judge(&self, stock: &Stock, balls: usize) -> bool {
        self.most_cost(stock, balls) < NEVER.into()
    }

    /// The fewest balls, in fractions, that can cost as much as the cheapest parse. Past the end
    /// of the hand it counts on in balls of the lowest price, to show how far short the hand is.
    fn balls_needed(&self, stock: &Stock) -> f64 {
        let (mut cost, mut balls, mut lowest) = (u64::from(self.cost(0, self.word.len())), 0, 1);
        for (price, count) in self.dearest_first(stock) {
            lowest = price;
            if price * count >= cost {
                break;
            }
            (cost, balls) = (cost - price * count, balls + count);
        }
        balls as f64 + cost as f64 / lowest as f64
    }

    fn dearest_first(&self, stock: &Stock) -> Vec<(u64, u64)> {
        let offer = |color: Color| (u64::from(self.prices.of(color)), stock.count(color) as u64);
        let mut offers: Vec<(u64, u64)> = stock.colors().map(offer).collect();
        offers.sort_unstable_by(|a, b| b.cmp(a));
        offers
    }
}

/// The table at the best prices found. It raises `bounds.lower` as it goes, and stops early if
/// that settles the matter.
pub(in crate::zuma) fn best_table<'a>(
    word: &'a Word,
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<Table<'a>, Limit> {
    let mut surcharges = [0.0; Color::COUNT];
    let mut best = Table::new(word, prices(&surcharges, stock, 0), work)?;
    // At one a ball no parse comes near this cost, so there is none.
    if best.cost(0, word.len()) == NEVER.into() {
        bounds.rule_out_all();
        return Ok(best);
    }
    let mut best_bound = best.balls_needed(stock);
    bounds.raise(best_bound.ceil() as usize);
    if stock.is_unlimited() || word.len() < SHORTEST_TO_PRICE {
        return Ok(best);
    }

    let (mut latest, mut stride) = (None, 0.5);
    for _ in 0..MOST_ROUNDS {
        if bounds.is_settled() || stride < 0.5 / FINEST_UNIT {
            break;
        }
        let Some(parse) = Forest::new(latest.as_ref().unwrap_or(&best), stock).cheapest(work)?
        else {
            break;
        };
        let used = parse.usage(word);
        if stock.colors().all(|color| used[color.index()] <= stock.count(color)) {
            bounds.offer(parse.into_play(word));
        }
        if !step(&mut surcharges, &used, stock, stride) {
            break;
        }
        drop(latest.take());
        let table =
            Table::new(word, prices(&surcharges, stock, bounds.most().min(4 * word.len())), work)?;
        let bound = table.balls_needed(stock);
        if bound > best_bound {
            bounds.raise(bound.ceil() as usize);
            (best, best_bound) = (table, bound);
            stride *= 1.2;
        } else {
            latest = Some(table);
            stride *= 0.8;
        }
    }
    Ok(best)
}

/// A bound on the balls needed to put one of `colors` between `left` and `right`, with nothing
/// vanishing, and then to clear the board. One table serves for all the colors.
pub(in crate::zuma) fn bound_with_any_of(
    colors: ColorSet,
    (left, right): (&[Color], &[Color]),
    stock: &Stock,
    work: &mut Work,
) -> Result<usize, Limit> {
    let Some(&excluded) = left.iter().chain(right).find(|&&ball| !colors.contains(ball)) else {
        return Ok(1);
    };
    let word = Word::with_any_ball(left, excluded, right);
    let table = Table::new(&word, prices(&[0.0; Color::COUNT], stock, 0), work)?;
    Ok(table.cost(0, word.len()).max(1) as usize)
}

/// Moves the surcharges by `stride` toward the colors overdrawn. False if there is nowhere to go.
fn step(
    surcharges: &mut [f64; Color::COUNT],
    used: &[usize; Color::COUNT],
    stock: &Stock,
    stride: f64,
) -> bool {
    let mut slopes = [0.0; Color::COUNT];
    for color in stock.colors() {
        let excess = used[color.index()] as f64 - stock.count(color) as f64;
        if excess > 0.0 || surcharges[color.index()] > 0.0 {
            slopes[color.index()] = excess;
        }
    }
    let length = slopes.iter().map(|slope| slope * slope).sum::<f64>().sqrt();
    if length == 0.0 {
        return false;
    }
    for (surcharge, slope) in surcharges.iter_mut().zip(slopes) {
        *surcharge = (*surcharge + stride * slope / length).max(0.0);
    }
    true
}

/// Whole prices in proportion to one plus each surcharge, as fine as 16 bits allow for a play of
/// `most` balls. With no surcharge every price is one.
fn prices(surcharges: &[f64; Color::COUNT], stock: &Stock, most: usize) -> Prices {
    let dearest = 1.0 + surcharges.iter().copied().fold(0.0, f64::max);
    let unit =
        if dearest == 1.0 { 1.0 } else { FINEST_UNIT.min(60_000.0 / (dearest * most as f64)) };
    let mut prices = Prices([NEVER; Color::COUNT]);
    for color in ColorSet::ALL.filter(|&color| stock.count(color) > 0) {
        prices.0[color.index()] =
            ((1.0 + surcharges[color.index()]) * unit).round().max(1.0) as u16;
    }
    prices
}
