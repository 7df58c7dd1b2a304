//! Every way to write one number: `1.5`, `0x1.8p3`, `2^-11`, `1/3`, `0.1f`, `inf`.

use std::borrow::Cow;

use dashu_int::UBig;

use super::{Decimal, Dyadic, Kind, MAX_LOG2, Ratio, Value};
use crate::text::{hex_digit, quote};

/// Text that is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a number")]
pub struct LiteralError(String);

pub(crate) fn parse_literal(text: &str) -> Result<Value, LiteralError> {
    let (negative, body) = split_sign(text.trim());
    let magnitude =
        suffixed(body).or_else(|| named(body)).or_else(|| power(body)).or_else(|| fraction(body));
    magnitude.map(|x| x.with_sign(negative)).ok_or_else(|| LiteralError(quote(text)))
}

/// Reads `1,5` and `1.234,5`. A dot with no comma could be either kind of separator, so it is
/// refused.
pub(crate) fn parse_with_decimal_comma(text: &str) -> Result<Value, LiteralError> {
    let body = split_sign(text).1;
    let plain = match text.split_once(',') {
        Some((whole, rest)) if !whole.contains('.') || is_grouped(split_sign(whole).1, '.') => {
            format!("{}.{rest}", whole.replace('.', ""))
        }
        None if !text.contains('.') || hex_body(body).is_some() || named(body).is_some() => {
            text.into()
        }
        _ => String::new(),
    };
    parse_literal(&plain).map_err(|_| LiteralError(quote(text)))
}

/// Whether `text` is hex with neither a point nor an exponent, which usually means bits.
pub(crate) fn is_hex_integer(text: &str) -> bool {
    hex_body(split_sign(text.trim()).1)
        .is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit() || b == b'_'))
}

/// Whether `word`, which has a comma, reads as one number with a decimal comma or thousands
/// separators.
pub(crate) fn is_grouped_number(word: &str) -> bool {
    let body = split_sign(word).1;
    let body = match body.split_once(['e', 'E']) {
        Some((mantissa, power)) if is_digits(split_sign(power).1) => mantissa,
        _ => body,
    };
    let (whole, fraction) = body.split_once('.').unwrap_or((body, "0"));
    let decimal_comma = |(whole, fraction): (&str, &str)| {
        is_digits(fraction) && (is_digits(whole) || is_grouped(whole, '.'))
    };
    (is_grouped(whole, ',') && is_digits(fraction))
        || body.split_once(',').is_some_and(decimal_comma)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit())
}

/// Whether `whole` is digits in thousands, as in `1,234,567`.
fn is_grouped(whole: &str, separator: char) -> bool {
    whole.split_once(separator).is_some_and(|(first, rest)| {
        is_digits(first)
            && first.len() <= 3
            && !first.starts_with('0')
            && rest.split(separator).all(|group| group.len() == 3 && is_digits(group))
    })
}

fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn hex_body(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

fn named(text: &str) -> Option<Value> {
    let is = |names: &[&str]| names.iter().any(|name| text.eq_ignore_ascii_case(name));
    let visual_c = |names: &[&str]| {
        let word = text.strip_prefix("1.#").unwrap_or("").trim_end_matches('0');
        names.iter().any(|name| word.eq_ignore_ascii_case(name))
    };
    let nan_with_note = text.split_at_checked(4).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case("nan(")
            && rest
                .strip_suffix(')')
                .is_some_and(|note| note.bytes().all(|b| b.is_ascii_alphanumeric()))
    });
    if is(&["inf", "infinity", "∞"]) || visual_c(&["inf"]) {
        Some(Value::special(Kind::Infinite, false))
    } else if is(&["nan"]) || nan_with_note || visual_c(&["ind", "qnan", "snan"]) {
        Some(Value::NAN)
    } else {
        is(&["true", "false"]).then(|| Value::integer(is(&["true"]).into()))
    }
}

/// A number that may end in `f`, `f32` or `f64`.
fn suffixed(text: &str) -> Option<Value> {
    let before = |suffix: &str| {
        let (body, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        // In hex, a suffix needs an exponent before it to tell it from digits.
        let marked = hex_body(body).is_none() || body.contains(['p', 'P']);
        (end.eq_ignore_ascii_case(suffix) && marked)
            .then(|| plain(body.strip_suffix('_').unwrap_or(body)))?
    };
    let single = before("f").or_else(|| before("f32")).map(|x| x.to_f32().into());
    single.or_else(|| before("f64").map(|x| x.to_f64().into())).or_else(|| plain(text))
}

/// `-0x1.8p+3` with up to 16 digits and a short exponent, as `%a` writes it.
#[inline]
pub(crate) fn short_hexfloat(text: &[u8]) -> Option<Dyadic> {
    let negative = text.starts_with(b"-");
    let text = text[usize::from(negative)..].strip_prefix(b"0x")?;
    let (mut digits, mut count, mut point) = (0u64, 0, None);
    for (at, &byte) in text.iter().enumerate() {
        match hex_digit(byte) {
            digit @ ..16 if count < 16 => {
                (digits, count) = (digits << 4 | u64::from(digit), count + 1)
            }
            _ if byte == b'.' && point.is_none() => point = Some(count),
            _ if byte == b'p' && count > 0 => {
                let &[sign @ (b'+' | b'-'), ref power @ ..] = &text[at + 1..] else { break };
                let is_short =
                    (1..=4).contains(&power.len()) && power.iter().all(u8::is_ascii_digit);
                let power = is_short.then(|| {
                    power.iter().fold(0, |power, digit| power * 10 + i32::from(digit - b'0'))
                })?;
                let places = count - point.unwrap_or(count);
                return Some(Dyadic::new(
                    negative,
                    digits.into(),
                    if sign == b'-' { -power } else { power } - 4 * places,
                ));
            }
            _ => break,
        }
    }
    None
}

fn power(text: &str) -> Option<Value> {
    let (base, power) = text.split_once('^').or_else(|| text.split_once("**"))?;
    match base {
        "2" => Some(binary(UBig::ONE, exponent(power)?)),
        "10" => Some(Ratio::decimal(false, UBig::ONE, exponent(power)?).into()),
        _ => None,
    }
}

fn fraction(text: &str) -> Option<Value> {
    let (above, below) = text.split_once('/')?;
    let (above, below) = (plain(above)?.near_ratio()?, plain(below)?.near_ratio()?);
    (!below.is_zero()).then(|| (&above / &below).into())
}

/// A decimal or hex number with no sign and no suffix.
fn plain(text: &str) -> Option<Value> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    if let Some(number) = Decimal::parse(text.as_bytes(), text.len(), b'.') {
        return Some(number.into());
    }
    let (radix, text, marks) = hex_body(text).map_or((10, text, *b"eE"), |body| (16, body, *b"pP"));
    let text = without_underscores(text, radix)?;
    let (mantissa, power) = match memchr::memchr2(marks[0], marks[1], text.as_bytes()) {
        Some(at) => (&text[..at], exponent(&text[at + 1..])?),
        None => (&*text, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = digits(whole, fraction, radix)?;
    let places = fraction.len() as i64;
    Some(match radix {
        10 => Ratio::decimal(false, digits, power - places).into(),
        _ => binary(digits, power - 4 * places),
    })
}

fn digits(whole: &str, fraction: &str, radix: u32) -> Option<UBig> {
    let mut values = whole.bytes().chain(fraction.bytes()).map(|b| char::from(b).to_digit(radix));
    match whole.len() + fraction.len() {
        0 => None,
        1..=32 => values
            .try_fold(0u128, |sum, digit| Some(sum * u128::from(radix) + u128::from(digit?)))
            .map(UBig::from),
        _ if values.all(|digit| digit.is_some()) => {
            UBig::from_str_radix(&[whole, fraction].concat(), radix).ok()
        }
        _ => None,
    }
}

fn binary(digits: UBig, exponent: i64) -> Value {
    match u128::try_from(&digits) {
        Ok(digits) if exponent.abs() < MAX_LOG2 / 2 => {
            Dyadic::new(false, digits, exponent as i32).into()
        }
        _ => Ratio::new(false, digits, UBig::ONE, exponent).into(),
    }
}

/// An underscore may stand only between two digits.
fn without_underscores(text: &str, radix: u32) -> Option<Cow<'_, str>> {
    if !text.contains('_') {
        return Some(text.into());
    }
    let is_digit = |c: char| c.is_digit(radix);
    let between_digits =
        |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    text.match_indices('_').all(between_digits).then(|| text.replace('_', "").into())
}

/// An exponent of any length. Past 2^40, all are alike.
fn exponent(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let size =
        || digits.bytes().fold(0, |size: i64, b| (size * 10 + i64::from(b - b'0')).min(1 << 40));
    is_digits(digits).then(|| if negative { -size() } else { size() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form() {
        for (text, exact) in [
            (".5", "0.5"),
            ("1.", "1"),
            ("+1E-3", "0.001"),
            ("1_000", "1000"),
            ("0x1.8p3", "12"),
            ("0X.8", "0.5"),
            ("0x1.f", "1.9375"),
            ("0x1.000001p0f", "1"),
            ("2**-2", "0.25"),
            ("-10^3", "-1000"),
            ("2/6", "1/3"),
            ("\u{2212}1e\u{2212}2", "-0.01"),
            ("16842753f", "16842752"),
            ("16842753_f32", "16842752"),
            ("9007199254740993f64", "9007199254740992"),
            ("1e39F", "inf"),
            ("-1.#INF00", "-inf"),
            ("-NaN(ind)", "nan"),
            ("TRUE", "1"),
            ("-0e999999999999999999999", "-0"),
        ] {
            assert_eq!(parse_literal(text).map(|x| x.to_string()).as_deref(), Ok(exact), "{text}");
        }
    }

    #[test]
    fn refuses_near_misses() {
        for text in [
            "", "-", "--1", "+-1", "1_", "_1", "1_.5", "1__0", "0x", "0xp1", "1/0", "1/2/3",
            "1/-2", "2^", "3^2", "1e", "f", "1ff", "1 2", "1-2", "0x+1",
        ] {
            assert!(parse_literal(text).is_err(), "{text}");
        }
    }

    #[test]
    fn commas_that_may_be_inside_a_number() {
        for word in ["1,5", "-1,5e-3", "1,000,000", "1,234.5", "1.234,5", "12345,678"] {
            assert!(is_grouped_number(word), "{word}");
        }
        for word in ["1,2,3", "1.5,2.5", "1.5,2", "1,-5", "1,2.5", "0,100,200", "0x1,0x2", "1,"] {
            assert!(!is_grouped_number(word), "{word}");
        }
        assert_eq!(parse_with_decimal_comma("-1.234,5").unwrap().to_string(), "-1234.5");
        assert!(parse_with_decimal_comma("1.234").is_err());
        assert!(parse_with_decimal_comma("1.2,5").is_err());
    }
}
