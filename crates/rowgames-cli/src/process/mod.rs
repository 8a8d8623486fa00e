//! What the command needs from the operating system.

pub mod atomic_file;
mod exit;
pub mod interrupt;
pub(crate) mod system;

pub use exit::Exit;
