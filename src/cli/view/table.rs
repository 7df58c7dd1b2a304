//! Tables of many rows, one line each. Cells that do not fit are cut, and marked as cut.

use super::{Kind, Layout, Page, Paint, numbers};
use crate::text::printable;

pub const MAX_ROWS: usize = 100_000;
pub const MAX_BYTES: usize = 12 << 20;
/// No cell is kept longer than this.
const MAX_CELL: usize = 120;
/// No column is cut narrower than this.
const MIN_COLUMN: usize = 10;
const GAP: usize = 2;

/// The terminal's width, or 80 if the output is not one.
fn line_width() -> usize {
    terminal_size::terminal_size_of(std::io::stdout())
        .map_or(80, |(width, _)| usize::from(width.0).max(40))
}

/// A field's text as a table keeps it.
pub fn cell(text: &str, kind: Kind) -> String {
    match kind {
        Kind::Measure => {
            text.parse().map_or_else(|_| text.to_owned(), |value| numbers::rounded(&value, 3))
        }
        Kind::Foreign => cut(&printable(text), kind, MAX_CELL),
        Kind::Exact => cut(text, kind, MAX_CELL),
        _ => text.to_owned(),
    }
}

fn cut(text: &str, kind: Kind, width: usize) -> String {
    if kind == Kind::Exact { numbers::cut(text, width) } else { numbers::cut_middle(text, width) }
}

/// Draws `cells`, whose rows end in newlines and whose columns are parted by tabs.
pub fn of_fields(layout: &Layout, cells: &str) -> Vec<u8> {
    let columns: Vec<(&str, Kind)> =
        layout.fields.iter().map(|field| (field.heading(), field.kind())).collect();
    let mut out = Vec::new();
    draw(&mut Page::new(&mut out, layout.color), &columns, cells, 0);
    out
}

/// As [`of_fields`], with any headings, on a page.
pub fn draw(page: &mut Page, columns: &[(&str, Kind)], cells: &str, indent: usize) {
    let mut widths: Vec<usize> = columns.iter().map(|column| column.0.chars().count()).collect();
    let floors: Vec<usize> = widths.iter().map(|&heading| heading.max(MIN_COLUMN)).collect();
    for row in cells.lines() {
        widths
            .iter_mut()
            .zip(row.split('\t'))
            .for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    let room = line_width().saturating_sub(indent + GAP * (columns.len() - 1));
    while widths.iter().sum::<usize>() > room {
        let can_shrink = |&i: &usize| {
            matches!(columns[i].1, Kind::Exact | Kind::Foreign | Kind::Words)
                && widths[i] > floors[i]
        };
        let Some(widest) = (0..widths.len())
            .filter(can_shrink)
            .max_by_key(|&i| (columns[i].1 != Kind::Words, widths[i]))
        else {
            break;
        };
        widths[widest] -= 1;
    }
    let mut line = String::new();
    let mut join = |cells: &mut dyn Iterator<Item = &str>, paint: Paint| {
        line.clear();
        line.extend(std::iter::repeat_n(' ', indent));
        for ((cell, &(_, kind)), &width) in cells.zip(columns).zip(&widths) {
            let spare = width.saturating_sub(cell.chars().count());
            let before = if matches!(kind, Kind::Bare | Kind::Measure) { spare } else { 0 };
            line.extend(std::iter::repeat_n(' ', before));
            if spare == 0 {
                line.push_str(&cut(cell, kind, width))
            } else {
                line.push_str(cell)
            }
            line.extend(std::iter::repeat_n(' ', spare - before + GAP));
        }
        page.line(page.paint(paint, line.trim_end()));
    };
    join(&mut columns.iter().map(|column| column.0), Paint::Heading);
    let rules: Vec<String> = widths.iter().map(|&width| "─".repeat(width)).collect();
    join(&mut rules.iter().map(String::as_str), Paint::Faint);
    cells.lines().for_each(|row| join(&mut row.split('\t'), Paint::None));
}
