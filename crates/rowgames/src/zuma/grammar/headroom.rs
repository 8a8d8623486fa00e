//! Keeps small allocations from failing, when the system has less memory than the budget allows.
//!
//! Whatever grows faster than the board is allocated fallibly. Lists as long as the board are
//! everywhere, and are not. So after a large allocation the solver checks that the system would
//! still give room for those, and stops with [`Limit::Memory`] if it would not.

use crate::Limit;

/// The lists that are alive at one time take under this many bytes for each symbol: a parse with
/// its items is the largest, at about 80, and a vector may hold three times its length as it grows.
const BYTES_PER_SYMBOL: usize = 256;

/// Less than this is served from memory that the allocator holds already, or else the next check
/// fails before it is gone: allocators take memory from the system in larger pieces.
const LEAST_TO_CHECK: usize = 16 << 10;

/// Checks that there is room for the lists of a word of this length.
pub(in crate::zuma) fn check(symbols: usize) -> Result<(), Limit> {
    check_bytes(symbols * BYTES_PER_SYMBOL)
}

pub(super) fn check_bytes(bytes: usize) -> Result<(), Limit> {
    if bytes >= LEAST_TO_CHECK {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(bytes).map_err(|_| Limit::Memory)?;
        // Otherwise the compiler may drop the allocation, and assume that it succeeds.
        std::hint::black_box(&room);
    }
    Ok(())
}
