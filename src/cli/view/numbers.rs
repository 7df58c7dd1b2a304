//! Numbers for people: shortened, rounded, or in units.

use crate::number::{Value, print};

/// `text` in at most `width` characters, with `…` for what is left out of its middle.
pub fn cut_middle(text: &str, width: usize) -> String {
    let len = text.chars().count();
    if len <= width {
        return text.to_owned();
    }
    let head = width / 2;
    text.chars().take(head).chain(['…']).chain(text.chars().skip(len + head + 1 - width)).collect()
}

/// The exact number `text` in about `width` characters, with `…` where digits are left out. Its
/// size stays readable.
pub fn cut(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.to_owned();
    }
    let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let digits = digits.trim_end_matches('…');
    if !digits.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte)) {
        return cut_middle(text, width);
    }
    let keep = width.saturating_sub(exponent.len() + 1).max(4).min(digits.len());
    let point = digits.find('.').unwrap_or(digits.len());
    let first = digits.find(|c| ('1'..='9').contains(&c)).unwrap_or(0);
    if !exponent.is_empty() || (point + 1 < keep && first + 3 <= keep) {
        return format!("{}…{exponent}", &digits[..keep]);
    }
    let power =
        if first < point { point as i64 - first as i64 - 1 } else { point as i64 - first as i64 };
    let sign = if digits.starts_with('-') { "-" } else { "" };
    let significant = digits[first..].replace('.', "");
    let (lead, rest) = significant.trim_end_matches('0').split_at(1);
    cut(&format!("{sign}{lead}{}{rest}e{power}", if rest.is_empty() { "" } else { "." }), width)
}

/// A value's exact digits, cut to `width`.
pub fn shown(value: &Value, width: usize) -> String {
    cut(&value.to_string(), width)
}

/// A value's exact digits, cut to fit in a sentence.
pub fn brief(value: &Value) -> String {
    shown(value, 24)
}

/// A value to `digits` significant digits.
pub fn rounded(value: &Value, digits: u32) -> String {
    value.near_ratio().map_or_else(
        || value.to_string(),
        |exact| print::text(|out| print::rounded(out, &exact, digits)),
    )
}

/// As [`rounded`], always with a sign.
pub fn signed(value: &Value, digits: u32) -> String {
    format!(
        "{}{}",
        if value.is_negative() || value.is_zero() { "" } else { "+" },
        rounded(value, digits)
    )
}

/// `2^k`, or `1`.
pub fn power_of_two(log2: i64) -> String {
    if log2 == 0 { "1".into() } else { format!("2^{log2}") }
}

/// The value, and the power of two that it is, if that says more.
pub fn with_power(value: &Value, width: usize) -> String {
    match value
        .ratio()
        .and_then(|exact| exact.exact_log2())
        .filter(|&log2| log2 != 0 && !value.is_negative())
    {
        Some(log2) => format!("{} = 2^{log2}", shown(value, width)),
        None => shown(value, width),
    }
}

fn in_units(amount: f64, base: f64, units: &[&str]) -> String {
    let steps =
        (0..units.len()).take_while(|&step| amount >= base.powi(step as i32)).last().unwrap_or(0);
    let amount = amount / base.powi(steps as i32);
    let places = if steps == 0 || amount >= 100.0 { 0 } else { 1 + usize::from(amount < 10.0) };
    format!("{amount:.places$}{}", units[steps])
}

/// `8.50 MiB`.
pub fn bytes(count: u128) -> String {
    in_units(count as f64, 1024.0, &[" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"])
}

/// `81.9M`.
pub fn amount(count: u64) -> String {
    in_units(count as f64, 1000.0, &["", "k", "M", "G", "T"])
}
