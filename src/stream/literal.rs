//! A token as a number, and what to tell someone whose token is not one.

use super::{Batch, Token, noise};
use crate::number::{Decimal, Value, is_grouped_number, parse_literal, parse_with_decimal_comma};
use crate::text::quote;

pub(super) const COMMA_DOUBT: &str = "could be one number or several; pass --decimal-comma if the \
                                      comma is a decimal mark, or --delimiter , if it separates \
                                      values, or remove thousands separators";

pub(super) const MISSING_VALUE: &str = "is a spreadsheet's error or a mark for a missing value; \
                                        write a number or nan, or pass --keep-going";
pub(super) const ACCOUNTING: &str =
    "may be a negative number as accountants write it; write it plainly, with any minus sign first";

/// How numbers are written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notation {
    pub decimal_comma: bool,
}

/// Whether `text` looks like a column's name.
pub(crate) fn is_word(text: &[u8]) -> bool {
    String::from_utf8_lossy(text).starts_with(char::is_alphabetic)
}

impl Notation {
    #[inline(always)]
    pub(super) fn point(self) -> u8 {
        if self.decimal_comma { b',' } else { b'.' }
    }

    /// The token's value, if it is a plain decimal number.
    #[inline(always)]
    pub fn quick(self, batch: &Batch, token: Token) -> Option<Value> {
        let (text, len) =
            (batch.text.get(token.start as usize..)?, (token.end - token.start) as usize);
        Decimal::parse(text, len, self.point()).map(Value::from)
    }

    /// The value of any literal, or why `text` is none.
    pub fn parse(self, text: &str) -> Result<Value, String> {
        let parsed =
            if self.decimal_comma { parse_with_decimal_comma(text) } else { parse_literal(text) };
        parsed.map_err(|error| match self.diagnose(text) {
            Some(why) => format!("{} {why}", quote(text)),
            None => format!("{error}; write it like 1.5, -2e-3, 0x1.8p3, 2^-11, 1/3, inf or nan"),
        })
    }

    /// What is wrong with `text`, if it is a known way not to write a number.
    pub fn diagnose(self, text: &str) -> Option<&'static str> {
        let is_size = |text: Option<&str>| {
            text.is_some_and(|text| {
                text.starts_with(|c: char| c.is_ascii_digit()) && parse_literal(text).is_ok()
            })
        };
        if ["n/a", "na", "null", "none", "-"].iter().any(|word| text.eq_ignore_ascii_case(word))
            || noise::spreadsheet_error(text.as_bytes()).is_some()
        {
            Some(MISSING_VALUE)
        } else if is_size(text.strip_suffix('-'))
            || is_size(text.strip_prefix('(').and_then(|text| text.strip_suffix(')')))
        {
            Some(ACCOUNTING)
        } else if text.chars().any(|c| c.is_numeric() && !c.is_ascii()) {
            Some("has digits that are not ASCII; write it with 0 to 9")
        } else if text.contains("...") || text.contains('…') {
            Some(
                "stands for values that were left out; print them all, as with np.savetxt or \
                 threshold=sys.maxsize",
            )
        } else if text.contains(['\0', '\u{fffd}']) {
            Some(
                "is not text in UTF-8, or in UTF-16 with a byte-order mark; for binary data, use \
                 `numbits decode --raw`",
            )
        } else if self.decimal_comma {
            parse_literal(text).is_ok().then_some(
                "has a dot, which --decimal-comma leaves in doubt; write it with a comma alone",
            )
        } else {
            is_grouped_number(text).then_some(
                "has a comma; pass --decimal-comma if it is a decimal mark, or remove thousands \
                 separators",
            )
        }
    }
}
