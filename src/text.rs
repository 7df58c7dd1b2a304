//! Small helpers for users' text: showing it safely in messages, and reading its digits.

use std::borrow::Cow;

const LONGEST_QUOTE: usize = 60;

/// Whether a terminal would act on this character instead of showing it.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with control characters written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(is_invisible) {
        return text.into();
    }
    let escape =
        |c: char| if is_invisible(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(escape).collect::<String>().into()
}

/// `text` in quotes: printable, and cut if long.
pub fn quote(text: impl AsRef<[u8]>) -> String {
    let text = String::from_utf8_lossy(text.as_ref());
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("'{}…'", printable(&text[..end])),
        None => format!("'{}'", printable(&text)),
    }
}

/// ` (did you mean X?)` for the known name nearest to `name`, or nothing if none is near.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let name: String = name.chars().take(LONGEST_QUOTE).collect::<String>().to_lowercase();
    let distance = |known: &S| {
        let known: String = known.as_ref().chars().take(LONGEST_QUOTE).collect();
        strsim::damerau_levenshtein(&name, &known.to_lowercase())
    };
    match known.into_iter().min_by_key(distance) {
        Some(best) if distance(&best) <= name.len().div_ceil(2) => {
            format!(" (did you mean {}?)", printable(best.as_ref()))
        }
        _ => String::new(),
    }
}

/// `a, b and c`.
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// `1 value`, `2 values`.
pub fn count(n: u64, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// The byte's value as a hex digit, or 0xff if it is none.
#[inline(always)]
pub fn hex_digit(byte: u8) -> u8 {
    static DIGITS: [u8; 256] = {
        let mut table = [0xff; 256];
        let mut byte = 0;
        while byte < table.len() {
            if let Some(digit) = (byte as u8 as char).to_digit(16) {
                table[byte] = digit as u8;
            }
            byte += 1;
        }
        table
    };
    DIGITS[usize::from(byte)]
}
