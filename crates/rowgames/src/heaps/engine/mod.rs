//! Computes Grundy values.

use super::{Error, Rule, plain};
use crate::budget::{Meter, Reservation};

#[derive(Default)]
pub(super) struct Engine {}

impl Engine {
    pub(super) fn extend(
        &mut self,
        rule: &Rule,
        values: &mut Vec<u16>,
        len: usize,
        total: Option<u64>,
        meter: &Meter<'_>,
        _memory: &mut Reservation,
    ) -> Result<(), Error> {
        while values.len() < len {
            let heap = values.len() as u64;
            meter.check("heaps", heap, total)?;
            let value = plain::next_value(rule, values);
            values.push(value.try_into().map_err(|_| Error::ValueTooLarge { heap })?);
        }
        Ok(())
    }
}
