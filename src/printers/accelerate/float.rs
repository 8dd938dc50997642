//! Floats, as Haskell's `show` writes them.
//!
//! Haskell takes the fewest digits that lie *strictly* between the midpoints to the neighbouring
//! floats. Rust also accepts a midpoint, so it writes `1e23` for Haskell's `9.999999999999999e22`.

use std::{fmt::LowerExp, str::FromStr};

/// Far enough past a float's last digit to tell a midpoint from a near miss.
const GUARD_DIGITS: usize = 40;

pub(super) fn show<F: Copy + Into<f64> + LowerExp + FromStr>(float: F) -> String {
    let value: f64 = float.into();
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_nan() {
        return "NaN".into();
    } else if value.is_infinite() {
        return format!("{sign}Infinity");
    } else if value == 0.0 {
        return format!("{sign}0.0");
    }

    let (significand, scale) = shortest(float);
    let digits = significand.to_string();
    let point = digits.len() as i32 + scale;
    let digits = digits.trim_end_matches('0');
    match point {
        0 => format!("{sign}0.{digits}"),
        1..=7 => {
            let padded = format!("{digits:0<width$}", width = point as usize + 1);
            let (whole, fraction) = padded.split_at(point as usize);
            format!("{sign}{whole}.{fraction}")
        }
        _ => format!("{sign}{}.{:0<1}e{}", &digits[..1], &digits[1..], point - 1),
    }
}

/// The magnitude of `float` as `significand × 10^scale`.
fn shortest<F: Copy + Into<f64> + LowerExp + FromStr>(float: F) -> (u64, i32) {
    let reads_back = |text: String| text.parse::<F>().is_ok_and(|x| x.into() == float.into().abs());
    let is_strictly_inside = |significand: u64, scale: i32| {
        reads_back(format!("{significand}.{:0>GUARD_DIGITS$}e{scale}", 1))
            && reads_back(format!("{}.{:9>GUARD_DIGITS$}e{scale}", significand - 1, 9))
    };
    let (exact, exponent) = digits_and_exponent(&format!("{float:.GUARD_DIGITS$e}"));
    let fewest_possible = digits_and_exponent(&format!("{float:e}")).0.len();

    let candidates = (fewest_possible..=17).flat_map(|length| {
        let below = exact[..length].iter().fold(0, |n, digit| n * 10 + u64::from(digit - b'0'));
        let nearest_first =
            if exact[length] < b'5' { [below, below + 1] } else { [below + 1, below] };
        nearest_first.map(|significand| (significand, exponent + 1 - length as i32))
    });
    { candidates }
        .find(|&(significand, scale)| is_strictly_inside(significand, scale))
        .expect("17 digits identify any float")
}

fn digits_and_exponent(scientific: &str) -> (Vec<u8>, i32) {
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    (digits.bytes().filter(u8::is_ascii_digit).collect(), exponent.parse().unwrap_or_default())
}
