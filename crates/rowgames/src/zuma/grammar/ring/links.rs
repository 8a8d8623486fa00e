//! The grammar of a group on a ring.
//!
//! Rule 4 speaks of the middle link as the board is read, from its *seam*. A group that is read
//! from elsewhere may have the seam in one of its links, and its middle is the link opposite:
//!
//! ```text
//! anchors before the seam     0, 2 or 4         1 or 3
//! links that may stretch      c-c . c-c         c . c-c . c
//! ```

use crate::Limit;
use crate::zuma::Color;
use crate::zuma::grammar::Word;
use crate::zuma::grammar::columns::{Columns, Stretching};
use crate::zuma::grammar::links::Beginning;
use crate::zuma::grammar::prices::Prices;
use crate::zuma::grammar::strip::{Row, WIDTH};
use crate::zuma::grammar::sweep::{Lanes, Links};

/// The lanes. A third anchor is due: after a gap before the seam, after a stretch before it, or
/// after any second anchor past it.
const AFTER_GAP: usize = 0;
const AFTER_STRETCH: usize = 1;
const AFTER_LATE_SECOND: usize = 2;
/// A fourth anchor is due, before the seam or past it.
const EARLY_FOURTH_DUE: usize = 3;
const LATE_FOURTH_DUE: usize = 4;
const COMPLETE: usize = 5;

/// The links of a group that may pass the seam.
pub(super) struct Round {
    beginning: Beginning<u16>,
    /// The first position past the seam, or a position past the word if the group begins there.
    seam: usize,
    /// From the first anchor, the second and the third.
    stretching: [Stretching<u16>; 3],
}

/// The least cost of each anchor as a third, and that of a group that ends there.
pub(super) struct Endings {
    pub(super) third: Row<u16>,
    pub(super) complete: Row<u16>,
}

impl Round {
    #[inline(always)]
    pub(super) fn new(
        word: &Word,
        prices: &Prices,
        seam: usize,
        start: usize,
        color: Color,
    ) -> Self {
        Self {
            beginning: Beginning::new(word, prices, start, color),
            seam: if start < seam { seam } else { u16::MAX.into() },
            stretching: [Stretching::new(color); 3],
        }
    }
}

impl Links<u16> for Round {
    type Costs = Endings;

    #[inline(always)]
    fn cross(
        &mut self,
        columns: &Columns<u16>,
        gaps: &Row<u16>,
        lanes: &mut impl Lanes<u16>,
        whole: &mut Row<u16>,
    ) -> Result<Endings, Limit> {
        let Self { beginning, seam, stretching: [from_first, from_second, from_third] } = self;
        let own = columns.anchors(beginning.color, beginning.ball);
        let [early, late] = columns.split(&own, *seam);
        let first = columns.only(beginning.start, beginning.first);
        let to_second = gaps.plus_each(beginning.first);
        let second = to_second.plus(&own);
        let stretched_second = columns.stretched(&first, from_first);
        let stretched_third = columns.stretched(&second, from_second);

        let after_gap = lanes.run(AFTER_GAP, &to_second.plus(&early), &Row::NEVER)?;
        // Only this third, whose second came before the seam, may stretch to a fourth.
        let even_third = lanes.run(AFTER_STRETCH, &stretched_second, &after_gap)?.plus(&own);
        let mut third = even_third.min(&stretched_third);
        let mut fourth = columns.stretched(&even_third, from_third);
        if columns.first < *seam {
            let [early_third, _] = columns.split(&even_third, *seam);
            fourth =
                lanes.run(EARLY_FOURTH_DUE, &early_third, &Row::NEVER)?.plus(&early).min(&fourth);
        }
        if columns.first + WIDTH > *seam {
            let late_second = to_second.plus(&late);
            third = lanes.run(AFTER_LATE_SECOND, &late_second, &Row::NEVER)?.plus(&own).min(&third);
        }
        if *seam < u16::MAX.into() {
            // A fourth past the seam follows any third past it, or one with no stretch before it.
            let [odd_third, _] = columns.split(&after_gap.plus(&own).min(&stretched_third), *seam);
            let [_, late_third] = columns.split(&third, *seam);
            let due = lanes.run(LATE_FOURTH_DUE, &odd_third.min(&late_third), &Row::NEVER)?;
            fourth = due.plus(&late).min(&fourth);
        }
        let complete =
            beginning.complete(first, &second.min(&stretched_second), &third.min(&fourth));
        *whole = lanes.run(COMPLETE, &complete, whole)?;
        Ok(Endings { third, complete })
    }
}
