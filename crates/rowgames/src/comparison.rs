use std::time::Duration;

use web_time::Instant;

use crate::Method;

/// One case solved by every method, with what each cost. [`zuma::compare`](crate::zuma::compare)
/// and [`flip::compare`](crate::flip::compare) make it.
///
/// ```
/// use rowgames::{Budget, flip};
///
/// let comparison = flip::compare(&"++++++++++++".parse()?, Default::default(), &Budget::default());
/// let [brute, memo, auto] = comparison.trials() else { unreachable!() };
/// assert!(brute.positions() > memo.positions() && memo.positions() > auto.positions());
/// # Ok::<(), flip::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Comparison<S> {
    #[cfg_attr(feature = "serde", serde(rename = "methods"))]
    trials: [Trial<S>; 3],
}

impl Comparison<()> {
    /// The front ends' time for each method, unless the user sets another. Brute force is expected
    /// to run into it, with a person waiting.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);
}

impl<S> Comparison<S> {
    /// `cost` gives a solution's positions and memo hits.
    pub(crate) fn run(solve: impl Fn(Method) -> S, cost: impl Fn(&S) -> (u64, u64)) -> Self {
        let trial = |method: Method| {
            let started = Instant::now();
            let solution = solve(method);
            let (seconds, (positions, memo_hits)) =
                (started.elapsed().as_secs_f64(), cost(&solution));
            Trial { method, solution, positions, memo_hits, seconds }
        };
        Self { trials: [Method::Brute, Method::Memo, Method::Auto].map(trial) }
    }

    /// Brute force, then the memo table, then the tuned solver.
    pub fn trials(&self) -> &[Trial<S>] {
        &self.trials
    }
}

/// One method's answer, and its cost.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Trial<S> {
    method: Method,
    #[cfg_attr(feature = "serde", serde(flatten))]
    solution: S,
    positions: u64,
    memo_hits: u64,
    seconds: f64,
}

impl<S> Trial<S> {
    /// The method.
    pub fn method(&self) -> Method {
        self.method
    }

    /// What it found, which is unknown if it ran out of budget.
    pub fn solution(&self) -> &S {
        &self.solution
    }

    /// How many positions it examined.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// How many of those it answered from the memo table.
    pub fn memo_hits(&self) -> u64 {
        self.memo_hits
    }

    /// How long it took.
    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }
}
