//! What is claimed about a game: the data that the finder hands to the verifier.

use super::effort::{Effort, bytes_of};
use super::monoid::{Element, Monoid};
use crate::Limit;

/// The claim that a sum of the heaps listed loses exactly when the product of their elements is in
/// `losing`, and that no smaller monoid can say so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) monoid: Monoid,
    pub(super) losing: Vec<u64>,
    /// The element of each heap, from 0.
    pub(super) pretending: Vec<Element>,
}

impl Claim {
    pub(super) fn try_clone(&self, effort: &mut Effort) -> Result<Self, Limit> {
        Ok(Self {
            monoid: self.monoid.try_clone(effort)?,
            losing: effort.collect(self.losing.iter().copied())?,
            pretending: effort.collect(self.pretending.iter().copied())?,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.monoid.bytes() + bytes_of(&self.losing) + bytes_of(&self.pretending)
    }
}
