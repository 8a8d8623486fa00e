#![no_main]

use std::sync::LazyLock;

use rowgames::Budget;
use rowgames::heaps::{Rule, Table};

/// Real checkpoints to start from, since random bytes never get past a checksum.
static SAVED: LazyLock<[(Rule, Vec<u8>); 4]> = LazyLock::new(|| {
    ["0.07", "0.6", "4.007", "grundy"].map(|name| {
        let (mut table, mut bytes) = (Table::new(name.parse().unwrap()), Vec::new());
        table.extend_to(300, &budget()).unwrap();
        table.write_checkpoint(&mut bytes).unwrap();
        (table.rule().clone(), bytes)
    })
});

fn budget() -> Budget {
    Budget::default().with_threads(1).with_memory_limit(Some(256 << 20))
}

/// Reads `bytes`, and returns whether they were accepted.
fn resume(bytes: &[u8], rule: &Rule) -> bool {
    let Ok(mut table) = Table::read_checkpoint(bytes, rule, &budget()) else { return false };
    // Forged values may overflow, which is an error and not a panic.
    let _ = table.extend_to(table.computed_to() + 50, &budget());
    let mut again = Vec::new();
    table.write_checkpoint(&mut again).unwrap();
    Table::read_checkpoint(&again[..], rule, &budget()).is_ok()
        || panic!("a table that was accepted cannot be saved and read")
}

/// Makes the checksums right again. Each of the four sections is followed by the CRC-32 of all so
/// far.
fn forge(bytes: &mut [u8], rule: &Rule) {
    let rule_length = rule.to_string().len();
    let (mut crc, mut start) = (crc32fast::Hasher::new(), 0);
    for length in [16, 16, rule_length, bytes.len() - 48 - rule_length] {
        crc.update(&bytes[start..start + length]);
        start += length + 4;
        bytes[start - 4..start].copy_from_slice(&crc.clone().finalize().to_le_bytes());
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, changes @ ..] = data else { return };
    let (rule, saved) = &SAVED[usize::from(*choice) % SAVED.len()];
    resume(changes, rule);

    let mut bytes = saved.clone();
    for &[low, high, byte] in changes.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % saved.len()] = byte;
    }
    assert_eq!(resume(&bytes, rule), bytes == *saved);
    forge(&mut bytes, rule);
    assert!(resume(&bytes, rule) || !changes.is_empty(), "forge does not follow the format");
});
