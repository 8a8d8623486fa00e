//! What the command needs from the operating system.

pub mod atomic_file;
mod exit;
pub mod interrupt;
pub mod memory;
pub mod signals;
pub mod threads;

pub use exit::Exit;
