//! One thread's output: records go in, and the bytes of a view come out.

use super::memo::Memo;
use super::{Field, Kind, Layout, MemoKey, Page, Record, View, table};
use crate::convert::Flags;
use crate::number::Decimal;
use crate::text::{is_invisible, printable};

/// The memo's table of whole lines. Those of single fields follow it.
const LINES: usize = 0;

pub struct Sink<'a> {
    pub layout: &'a Layout,
    pub out: Vec<u8>,
    /// The flags of all results so far.
    pub raised: Flags,
    memo: Memo,
    /// Off while whole lines are remembered.
    remembers_fields: bool,
    /// What comes before each value in JSON.
    keys: Vec<String>,
}

impl<'a> Sink<'a> {
    pub fn new(layout: &'a Layout) -> Sink<'a> {
        let keys = layout.fields.iter().map(|field| format!("\"{}\":", field.name())).collect();
        Sink {
            layout,
            out: Vec::new(),
            raised: Flags::NONE,
            memo: Memo::default(),
            remembers_fields: true,
            keys,
        }
    }

    /// Whether the output should be written before more is made, to bound the memory that it takes.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.out.len() >= 1 << 21
    }

    /// A page for something that stands on its own, as a card does.
    pub fn page(&mut self) -> Page<'_> {
        self.out.push(b'\n');
        Page::new(&mut self.out, self.layout.color)
    }

    #[inline(always)]
    pub fn record(&mut self, record: &impl Record) {
        if self.layout.view != View::Plain {
            return self.labelled_record(record);
        }
        for (column, &field) in self.layout.fields.iter().enumerate() {
            let start = self.out.len();
            self.field(record, column, field);
            if field.kind() == Kind::Foreign {
                make_printable(&mut self.out, start);
            }
            self.out.push(b'\t');
        }
    }

    /// Ends the results of one value, which share a line in the plain view.
    #[inline(always)]
    pub fn end_value(&mut self) {
        if let (View::Plain, Some(last)) = (self.layout.view, self.out.last_mut()) {
            *last = b'\n';
        }
    }

    /// A value that has just this one result.
    #[inline(always)]
    pub fn line(&mut self, record: &impl Record) {
        self.record(record);
        self.end_value();
    }

    #[inline(always)]
    fn field(&mut self, record: &impl Record, column: usize, field: Field) {
        let Some(key) =
            record.memo_key().filter(|_| self.remembers_fields && field.follows_from_code())
        else {
            return record.write(field, &mut self.out);
        };
        let (table, start) = (LINES + 1 + key.format * self.keys.len() + column, self.out.len());
        if self.memo.recall(table, &[key.code as u32], &mut self.out) == 0 {
            record.write(field, &mut self.out);
            self.memo.remember(table, key, &self.out[start..]);
        }
    }

    /// `values` values, each with `results` results: `record(result, value)`.
    #[inline(always)]
    pub fn side_by_side<R: Record>(
        &mut self,
        values: usize,
        results: usize,
        record: impl Fn(usize, usize) -> R,
    ) {
        for value in 0..values {
            for result in 0..results {
                self.record(&record(result, value));
            }
            self.end_value();
        }
    }

    /// One value for each of `keys`, whose only result is `record(index)`. Records with the same
    /// key, which has `bits` bits, must have the same code.
    #[inline(always)]
    pub fn lines<R: Record>(&mut self, keys: &[u32], bits: u32, record: impl Fn(usize) -> R) {
        let is_by_code = |field: &Field| {
            field.follows_from_code()
                || matches!(field, Field::Bits | Field::Hex | Field::Code | Field::ScaleBits)
        };
        let repeats = bits <= MemoKey::MAX_BITS
            && self.layout.view != View::Card
            && self.layout.fields.iter().all(is_by_code);
        let mut at = 0;
        self.remembers_fields = !repeats;
        while at < keys.len() {
            at += if repeats { self.memo.recall(LINES, &keys[at..], &mut self.out) } else { 0 };
            if let Some(&code) = keys.get(at) {
                let start = self.out.len();
                self.line(&record(at));
                repeats.then(|| {
                    self.memo.remember(
                        LINES,
                        MemoKey { format: 0, code: code as usize, bits },
                        &self.out[start..],
                    )
                });
                at += 1;
            }
        }
    }

    #[inline(never)]
    fn labelled_record(&mut self, record: &impl Record) {
        let layout = self.layout;
        if layout.view == View::Card {
            return record.card(&mut self.page(), &layout.fields);
        }
        for (column, &field) in layout.fields.iter().enumerate() {
            if layout.view == View::Json {
                self.out.push(if column == 0 { b'{' } else { b',' });
                self.out.extend_from_slice(self.keys[column].as_bytes());
                self.out
                    .extend((!matches!(field.kind(), Kind::Bare | Kind::Measure)).then_some(b'"'));
            } else if column > 0 {
                self.out.push(if layout.view == View::Csv { b',' } else { b'\t' });
            }
            let start = self.out.len();
            self.field(record, column, field);
            match (layout.view, field.kind()) {
                (View::Json, _) => finish_json(&mut self.out, start, field),
                (View::Csv, Kind::Foreign) => make_inert_cell(&mut self.out, start),
                (View::Csv, _) => {}
                (_, kind) => rewrite(&mut self.out, start, |text| table::cell(text, kind)),
            }
        }
        self.out.extend_from_slice(if layout.view == View::Json { b"}\n" } else { b"\n" });
    }
}

#[cold]
fn rewrite(out: &mut Vec<u8>, start: usize, change: impl FnOnce(&str) -> String) {
    let text = change(&String::from_utf8_lossy(&out[start..]));
    out.splice(start.., text.into_bytes());
}

/// Whether `text` needs no escape in any view.
#[inline]
fn is_harmless(text: &[u8]) -> bool {
    text.iter().fold(true, |harmless, &byte| {
        harmless & (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\') & (byte != b',')
    })
}

#[inline]
fn make_printable(out: &mut Vec<u8>, start: usize) {
    if !is_harmless(&out[start..]) {
        rewrite(out, start, |text| printable(text).into_owned());
    }
}

/// Quotes a CSV cell as needed, and puts an apostrophe before what a spreadsheet would run as a
/// formula.
fn make_inert_cell(out: &mut Vec<u8>, start: usize) {
    let text = out[start..].trim_ascii_start();
    let is_number = || Decimal::parse(text, text.len(), b'.').is_some() || text == b"-inf";
    let is_formula = text.first().is_some_and(|first| b"=+-@".contains(first)) && !is_number();
    if is_formula || !is_harmless(&out[start..]) {
        rewrite(out, start, |text| {
            let text = format!("{}{}", if is_formula { "'" } else { "" }, printable(text));
            if text.contains([',', '"', ';']) {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text
            }
        });
    }
}

/// Closes a JSON value whose text runs from `start`, after an opening quote unless its kind is
/// bare.
#[inline]
fn finish_json(out: &mut Vec<u8>, start: usize, field: Field) {
    let text = &out[start..];
    match field.kind() {
        Kind::Bare | Kind::Measure if text.is_empty() => out.extend_from_slice(b"null"),
        Kind::Bare | Kind::Measure => {}
        Kind::Words if text.is_empty() || text == b"exact" => drop(out.splice(start - 1.., *b"[]")),
        Kind::Words => {
            while let Some(at) = memchr::memchr(b'+', &out[start..]) {
                out.splice(start + at..=start + at, *b"\",\"");
            }
            out.insert(start - 1, b'[');
            out.extend_from_slice(b"\"]");
        }
        Kind::Shape => rewrite(out, start - 1, |text| format!("[{}]", text[1..].replace('x', ","))),
        _ if text.is_empty() => drop(out.splice(start - 1.., *b"null")),
        Kind::Exact if text == b"true" || text == b"false" => drop(out.remove(start - 1)),
        Kind::Foreign if !is_harmless(text) => {
            rewrite(out, start - 1, |text| json_string(&text[1..]))
        }
        _ => out.push(b'"'),
    }
}

/// JSON itself lets some characters through that a terminal acts on.
fn json_string(text: &str) -> String {
    let escape = |c: char| {
        if is_invisible(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    serde_json::Value::from(text).to_string().chars().map(escape).collect()
}
