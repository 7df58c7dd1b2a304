//! A piece of the input, split into tokens.

use std::ops::Range;

use super::StreamError;

/// A value's text. An empty span marks a fault, and is its index in the batch's list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Token {
    pub start: u32,
    pub end: u32,
    /// Counted from 1. For arguments and raw words, their number.
    pub line: u64,
}

/// Which tokens must stay together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grouping {
    /// This many at a time.
    Count(usize),
    /// Those of one line.
    Line,
}

#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// The tokens' text. Whatever follows a token is not a digit.
    pub text: Vec<u8>,
    pub tokens: Vec<Token>,
    faults: Vec<String>,
    /// How many tokens came before these.
    pub first_index: u64,
    /// Whether a header has been found and passed.
    pub is_below_header: bool,
    /// What stopped the input after these tokens.
    pub error: Option<StreamError>,
}

impl Batch {
    /// A batch whose tokens are `words`, each on the line that `line` gives for its index.
    pub fn of_words<'a>(
        words: impl IntoIterator<Item = &'a str>,
        line: impl Fn(usize) -> u64,
    ) -> Batch {
        let mut batch = Batch::default();
        for (i, word) in words.into_iter().enumerate() {
            match word.trim() {
                "" => batch.push_fault(line(i), "'' is empty".into()),
                word => batch.append(word.as_bytes(), line(i)),
            }
        }
        batch
    }

    pub(super) fn append(&mut self, text: &[u8], line: u64) {
        self.push(self.text.len()..self.text.len() + text.len(), line);
        self.text.extend_from_slice(text);
        self.text.push(b'\n');
    }

    /// `span` must not be empty.
    #[inline]
    pub(super) fn push(&mut self, span: Range<usize>, line: u64) {
        self.tokens.push(Token { start: span.start as u32, end: span.end as u32, line });
    }

    /// Takes the place of a value with the reason why it cannot be read.
    pub(super) fn push_fault(&mut self, line: u64, message: String) {
        self.push(self.faults.len()..self.faults.len(), line);
        self.faults.push(message);
    }

    /// Forgets the tokens. The text stays, as room for the next.
    pub(super) fn clear(&mut self) {
        self.tokens.clear();
        self.faults.clear();
    }

    /// Moves the last `count` tokens to a batch of their own.
    pub(super) fn split_off(&mut self, count: usize) -> Batch {
        let mut rest = Batch::default();
        for token in self.tokens.split_off(self.tokens.len() - count) {
            match self.text_of(token) {
                Ok(text) => rest.append(text, token.line),
                Err(fault) => rest.push_fault(token.line, fault.into()),
            }
        }
        rest
    }

    /// Starts with the tokens of `earlier`, and returns where their text ends.
    pub(super) fn start_with(&mut self, earlier: Batch) -> usize {
        self.clear();
        self.tokens.extend(earlier.tokens);
        self.faults.extend(earlier.faults);
        self.put(0, &earlier.text)
    }

    /// Writes `bytes` at `at`, and returns where they end.
    pub(super) fn put(&mut self, at: usize, bytes: &[u8]) -> usize {
        self.room(at, bytes.len()).copy_from_slice(bytes);
        at + bytes.len()
    }

    pub(super) fn room(&mut self, at: usize, len: usize) -> &mut [u8] {
        if self.text.len() < at + len {
            self.text.resize(at + len, 0);
        }
        &mut self.text[at..at + len]
    }

    /// The token's text, or its fault.
    #[inline]
    pub fn text_of(&self, token: Token) -> Result<&[u8], &str> {
        match token.start == token.end {
            true => Err(&self.faults[token.start as usize]),
            false => Ok(&self.text[token.start as usize..token.end as usize]),
        }
    }
}
