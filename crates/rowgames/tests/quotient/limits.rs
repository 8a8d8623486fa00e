//! Limits, and the last heap.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rowgames::heaps::{Error, MAX_HEAP, Status, quotient};
use rowgames::{Budget, CancelToken, Limit};

use crate::{quotient_of, rule};

#[test]
fn a_limit_leaves_the_quotient_of_fewer_heaps() {
    let mut lasts = Vec::new();
    for bytes in [0, 10_000, 30_000, 100_000, 1_000_000, 6_000_000] {
        let budget = Budget::unlimited().with_memory_limit(Some(bytes));
        let partial = quotient::compute(&rule("flip"), None, &budget).unwrap();
        assert_eq!((partial.status(), partial.limit()), (Status::Unknown, Some(Limit::Memory)));
        let whole = quotient_of("flip", Some(partial.last()));
        assert!(partial.pretending().eq(whole.pretending()));
        assert!(partial.relations().eq(whole.relations()));
        assert!(partial.losing_elements().eq(whole.losing_elements()));
        lasts.push(partial.last());
    }
    assert!(lasts.is_sorted() && lasts[0] == 0 && lasts[5] == 33, "{lasts:?}");
}

#[test]
fn an_infinite_quotient_stops_at_the_time_limit() {
    for text in ["0.3122", "grundy", "nim"] {
        let budget = Budget::unlimited().with_time_limit(Some(Duration::from_millis(20)));
        let partial = quotient::compute(&rule(text), None, &budget).unwrap();
        assert_eq!((partial.limit(), partial.period()), (Some(Limit::Time), None), "{text}");
    }
}

#[test]
fn progress_has_the_heap_and_the_order_and_can_cancel() {
    let (token, seen) = (CancelToken::new(), Arc::new(Mutex::new(None)));
    let (stop, report) = (token.clone(), Arc::clone(&seen));
    let budget = Budget::unlimited().with_cancel(token).with_progress(move |progress| {
        if progress.done == 33 {
            *report.lock().unwrap() = Some(progress);
            stop.cancel();
        }
    });
    let partial = quotient::compute(&rule("flip"), Some(40), &budget).unwrap();
    assert_eq!(
        (partial.limit(), partial.last(), partial.order()),
        (Some(Limit::Cancelled), 33, 638)
    );
    let progress = seen.lock().unwrap().unwrap();
    assert_eq!((progress.unit, progress.total), ("heaps", Some(40)));
    assert!(progress.order >= Some(638));
}

#[test]
fn a_period_is_reported_from_the_heap_that_proves_it() {
    let kayles = |last| quotient_of("kayles", last);
    assert_eq!(kayles(Some(166)).period(), None);
    assert_eq!(kayles(Some(167)), kayles(None));
    assert_eq!(kayles(Some(MAX_HEAP)), kayles(None));
    let long = kayles(Some(1000));
    assert_eq!((long.last(), long.pretending().count()), (1000, 1001));
    assert_eq!(long.element_of(&[MAX_HEAP]), long.element_of(&[100]));
    assert_eq!(long.element_of(&[MAX_HEAP + 1]), None);
    let too_far = quotient::compute(&rule("kayles"), Some(MAX_HEAP + 1), &Budget::unlimited());
    assert_eq!(too_far, Err(Error::HeapTooLarge));
}
