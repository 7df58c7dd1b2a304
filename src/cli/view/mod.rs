//! Views: how records become a card, a table, plain lines, CSV or JSON.
//!
//! A command makes [`Record`]s, whose fields are computed on demand. A field is defined once, and
//! every view shows it.

mod field;
mod memo;
pub mod numbers;
mod page;
mod printer;
mod sink;
pub mod table;

pub use field::{Field, Kind};
pub use page::{Page, Paint};
pub use printer::{Printer, fail_if_raised, warn, write_stdout};
pub use sink::Sink;

use crate::number::print;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Card,
    Table,
    Plain,
    Csv,
    Json,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub view: View,
    pub fields: Vec<Field>,
    /// Whether the command may draw a view of its own for people, as it may when none is asked
    /// for.
    pub is_open: bool,
    pub color: bool,
}

impl Layout {
    pub fn shows_any(&self, fields: &[Field]) -> bool {
        self.fields.iter().any(|field| fields.contains(field))
    }

    /// Whether it needs the exact number that a result was rounded from.
    pub fn shows_errors(&self) -> bool {
        self.shows_any(&[Field::Error, Field::RelError, Field::UlpError])
    }
}

/// The fields of one command's records.
pub struct FieldSet {
    /// What CSV and JSON show.
    pub all: Vec<Field>,
    /// What else `--fields` may name.
    pub extra: Vec<Field>,
    pub plain: Vec<Field>,
    pub table: Vec<Field>,
}

impl FieldSet {
    /// The fields whose condition holds.
    pub fn those(fields: &[(Field, bool)]) -> Vec<Field> {
        fields.iter().filter(|pair| pair.1).map(|pair| pair.0).collect()
    }
}

/// A code within one of a command's formats, under which its fields can be remembered.
#[derive(Clone, Copy, Debug)]
pub struct MemoKey {
    pub format: usize,
    pub code: usize,
    pub bits: u32,
}

impl MemoKey {
    /// Enough for tf32. Wider codes seldom come up twice.
    pub const MAX_BITS: u32 = 19;
}

/// One result.
pub trait Record {
    /// Appends the field's text, or nothing where it has no value.
    fn write(&self, field: Field, out: &mut Vec<u8>);

    /// The full picture. Unless a record draws its own, that is a list of these fields.
    fn card(&self, page: &mut Page, fields: &[Field]) {
        let text = |field: &Field| print::text(|out| self.write(*field, out));
        let rows = fields
            .iter()
            .map(|field| vec![field.name().to_owned(), printable(&text(field)).into_owned()]);
        page.prose_table(&[], rows.filter(|row| !row[1].is_empty()));
    }

    fn memo_key(&self) -> Option<MemoKey> {
        None
    }
}
