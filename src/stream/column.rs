//! One column of a CSV or TSV file.
//!
//! Cells are found in place and never copied. Space may stand before a cell's opening quote.

use std::ops::Range;

use super::scan::Marks;
use super::{Batch, StreamError, noise};
use crate::text::{list, quote, suggest};

/// In the order that settles a doubt: a comma may be a decimal mark, so it comes last.
const DELIMITERS: [u8; 3] = *b"\t;,";
/// The delimiter of a file with one column.
const NO_DELIMITER: u8 = b'\n';
/// A header must come within this many lines.
const MAX_TITLE_LINES: u64 = 1000;

/// Where the values are.
#[derive(Clone, Copy, Debug)]
struct Table {
    delimiter: u8,
    index: usize,
    /// The number of cells in the header, or in the first row.
    width: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// As typed: a name, or a number from 1.
    wanted: String,
    number: Option<usize>,
    delimiters: Vec<u8>,
    pub(super) line: u64,
    table: Option<Table>,
    seen_value: bool,
    /// The cells of the widest row before the header, for an error's sake.
    likely_header: Vec<String>,
}

/// The cells of one row, with their quotes.
#[derive(Default)]
struct Row {
    cells: Vec<Range<usize>>,
    /// Where the next row starts.
    next: usize,
    lines: u64,
}

impl Row {
    /// Reads the row at `start`. False if its end has not arrived.
    #[inline(always)]
    fn read(&mut self, text: &[u8], start: usize, marks: &mut Marks) -> bool {
        self.cells.clear();
        self.lines = 1;
        let (mut cell, mut quoted, mut closed_at) = (start, false, 0);
        for at in marks {
            match text[at] {
                b'"' if quoted => (quoted, closed_at) = (false, at + 1),
                b'"' => {
                    quoted =
                        closed_at == at || text[cell..at].iter().rev().all(u8::is_ascii_whitespace)
                }
                byte if quoted => self.lines += u64::from(byte == b'\n'),
                byte => {
                    self.cells.push(cell..at);
                    cell = at + 1;
                    if byte == b'\n' {
                        self.next = cell;
                        return true;
                    }
                }
            }
        }
        false
    }

    fn at(text: &[u8], start: usize, end: usize, delimiter: u8) -> Option<Row> {
        let mut row = Row::default();
        row.read(text, start, &mut Marks::new(text, start, end, [delimiter, b'\n', b'"']))
            .then_some(row)
    }

    /// A cell without its quotes and the space around it.
    #[inline]
    fn content(&self, text: &[u8], index: usize) -> Range<usize> {
        let trim = |span: Range<usize>| {
            let start = span.end - text[span.clone()].trim_ascii_start().len();
            start..start + text[span].trim_ascii().len()
        };
        let span = trim(self.cells.get(index).cloned().unwrap_or_default());
        if let [b'"', .., b'"'] = text[span.clone()] {
            trim(span.start + 1..span.end - 1)
        } else {
            span
        }
    }

    fn name(&self, text: &[u8], index: usize) -> String {
        String::from_utf8_lossy(&text[self.content(text, index)]).replace("\"\"", "\"")
    }

    #[inline]
    fn is_total(&self, text: &[u8], table: Table) -> bool {
        table.index > 0 && noise::is_total_label(&text[self.content(text, 0)])
    }

    /// The number of cells up to the last one with anything in it.
    fn filled(&self, text: &[u8]) -> usize {
        (0..self.cells.len())
            .rposition(|index| !self.content(text, index).is_empty())
            .map_or(0, |last| last + 1)
    }
}

/// A column's name as it is compared. NumPy starts its header with `#`.
fn comparable(name: &str) -> String {
    name.trim_start_matches('#').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Column {
    pub fn new(
        wanted: &str,
        delimiter: Option<u8>,
        decimal_comma: bool,
    ) -> Result<Column, StreamError> {
        let number = wanted.trim().parse().ok();
        if number == Some(0) || wanted.trim().is_empty() {
            return Err(StreamError::Column(format!(
                "there is no column {}; give a name, or a number from 1",
                quote(wanted)
            )));
        }
        let detected = &DELIMITERS[..if decimal_comma && number.is_some() { 2 } else { 3 }];
        let delimiters = delimiter.map_or(detected.to_vec(), |delimiter| vec![delimiter]);
        Ok(Column {
            wanted: wanted.into(),
            number,
            delimiters,
            line: 1,
            table: None,
            seen_value: false,
            likely_header: Vec::new(),
        })
    }

    /// Adds the cells of `text[from..end]` to `batch`, and returns where the unfinished rest
    /// starts.
    pub(super) fn split(
        &mut self,
        text: &[u8],
        mut from: usize,
        end: usize,
        batch: &mut Batch,
    ) -> Result<usize, StreamError> {
        while !self.seen_value {
            let Some(next) = self.read_heading(text, from, end)? else { return Ok(from) };
            from = next;
        }
        batch.is_below_header = self.number.is_none();
        let table = self.table.expect("values follow a table's start");
        let (mut row, mut marks) =
            (Row::default(), Marks::new(text, from, end, [table.delimiter, b'\n', b'"']));
        while row.read(text, from, &mut marks) {
            let cell = row.content(text, table.index);
            let is_regular = row.cells.len() == table.width && row.lines == 1 && !cell.is_empty();
            if is_regular
                && !matches!(text[from], b'#' | b'/' | b' ' | b'`')
                && !row.is_total(text, table)
            {
                batch.push(cell, self.line);
            } else {
                self.read_odd_row(text, from, &row, table, batch);
            }
            (from, self.line) = (row.next, self.line + row.lines);
        }
        Ok(from)
    }

    fn is_comment(line: &[u8], row: &Row, width: usize) -> bool {
        // `#7,0.5` may well be data.
        let could_be_data = noise::spreadsheet_error(line).is_some()
            || (width > 1 && row.cells.len() == width && !line.starts_with(b"# "));
        line.starts_with(b"//")
            || line.starts_with(b"```")
            || (line.starts_with(b"#") && !could_be_data)
    }

    #[cold]
    fn read_odd_row(&self, text: &[u8], start: usize, row: &Row, table: Table, batch: &mut Batch) {
        let line = text[start..row.next].trim_ascii();
        let (cell, filled) = (row.content(text, table.index), row.filled(text));
        // With one column, `""` is how a writer tells an empty cell from a blank line.
        let blank = filled == 0 && (table.width > 1 || line.is_empty());
        let why = match () {
            _ if blank || Column::is_comment(line, row, table.width) => return,
            _ if filled > table.width => format!(
                "has {filled} cells where {} were expected; quote any cell that holds the \
                 delimiter",
                table.width
            ),
            _ if cell.is_empty() => format!(
                "has an empty cell in column {}; fill it in, write nan, or pass --keep-going",
                quote(&self.wanted)
            ),
            _ if text[cell.clone()].contains(&b'\n') => {
                "has a line break inside its value; check its quotes".into()
            }
            _ if row.is_total(text, table) => {
                "may be a total of the other rows; remove it, or rename it if it is data".into()
            }
            _ => return batch.push(cell, self.line),
        };
        batch.push_fault(self.line, format!("{} {why}", quote(line)));
    }

    /// Reads one row above the values, or finds that they start here. `None` if the row is not
    /// whole yet.
    fn read_heading(
        &mut self,
        text: &[u8],
        start: usize,
        end: usize,
    ) -> Result<Option<usize>, StreamError> {
        let rows: Option<Vec<(u8, Row)>> = self
            .delimiters
            .iter()
            .map(|&delimiter| Some((delimiter, Row::at(text, start, end, delimiter)?)))
            .collect();
        let Some(rows) = rows else { return Ok(None) };
        let (delimiter, row) = rows.iter().find(|(_, row)| row.cells.len() > 1).unwrap_or(&rows[0]);
        let table = |delimiter, row: &Row, index| {
            let delimiter = if row.cells.len() > 1 || self.delimiters.len() == 1 {
                delimiter
            } else {
                NO_DELIMITER
            };
            Table { delimiter, index, width: row.cells.len() }
        };
        let line = text[start..row.next].trim_ascii();
        let skipped = row.filled(text) == 0 && line != b"\"\""
            || Column::is_comment(line, row, self.table.map_or(0, |table| table.width));
        let mut passed = row;
        if let Some(number) = self.number {
            let is_title = line.starts_with(b"sep=")
                || (number > 1
                    && row.filled(text) == 1
                    && super::is_word(&text[row.content(text, 0)]));
            self.seen_value = !skipped && !is_title;
            self.table = self.seen_value.then(|| table(*delimiter, row, number - 1));
        } else if let Some((delimiter, row, index)) = self.find_name(text, &rows)? {
            // A later header replaces a title that only looked like one.
            (self.table, passed) = (Some(table(delimiter, row, index)), row);
        } else if self.table.is_some() {
            self.seen_value = !skipped;
        } else if self.line > MAX_TITLE_LINES {
            return Err(self.not_found());
        } else if row.cells.len() > self.likely_header.len() && !skipped {
            self.likely_header = (0..row.cells.len()).map(|index| row.name(text, index)).collect();
        }
        if self.seen_value {
            return Ok(Some(start));
        }
        self.line += passed.lines;
        Ok(Some(passed.next))
    }

    /// The widest reading of a row that has the wanted name, with the name's index.
    fn find_name<'a>(
        &self,
        text: &[u8],
        rows: &'a [(u8, Row)],
    ) -> Result<Option<(u8, &'a Row, usize)>, StreamError> {
        let wanted = comparable(&self.wanted);
        let matches = |row: &Row| {
            (0..row.cells.len())
                .filter(|&index| comparable(&row.name(text, index)) == wanted)
                .collect::<Vec<_>>()
        };
        let found = rows
            .iter()
            .map(|(delimiter, row)| (*delimiter, row, matches(row)))
            .filter(|found| !found.2.is_empty());
        match found.max_by_key(|found| found.1.cells.len()) {
            Some((_, _, indices)) if indices.len() > 1 => Err(StreamError::Column(format!(
                "line {}: columns {} are all named {}; rename one",
                self.line,
                list(indices.iter().map(|index| (index + 1).to_string())),
                quote(&self.wanted)
            ))),
            found => Ok(found.map(|(delimiter, row, indices)| (delimiter, row, indices[0]))),
        }
    }

    fn not_found(&self) -> StreamError {
        let hint = suggest(&self.wanted, &self.likely_header);
        let columns = match self.likely_header.is_empty() {
            true => "the input has no header".into(),
            false => format!(
                "the columns seem to be {}",
                list(self.likely_header.iter().take(12).map(quote))
            ),
        };
        StreamError::Column(format!(
            "no column is named {}{hint}; {columns}. --column also takes a number",
            quote(&self.wanted)
        ))
    }

    /// Checks the end of the input, where `rest` could not be split.
    pub(super) fn finish(&self, rest: &[u8]) -> Result<(), StreamError> {
        match (rest.is_empty(), self.table, self.number) {
            (false, ..) => Err(StreamError::Column(format!(
                "line {}: {} has a quote that is not closed",
                self.line,
                quote(rest.trim_ascii())
            ))),
            (_, None, None) => Err(self.not_found()),
            _ => Ok(()),
        }
    }
}
