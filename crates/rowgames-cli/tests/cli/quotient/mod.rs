//! `heaps quotient`, and misère play by quotients.
