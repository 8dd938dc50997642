//! Hashes of runs of tokens, and of the parts of names that a renumbering leaves.

/// A polynomial hash. Those of two runs give that of the one after the other, so an alias is
/// written out in one step, however long it is.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub hash: u64,
    /// The base, to the power of the run's length.
    power: u64,
}

const PRIME: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0b5a_d4ec_eda1_ce2b;

impl Shape {
    pub const EMPTY: Self = Self { hash: 0, power: 1 };

    pub fn push(&mut self, token: u64) {
        self.append(Self { hash: token >> 4, power: BASE });
    }

    pub fn append(&mut self, run: Self) {
        self.hash = reduce(u128::from(self.hash) * u128::from(run.power) + u128::from(run.hash));
        self.power = reduce(u128::from(self.power) * u128::from(run.power));
    }
}

fn reduce(number: u128) -> u64 {
    let folded = (number as u64 & PRIME) + (number >> 61) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}

/// The same for `add`, `add3` and `add.3`, and for two names that differ only in a hash.
pub(super) fn stem(id: &str) -> u64 {
    const SHORTEST_HASH: usize = 16;
    let (mut stem, mut before_hex, mut hex) = (0u64, 0, 0);
    for byte in id.bytes() {
        if !byte.is_ascii_hexdigit() {
            hex = 0;
        } else if hex == 0 {
            (before_hex, hex) = (stem, 1);
        } else {
            hex += 1;
        }
        stem = match byte {
            _ if hex >= SHORTEST_HASH => before_hex,
            b'0'..=b'9' | b'_' | b'.' => stem,
            _ => (stem ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29),
        };
    }
    stem
}
