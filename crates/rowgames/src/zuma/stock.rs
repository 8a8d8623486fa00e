use super::color::ColorSet;
use super::{Color, Hand};

/// A hand as the solvers hold it: a count for each color.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stock {
    counts: [u32; Color::COUNT],
    total: u32,
    colors: ColorSet,
}

/// The count of a color that never runs out.
const ENDLESS: u32 = u32::MAX;

impl Stock {
    pub(super) const UNLIMITED: Self =
        Self { counts: [ENDLESS; Color::COUNT], total: ENDLESS, colors: ColorSet::ALL };

    pub(super) fn of(hand: &Hand) -> Self {
        hand.balls().map_or(Self::UNLIMITED, Self::tally)
    }

    pub(super) fn tally(balls: &[Color]) -> Self {
        let mut counts = [0; Color::COUNT];
        for ball in balls {
            counts[ball.index()] += 1;
        }
        Self { counts, total: balls.len() as u32, colors: balls.iter().copied().collect() }
    }

    pub(super) fn is_unlimited(&self) -> bool {
        self.total == ENDLESS
    }

    pub(super) fn count(&self, color: Color) -> usize {
        self.counts[color.index()] as usize
    }

    pub(super) fn total(&self) -> usize {
        self.total as usize
    }

    /// The colors of which a ball is left.
    pub(super) fn colors(&self) -> ColorSet {
        self.colors
    }

    /// The stock after a ball of this color is played, or `None` if it has none.
    pub(super) fn without(mut self, color: Color) -> Option<Self> {
        if !self.is_unlimited() {
            let left = self.counts[color.index()].checked_sub(1)?;
            self.counts[color.index()] = left;
            self.total -= 1;
            if left == 0 {
                self.colors = self.colors.without(color);
            }
        }
        Some(self)
    }
}
