use super::{Error, PeriodSearch, Rule, Summary, Table};
use crate::Budget;

/// One rule's line in a survey: a summary of its values, and its period if they prove one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Survey {
    rule: Rule,
    #[cfg_attr(feature = "serde", serde(flatten))]
    summary: Summary,
    #[cfg_attr(feature = "serde", serde(flatten))]
    search: PeriodSearch,
}

impl Survey {
    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The summary, which ends early if a limit stopped the search.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// The period, how far the search went and what stopped it. Nim and Grundy's game have no
    /// period here.
    pub fn search(&self) -> PeriodSearch {
        self.search
    }
}

/// Summarizes heaps 0 to `last` of `rule`, and looks for a period in them. Calls for different
/// rules can run side by side, in rayon tasks or in threads.
///
/// # Errors
///
/// If `last` or a value is too large. A limit is not an error: the result covers fewer heaps.
pub fn survey(rule: &Rule, last: u64, budget: &Budget) -> Result<Survey, Error> {
    let mut table = Table::new(rule.clone());
    let mut search = table.search_to(last, budget)?;
    search.computed_to = search.computed_to.min(last);
    let covered = if search.limit.is_some() { search.computed_to } else { last };
    let summary = table.summary(covered).expect("the table reaches this heap");
    Ok(Survey { rule: rule.clone(), summary, search })
}
