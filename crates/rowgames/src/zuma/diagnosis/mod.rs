//! Why a board cannot be cleared, in statements that a person can check.
//!
//! | Module | Finds |
//! |---|---|
//! | `shortage` | The colors that can never reach three |
//! | `lack` | The fewest further balls that would clear the board |
//! | `cascade` | The cascade that spoils a plan which would work if runs could wait |
//! | `closest` | The shortest board that the hand can leave |
//! | `any_order` | The easier game that the last two lean on |

mod any_order;
mod cascade;
mod closest;
mod lack;
mod shortage;

pub use cascade::{ForcedCascade, PlannedMove};
pub use closest::Closest;
pub use lack::Lack;
pub use shortage::Shortage;

use std::time::Duration;

use super::solve::Puzzle;
use super::stock::Stock;
use super::{Solution, Status};
use crate::deadline::Deadline;
use crate::work::Work;
use crate::{Budget, Limit};
use any_order::AnyOrder;

/// The reasons why a board is impossible, from the most telling down. The `Display` of each is a
/// sentence for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Diagnosis {
    shortages: Vec<Shortage>,
    lack: Option<Lack>,
    cascade: Option<ForcedCascade>,
    closest: Closest,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    limit: Option<Limit>,
}

impl Diagnosis {
    /// Each color that can never reach three.
    pub fn shortages(&self) -> &[Shortage] {
        &self.shortages
    }

    /// The further balls that would clear the board. Only a [`limit`](Self::limit) leaves it out.
    pub fn lack(&self) -> Option<&Lack> {
        self.lack.as_ref()
    }

    /// The cascade that cannot be held back, if the hand would do were runs allowed to wait. It is
    /// looked for on boards of up to 128 balls.
    pub fn cascade(&self) -> Option<&ForcedCascade> {
        self.cascade.as_ref()
    }

    /// How close the hand can get.
    pub fn closest(&self) -> &Closest {
        &self.closest
    }

    /// What cut the search for reasons short. Those that are given are true all the same.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

/// Explains a solution that is impossible. `None` for any other.
///
/// ```
/// use rowgames::{Budget, Method, zuma};
///
/// let budget = Budget::default();
/// let solution = zuma::solve(&"WWBBWBBWW".parse()?, &"BB".parse()?, Method::Auto, &budget);
/// let why = zuma::diagnose(&solution, &budget).expect("the board is impossible");
/// assert_eq!(why.lack().map(|lack| lack.balls().to_string()), Some("W".into()));
/// assert_eq!(why.closest().board().to_string(), "WW");
/// # Ok::<(), zuma::ParseError>(())
/// ```
pub fn diagnose(solution: &Solution, budget: &Budget) -> Option<Diagnosis> {
    if solution.status() != Status::Impossible {
        return None;
    }
    let (balls, stock) = (solution.board().balls(), &Stock::of(solution.hand()));
    let puzzle = Puzzle { balls, stock, rules: solution.rules() };
    let shortages = shortage::all(balls, stock).collect();

    // Each of the three searches gets an equal part of the time that the ones before it left.
    let deadline = Deadline::start(budget);
    let share = |searches_left: usize| deadline.share(searches_left, Duration::ZERO);
    let mut any_order = AnyOrder::new(budget.reservation());
    let cascade = cascade::find(puzzle, &mut any_order, &mut Work::new(&share(3).start()));
    let (closest, closest_limit) =
        closest::find(puzzle, &mut any_order, &mut Work::new(&share(2).start()));
    drop(any_order);
    let (lack, lack_limit) = lack::find(solution, &share(1));

    let limit = lack_limit.or(closest_limit).or(cascade.as_ref().err().copied());
    Some(Diagnosis { shortages, lack, cascade: cascade.unwrap_or(None), closest, limit })
}
