//! From bytes to batches: decoding, line ends, and what must wait for the next read.

use std::io::{self, Read};

use super::lexer::Lexer;
use super::{Batch, Column, Grouping};
use crate::text::{count, quote};

/// The longest token, expression or CSV row.
pub(crate) const MAX_TOKEN: usize = 1 << 20;
/// Scanners look this far past the end of the text.
pub(super) const PADDING: usize = 64;
/// A line with more tokens than this is no row of operands, and need not stay whole.
const LONGEST_ROW: usize = 16;

/// A fault that ends the input.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StreamError {
    #[error("cannot read the input: {0}")]
    Io(#[from] io::Error),
    #[error("line {line}: {text} is longer than the limit of 1 MiB")]
    TooLong { line: u64, text: String },
    #[error("{} left over after the last whole {size}-byte value; check the format and the file's length", count(*.left as u64, "byte"))]
    LeftOver { left: usize, size: usize },
    #[error("{0}")]
    Column(String),
}

/// How the input is split into tokens.
#[derive(Clone, Debug)]
pub(crate) enum Syntax {
    /// Values with any separators, comments and wrappers between them.
    Values(Lexer),
    Column(Column),
    /// A token is a line, with the number of the next one.
    Lines(u64),
    /// A token is this many bytes, with the number of the next one.
    Raw(usize, u64),
}

impl Syntax {
    pub fn values(delimiter: Option<u8>, decimal_comma: bool) -> Syntax {
        Syntax::Values(Lexer::new(delimiter, decimal_comma))
    }

    pub fn lines() -> Syntax {
        Syntax::Lines(1)
    }

    pub fn raw(size: usize) -> Syntax {
        Syntax::Raw(size, 1)
    }

    fn line(&self) -> u64 {
        match self {
            Syntax::Values(lexer) => lexer.line,
            Syntax::Column(column) => column.line,
            Syntax::Lines(line) | Syntax::Raw(_, line) => *line,
        }
    }

    /// Adds the tokens of `text[from..end]` to `batch`, and returns where the unfinished rest
    /// starts.
    fn split(
        &mut self,
        text: &[u8],
        from: usize,
        end: usize,
        batch: &mut Batch,
    ) -> Result<usize, StreamError> {
        match self {
            Syntax::Values(lexer) => Ok(lexer.split(text, from, end, batch)),
            Syntax::Column(column) => column.split(text, from, end, batch),
            Syntax::Lines(line) => {
                let mut start = from;
                for end in memchr::memchr_iter(b'\n', &text[from..end]).map(|at| from + at) {
                    let content = text[start..end].trim_ascii();
                    let is_blank =
                        || str::from_utf8(content).is_ok_and(|content| content.trim().is_empty());
                    if !(content.starts_with(b"#")
                        || content.starts_with(b"//")
                        || (content.first().is_none_or(|b| !b.is_ascii_graphic()) && is_blank()))
                    {
                        let start = end - text[start..end].trim_ascii_start().len();
                        batch.push(start..start + content.len(), *line);
                    }
                    (start, *line) = (end + 1, *line + 1);
                }
                Ok(start)
            }
            Syntax::Raw(size, number) => {
                let words = (end - from) / *size;
                let token = |i: usize| {
                    let start = (from + i * *size) as u32;
                    super::Token { start, end: start + *size as u32, line: *number + i as u64 }
                };
                batch.tokens.extend((0..words).map(token));
                *number += words as u64;
                Ok(from + words * *size)
            }
        }
    }
}

pub(crate) struct Reader<R> {
    input: R,
    syntax: Syntax,
    grouping: Grouping,
    decoder: encoding_rs::Decoder,
    bytes: Vec<u8>,
    /// Text that has not been split yet.
    pending: Vec<u8>,
    /// The tokens of a group that is not complete yet.
    held: Batch,
    after_carriage_return: bool,
    next_index: u64,
    done: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R, syntax: Syntax, grouping: Grouping) -> Reader<R> {
        Reader {
            input,
            syntax,
            grouping,
            decoder: encoding_rs::UTF_8.new_decoder(),
            bytes: Vec::new(),
            pending: Vec::new(),
            held: Batch::default(),
            after_carriage_return: false,
            next_index: 0,
            done: false,
        }
    }

    /// Fills `batch` from one read of at most `size` bytes, which may complete no token. False
    /// after the end.
    pub fn next(&mut self, batch: &mut Batch, size: usize) -> bool {
        if self.done {
            return false;
        }
        let from = batch.start_with(std::mem::take(&mut self.held));
        batch.error = self.read_and_split(batch, from, size).err();
        let at_end = self.done && batch.error.is_none();
        self.done |= batch.error.is_some();
        let unfinished = match self.grouping {
            _ if at_end => 0,
            Grouping::Count(count) => batch.tokens.len() % count,
            Grouping::Line => {
                let on_line = batch
                    .tokens
                    .iter()
                    .rev()
                    .take_while(|token| token.line == self.syntax.line())
                    .count();
                if on_line > LONGEST_ROW { 0 } else { on_line }
            }
        };
        self.held = batch.split_off(unfinished);
        batch.first_index = self.next_index;
        self.next_index += batch.tokens.len() as u64;
        true
    }

    fn read_and_split(
        &mut self,
        batch: &mut Batch,
        from: usize,
        size: usize,
    ) -> Result<(), StreamError> {
        let start = batch.put(from, &self.pending);
        let end = self.read(batch, start, size)?;
        batch.room(end, PADDING).fill(0);
        let text = std::mem::take(&mut batch.text);
        let split = self.syntax.split(&text, from, end, batch);
        batch.text = text;
        let rest = &batch.text[split?..end];
        self.pending.clear();
        self.pending.extend_from_slice(rest);

        let too_long = |line, text: &[u8]| StreamError::TooLong { line, text: quote(&text[..256]) };
        let is_too_long = |token: &super::Token| (token.end - token.start) as usize > MAX_TOKEN;
        if let Some(at) =
            (end - from > MAX_TOKEN).then(|| batch.tokens.iter().position(is_too_long)).flatten()
        {
            let token = batch.tokens[at];
            batch.tokens.truncate(at);
            return Err(too_long(token.line, &batch.text[token.start as usize..]));
        }
        match &self.syntax {
            _ if rest.len() > MAX_TOKEN + 1 => Err(too_long(self.syntax.line(), rest)),
            &Syntax::Raw(size, _) if self.done && !rest.is_empty() => {
                Err(StreamError::LeftOver { left: rest.len(), size })
            }
            Syntax::Column(column) if self.done => column.finish(rest),
            _ => Ok(()),
        }
    }

    /// Reads once into the batch at `start`, and returns where the new text ends.
    fn read(&mut self, batch: &mut Batch, start: usize, size: usize) -> io::Result<usize> {
        if self.bytes.len() < size {
            self.bytes.resize(size, 0);
        }
        let len = loop {
            match self.input.read(&mut self.bytes[..size]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.done = len == 0;
        if let Syntax::Raw(..) = self.syntax {
            return Ok(batch.put(start, &self.bytes[..len]));
        }
        let room =
            batch.room(start, self.decoder.max_utf8_buffer_length(len).expect("a small length"));
        let (_, _, written, _) = self.decoder.decode_to_utf8(&self.bytes[..len], room, self.done);
        self.unify_line_ends(&mut room[..written]);
        Ok(if self.done { batch.put(start + written, b"\n") } else { start + written })
    }

    /// Turns CR into LF, and CRLF into a space and LF.
    fn unify_line_ends(&mut self, text: &mut [u8]) {
        let Some(&last) = text.last() else { return };
        if std::mem::replace(&mut self.after_carriage_return, last == b'\r') && text[0] == b'\n' {
            text[0] = b' ';
        }
        if memchr::memchr(b'\r', text).is_some() {
            for at in 1..text.len() {
                let replacement = if text[at] == b'\n' { b' ' } else { b'\n' };
                text[at - 1] = if text[at - 1] == b'\r' { replacement } else { text[at - 1] };
            }
            text[text.len() - 1] = if last == b'\r' { b'\n' } else { last };
        }
    }
}
