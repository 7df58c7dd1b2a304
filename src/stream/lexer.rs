//! Finding the values in a list, however it was printed.
//!
//! Lines of plain words go through [`plain_words`]. Any other line is read here, a byte at a time.

use super::literal::{ACCOUNTING, COMMA_DOUBT, MISSING_VALUE};
use super::scan::plain_words;
use super::{Batch, noise};
use crate::number::is_grouped_number;
use crate::text::quote;

/// A line is split before its end has arrived only once it is this long.
const LONG_LINE: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Values,
    LineComment,
    BlockComment,
    /// In the value of `name=value`, this many parentheses deep.
    Keyword(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Lexer {
    delimiter: Option<u8>,
    decimal_comma: bool,
    pub(super) line: u64,
    state: State,
    /// How many brackets are open.
    depth: u64,
    /// The depth just inside the outermost open wrapper.
    wrapper_depth: Option<u64>,
    /// The byte before the text that is being split.
    previous: u8,
    seen_value: bool,
}

/// The bytes that may end a word.
static MAY_END_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] =
            !(byte as u8).is_ascii_alphanumeric() && !matches!(byte as u8, b'.' | b'+' | b'-');
        byte += 1;
    }
    table
};

/// The length of the white space that `text` starts with, other than a newline.
fn space_len(text: &[u8]) -> Option<usize> {
    let first = match text[0] {
        byte @ 0..0x80 => char::from(byte),
        _ => text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()?,
    };
    ((first.is_whitespace() && first != '\n') || first == '\u{feff}').then(|| first.len_utf8())
}

fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |len| at + len)
}

impl Lexer {
    pub fn new(delimiter: Option<u8>, decimal_comma: bool) -> Lexer {
        Lexer {
            delimiter,
            decimal_comma,
            line: 1,
            state: State::Values,
            depth: 0,
            wrapper_depth: None,
            previous: b'\n',
            seen_value: false,
        }
    }

    /// Adds the tokens of `padded[from..end]` to `batch`, and returns where the unfinished rest
    /// starts.
    pub fn split(&mut self, padded: &[u8], from: usize, end: usize, batch: &mut Batch) -> usize {
        let end = from + self.finished_len(&padded[from..end]);
        let text = &padded[..end];
        let mut at = from;
        while at < end {
            if self.state == State::Values && self.seen_value {
                let (stop, line) = plain_words(
                    padded,
                    at,
                    end,
                    self.plain_separator(),
                    self.line,
                    &mut batch.tokens,
                );
                self.line = line;
                if stop == end {
                    break;
                }
                // What stopped it may change the meaning of the whole line.
                at += memchr::memrchr(b'\n', &text[at..stop]).map_or(0, |newline| newline + 1);
                while batch
                    .tokens
                    .pop_if(|token| token.start as usize >= at && token.start != token.end)
                    .is_some()
                {}
            }
            self.previous = if at > from { text[at - 1] } else { self.previous };
            let before = batch.tokens.len();
            at = self.read_line(text, at, batch);
            self.seen_value |= batch.tokens.len() > before;
        }
        self.previous = if end > from { text[end - 1] } else { self.previous };
        end
    }

    /// How much of `text` can be split without seeing more.
    fn finished_len(&self, text: &[u8]) -> usize {
        let whole_lines = memchr::memrchr(b'\n', text).map_or(0, |at| at + 1);
        let rest = &text[whole_lines..];
        if whole_lines > 0 || rest.len() < LONG_LINE {
            return whole_lines;
        }
        let after_last = |ends_word: &dyn Fn(u8) -> bool| {
            rest.iter().rposition(|&byte| ends_word(byte)).map(|at| at + 1)
        };
        let in_comment = matches!(self.state, State::LineComment | State::BlockComment)
            || rest.starts_with(b"#")
            || rest.starts_with(b"//");
        let space = str::from_utf8(rest)
            .ok()
            .and_then(|rest| rest.rmatch_indices(|c: char| c.is_whitespace() || c == ';').next());
        space
            .map(|(at, space)| at + space.len())
            .or_else(|| {
                after_last(&|byte| {
                    b"[]{})".contains(&byte)
                        || Some(byte) == self.delimiter
                        || (byte == b',' && !self.decimal_comma)
                })
            })
            .or_else(|| after_last(&|byte| in_comment && byte != b'*'))
            .unwrap_or(0)
    }

    /// A byte besides white space that separates values here without any doubt.
    fn plain_separator(&self) -> u8 {
        self.delimiter.unwrap_or(if self.depth > 0 && !self.decimal_comma { b',' } else { b';' })
    }

    /// Reads to the end of the line, and returns where the next one starts.
    fn read_line(&mut self, text: &[u8], mut at: usize, batch: &mut Batch) -> usize {
        if self.previous == b'\n' && self.state == State::Values && self.depth == 0 {
            at = self.skip_line_start(text, at, batch);
        }
        while let Some(&byte) = text.get(at) {
            if byte == b'\n' {
                self.line += 1;
                if matches!(self.state, State::LineComment | State::Keyword(0)) {
                    self.state = State::Values;
                }
                return at + 1;
            }
            at = match self.state {
                State::Values => self.read_item(text, at, batch),
                State::LineComment => line_end(text, at),
                State::BlockComment if text[at..].starts_with(b"*/") => {
                    self.enter(State::Values, at + 2)
                }
                State::BlockComment => at + 1,
                State::Keyword(depth) => match byte {
                    b',' | b')' if depth == 0 => self.enter(State::Values, at),
                    b'(' => self.enter(State::Keyword(depth.saturating_add(1)), at + 1),
                    b')' => self.enter(State::Keyword(depth - 1), at + 1),
                    b'[' => {
                        self.state = State::Values;
                        self.refuse(
                            &text[at..line_end(text, at)],
                            "is an array inside name=value; print the dense values alone",
                            batch,
                        );
                        line_end(text, at)
                    }
                    _ => at + 1,
                },
            };
            self.previous = text[at.max(1) - 1];
        }
        at
    }

    fn enter(&mut self, state: State, at: usize) -> usize {
        self.state = state;
        at
    }

    #[cold]
    fn refuse(&self, text: &[u8], why: &str, batch: &mut Batch) {
        batch.push_fault(self.line, format!("{} {why}", quote(text.trim_ascii())));
    }

    fn skip_line_start(&mut self, text: &[u8], at: usize, batch: &mut Batch) -> usize {
        let end = line_end(text, at);
        let line = text[at..end].trim_ascii_start();
        if noise::is_chatter(line) {
            return end;
        }
        if noise::is_listing(line, !self.seen_value) {
            let cure = "is a line of an xxd or hexdump listing; read the bytes themselves, as \
                        with `xxd -r | numbits decode --raw`";
            self.refuse(line, cure, batch);
            return end;
        }
        noise::debugger_address(line)
            .or_else(|| noise::declaration(line))
            .map_or(at, |len| end - line.len() + len)
    }

    #[inline]
    fn read_item(&mut self, text: &[u8], at: usize, batch: &mut Batch) -> usize {
        let rest = &text[at..];
        match rest[0] {
            byte if Some(byte) == self.delimiter => at + 1,
            b' ' | b'\t' | b';' => at + 1,
            b',' if !self.is_decimal_comma(rest) => at + 1,
            b'(' | b'[' | b'{' => self.open(text, at, batch),
            b')' | b']' | b'}' => {
                self.depth = self.depth.saturating_sub(1);
                self.wrapper_depth.take_if(|depth| *depth > self.depth);
                at + 1
            }
            b'#' => match noise::spreadsheet_error(rest) {
                Some(len) => {
                    self.refuse(&rest[..len], MISSING_VALUE, batch);
                    at + len
                }
                None => self.enter(State::LineComment, at),
            },
            b'/' if rest.starts_with(b"//") => self.enter(State::LineComment, at),
            b'/' if rest.starts_with(b"/*") => self.enter(State::BlockComment, at + 2),
            b'"' | b'\'' => self.read_quoted(text, at, batch),
            b'<' if rest.starts_with(b"<repeats") => {
                let end = text[at..line_end(text, at)]
                    .iter()
                    .position(|&byte| byte == b'>')
                    .map_or(at + 8, |len| at + len + 1);
                self.refuse(
                    &text[at..end],
                    "stands for values that were left out; in gdb, `set print repeats unlimited`",
                    batch,
                );
                end
            }
            byte if !byte.is_ascii_graphic()
                && let Some(len) = space_len(rest) =>
            {
                at + len
            }
            _ => self.read_word(text, at, batch),
        }
    }

    fn is_decimal_comma(&self, rest: &[u8]) -> bool {
        self.decimal_comma && rest.get(1).is_some_and(u8::is_ascii_digit)
    }

    fn open(&mut self, text: &[u8], at: usize, batch: &mut Batch) -> usize {
        if text[at] == b'(' && self.depth == 0 {
            let close = at
                + 1
                + text[at + 1..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_digit() || **byte == b'.')
                    .count();
            if close > at + 1 && text.get(close) == Some(&b')') {
                self.refuse(&text[at..=close], ACCOUNTING, batch);
                return close + 1;
            }
        }
        self.depth += 1;
        at + 1
    }

    fn read_quoted(&mut self, text: &[u8], at: usize, batch: &mut Batch) -> usize {
        let Some(close) = memchr::memchr2(text[at], b'\n', &text[at + 1..])
            .map(|len| at + 1 + len)
            .filter(|&end| text[end] != b'\n')
        else {
            let end = line_end(text, at);
            self.refuse(&text[at..end], "has a quote that is not closed", batch);
            return end;
        };
        match text[at + 1..close].trim_ascii().len() {
            0 => {
                self.refuse(&text[at..=close], "is an empty value; fill it in, or write nan", batch)
            }
            len => {
                let start = close - text[at + 1..close].trim_ascii_start().len();
                batch.push(start..start + len, self.line);
            }
        }
        close + 1
    }

    /// Where the word that starts at `start` ends. A comma ends it unless `through_commas`.
    #[inline]
    fn word_end(&self, text: &[u8], start: usize, through_commas: bool) -> usize {
        let mut at = start + 1;
        loop {
            at += text[at..]
                .iter()
                .position(|&byte| MAY_END_WORD[usize::from(byte)])
                .unwrap_or(text.len() - at);
            let rest = &text[at..];
            let ends = match rest.first() {
                None
                | Some(
                    b' ' | b'\n' | b';' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'"' | b'=',
                ) => true,
                Some(&byte) if Some(byte) == self.delimiter => true,
                Some(b',') => !through_commas && !self.is_decimal_comma(rest),
                Some(b'#') => !text[start..at].ends_with(b"1."),
                Some(b'/') => rest.starts_with(b"//") || rest.starts_with(b"/*"),
                Some(_) => space_len(rest).is_some(),
            };
            if ends {
                return at;
            }
            at += 1;
        }
    }

    #[inline]
    fn read_word(&mut self, text: &[u8], start: usize, batch: &mut Batch) -> usize {
        let mut end = self.word_end(text, start, false);
        let word = &text[start..end];
        match text.get(end) {
            Some(b',')
                if self.depth == 0
                    && self.previous != b','
                    && self.delimiter != Some(b',')
                    && !self.decimal_comma =>
            {
                let whole = &text[start..self.word_end(text, start, true)];
                if whole.len() > word.len() + 1
                    && str::from_utf8(whole).is_ok_and(is_grouped_number)
                {
                    self.refuse(whole, COMMA_DOUBT, batch);
                    return start + whole.len();
                }
            }
            Some(b'(') if word.len() <= 4 && word.to_ascii_lowercase().ends_with(b"nan") => {
                end += text[end..]
                    .iter()
                    .take(32)
                    .position(|&byte| byte == b')' || byte == b'\n')
                    .filter(|&len| text[end + len] == b')')
                    .map_or(0, |len| len + 1);
            }
            Some(b'(') if noise::is_wrapper(word) => {
                self.depth += 1;
                self.wrapper_depth.get_or_insert(self.depth);
                return end + 1;
            }
            Some(b'=')
                if word[0].is_ascii_alphabetic()
                    && (self.wrapper_depth.is_some() || noise::is_array_keyword(word)) =>
            {
                return self.enter(State::Keyword(0), end + 1);
            }
            Some(b'=') => {
                end = self.word_end(text, end, false);
                self.refuse(
                    &text[start..end],
                    "is name=value outside any array; keep the value alone, or remove it",
                    batch,
                );
                return end;
            }
            _ => {}
        }
        batch.push(start..end, self.line);
        end
    }
}
