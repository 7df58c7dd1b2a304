//! A token as a value or as a code, for the commands that read them.

use super::job::{Fault, Group};
use crate::arith::{ArithError, evaluate_formula, is_constant};
use crate::convert::Blur;
use crate::format::{Format, Pattern, Radix, names};
use crate::number::{Value, is_hex_integer};
use crate::stream::{Notation, Token, is_word};
use crate::text::{printable, quote, suggest};

/// How much of a long expression is shown on each side of its fault.
const CONTEXT: usize = 36;

/// Reads values.
#[derive(Clone, Copy, Debug)]
pub struct Literals {
    pub notation: Notation,
    /// What to do about a bit pattern that stands in a value's place.
    pub bits_cure: &'static str,
}

impl Literals {
    /// The token's value. Hex integers and constants such as `max` depend on the `format`.
    #[inline(always)]
    pub fn value(&self, group: &Group, token: Token, format: &Format) -> Result<Value, Fault> {
        match self.notation.quick(group.batch, token) {
            Some(value) => Ok(value),
            None => self.unusual_value(group, token, format),
        }
    }

    /// Fills `values` with every `stride`th of `tokens`. Returns how many come before the first bad
    /// one, and how near they are.
    pub fn approximate(
        &self,
        many: &Group,
        tokens: &[Token],
        stride: usize,
        format: &Format,
        values: &mut [f64],
    ) -> (usize, Blur) {
        self.notation.approximate(many.batch, tokens, stride, values, |token| {
            self.value(many, token, format).ok()
        })
    }

    /// The value of a token that [`Literals::approximate`] has read.
    pub fn checked_value(&self, many: &Group, token: Token, format: &Format) -> Value {
        self.value(many, token, format).ok().expect("the token was read before")
    }

    #[inline(never)]
    fn unusual_value(&self, group: &Group, token: Token, format: &Format) -> Result<Value, Fault> {
        let text = str::from_utf8(group.text(token)?).expect("the input was decoded to UTF-8");
        if format.float().is_some() && is_hex_integer(text) {
            return Err(Fault::new(
                token,
                format_args!(
                    "{} looks like a bit pattern; {}, or add p0 to make it a number",
                    quote(text),
                    self.bits_cure
                ),
            ));
        }
        self.notation.parse(text).or_else(|why| {
            let is_name = is_word(text.as_bytes())
                && text.chars().all(|c| c.is_alphanumeric() || c == '_')
                && !is_constant(text);
            match group.from_arguments {
                true if is_name => Err(format!(
                    "{} is neither a number nor a format{}",
                    quote(text),
                    suggest(text, names::all())
                )),
                true if text.contains(',') && !text.contains('(') => Err(why),
                true => evaluate_formula(text, format).map_err(|error| point_at(text, &error)),
                false => Err(with_header_hint(group, token, why)),
            }
            .map_err(|why| Fault::new(token, why))
        })
    }
}

fn with_header_hint(group: &Group, token: Token, why: impl ToString) -> String {
    let text = group.batch.text_of(token).unwrap_or_default();
    let is_first = group.index == 0 && group.tokens[0].start == token.start;
    let may_be_header = is_first && !group.from_arguments && !group.batch.is_below_header;
    match may_be_header
        && is_word(text)
        && Notation::default().diagnose(&String::from_utf8_lossy(text)).is_none()
    {
        true => format!(
            "{} is not a value; if it is a header, pick a column by its name, as in --column {}",
            quote(text),
            quote(text)
        ),
        false => why.to_string(),
    }
}

/// The code that `text`, all or part of the token, is in `format`.
#[inline(always)]
pub fn code(
    group: &Group,
    token: Token,
    text: &[u8],
    radix: Option<Radix>,
    format: &Format,
) -> Result<u128, Fault> {
    Pattern::read(text, radix, format).map_err(|error| bad_pattern(group, token, error))
}

#[cold]
pub fn bad_pattern(group: &Group, token: Token, error: impl ToString) -> Fault {
    let text = String::from_utf8_lossy(group.batch.text_of(token).unwrap_or_default());
    match text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        true => Fault::new(token, error),
        false if text.contains("...") => {
            Fault::new(token, Notation::default().parse(&text).err().unwrap_or_default())
        }
        false => Fault::new(token, with_header_hint(group, token, error)),
    }
}

/// The message, then the expression with a mark under the fault.
pub fn point_at(text: &str, error: &ArithError) -> String {
    let Some(span) = error.span.clone() else {
        return format!("{}: {error}", quote(text));
    };
    let before: Vec<char> = text[..span.start].chars().rev().take(CONTEXT + 1).collect();
    let before: String = (before.len() > CONTEXT)
        .then_some('…')
        .into_iter()
        .chain(before.into_iter().take(CONTEXT).rev())
        .collect();
    let after: String = text[span.start..]
        .chars()
        .enumerate()
        .take(CONTEXT + 1)
        .map(|(i, c)| if i == CONTEXT { '…' } else { c })
        .collect();
    let (before, marked) = (printable(&before), text[span].chars().take(CONTEXT).count().max(1));
    format!(
        "{error}\n  {before}{}\n  {}{}",
        printable(&after),
        " ".repeat(before.chars().count()),
        "^".repeat(marked)
    )
}
