use super::{Color, Hand};

/// A hand as the solvers hold it: a count for each color.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stock([u32; Color::COUNT]);

/// The count of a color that never runs out.
const ENDLESS: u32 = u32::MAX;

impl Stock {
    pub(super) const UNLIMITED: Self = Self([ENDLESS; Color::COUNT]);

    pub(super) fn of(hand: &Hand) -> Self {
        hand.balls().map_or(Self::UNLIMITED, Self::tally)
    }

    pub(super) fn tally(balls: &[Color]) -> Self {
        let mut counts = [0; Color::COUNT];
        for ball in balls {
            counts[ball.index()] += 1;
        }
        Self(counts)
    }

    pub(super) fn is_unlimited(&self) -> bool {
        self.0[0] == ENDLESS
    }

    pub(super) fn count(&self, color: Color) -> usize {
        self.0[color.index()] as usize
    }

    pub(super) fn total(&self) -> usize {
        self.0.iter().fold(0, |sum: usize, &count| sum.saturating_add(count as usize))
    }

    /// The colors of which a ball is left.
    pub(super) fn colors(&self) -> impl Iterator<Item = Color> {
        Color::all().filter(|&color| self.count(color) > 0)
    }

    /// The stock after a ball of this color is played, or `None` if it has none.
    pub(super) fn without(mut self, color: Color) -> Option<Self> {
        if !self.is_unlimited() {
            self.0[color.index()] = self.0[color.index()].checked_sub(1)?;
        }
        Some(self)
    }
}
