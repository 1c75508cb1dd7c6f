// Rust's collections, iterators and formatting, as rustc emits them.
use std::collections::BTreeMap;

fn main() {
    let mut seed = 7u64;
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for _ in 0..30_000 {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        *counts.entry(format!("{:x}", seed >> 50)).or_default() += 1;
    }
    let mut rows: Vec<_> = counts.into_iter().collect();
    rows.sort_by(|a, b| b.1.cmp(&a.1));
    let spread: f64 = rows.iter().map(|row| (row.1 as f64).ln().max(0.5)).sum();
    println!("{:?} {:.6}", &rows[..3], spread);
}
