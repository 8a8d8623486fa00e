//! The quotients that this process has worked on, so that later calls and other threads can go on
//! from there.

use std::sync::{Arc, Mutex, PoisonError};

use super::Quotient;
use super::builder::Builder;
use crate::heaps::Rule;

/// A program seldom plays more games at once.
const MOST_RULES: usize = 4;
/// Nothing larger is kept, since no budget accounts for it. Flip Game to heap 33 fits.
const MOST_BYTES: usize = 8 << 20;

/// The rule used last is at the end.
static KEPT: Mutex<Vec<Kept>> = Mutex::new(Vec::new());

/// What is known of one rule.
pub(super) struct Kept {
    rule: Rule,
    quotient: Option<Arc<Quotient>>,
    builder: Option<Builder>,
    /// The effort that the builder has earned and not spent.
    savings: u64,
    /// Some call is building, and the others should wait for its results.
    is_lent: bool,
}

impl Kept {
    pub(super) fn with<T>(rule: &Rule, action: impl FnOnce(&mut Self) -> T) -> T {
        let mut all = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = all.iter().position(|kept| kept.rule == *rule) {
            all[place..].rotate_left(1);
        } else {
            if all.len() == MOST_RULES {
                all.remove(0);
            }
            let rule = rule.clone();
            all.push(Self { rule, quotient: None, builder: None, savings: 0, is_lent: false });
        }
        action(all.last_mut().expect("the rule was just put there"))
    }

    /// Brings this and `known` up to whichever quotient reaches further.
    pub(super) fn exchange(&mut self, known: &mut Option<Arc<Quotient>>) {
        let reach = |quotient: &Option<Arc<Quotient>>| quotient.as_deref().map(Quotient::reach);
        if reach(&self.quotient) > reach(known) {
            known.clone_from(&self.quotient);
        } else if reach(known) > reach(&self.quotient)
            && known.as_ref().is_some_and(|known| known.bytes() <= MOST_BYTES)
        {
            self.quotient.clone_from(known);
        }
    }

    /// The rule's builder and its savings, unless another call has them.
    pub(super) fn lend(&mut self) -> Option<(Builder, u64)> {
        if std::mem::replace(&mut self.is_lent, true) {
            return None;
        }
        Some((self.builder.take().unwrap_or_else(|| Builder::new(self.rule.clone())), self.savings))
    }

    /// Ends a loan. `builder` is `None` if a limit broke it.
    pub(super) fn take_back(&mut self, builder: Option<Builder>, savings: u64) {
        self.builder = builder.filter(|builder| builder.bytes() <= MOST_BYTES);
        (self.savings, self.is_lent) = (savings, false);
    }
}
