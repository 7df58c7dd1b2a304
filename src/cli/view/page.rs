//! Writing a card: lines, colours, wrapped sentences and small tables of prose.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};

/// Cards are drawn for a terminal this wide, whatever the output is.
const WIDTH: usize = 80;

/// What a piece of text is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    None,
    Sign,
    Exponent,
    Mantissa,
    Heading,
    Faint,
    Good,
    Warning,
}

impl Paint {
    fn style(self) -> Style {
        match self {
            Paint::None => Style::new(),
            Paint::Sign => AnsiColor::Magenta.on_default(),
            Paint::Exponent | Paint::Good => AnsiColor::Green.on_default(),
            Paint::Mantissa => AnsiColor::Cyan.on_default(),
            Paint::Heading => Style::new().bold(),
            Paint::Faint => Style::new().dimmed(),
            Paint::Warning => AnsiColor::Yellow.on_default(),
        }
    }
}

pub struct Page<'a> {
    out: &'a mut Vec<u8>,
    color: bool,
}

impl Page<'_> {
    pub fn new(out: &mut Vec<u8>, color: bool) -> Page<'_> {
        Page { out, color }
    }

    /// Pad `text` before painting it, since colour codes take no room.
    pub fn paint<'t>(&self, paint: Paint, text: impl Into<Cow<'t, str>>) -> Cow<'t, str> {
        let (style, text) = (paint.style(), text.into());
        if self.color && paint != Paint::None {
            format!("{style}{text}{style:#}").into()
        } else {
            text
        }
    }

    pub fn line(&mut self, text: impl Display) {
        write!(self.out, "{text}").expect("a vector takes any text");
        while self.out.pop_if(|last| *last == b' ').is_some() {}
        self.out.push(b'\n');
    }

    pub fn blank(&mut self) {
        self.out.push(b'\n');
    }

    /// A heading, and a blank line.
    pub fn title(&mut self, text: &str) {
        wrap(text, WIDTH).into_iter().for_each(|line| self.line(self.paint(Paint::Heading, line)));
        self.blank();
    }

    /// `text` wrapped in the room to the right of `label`.
    pub fn labelled(&mut self, label: &str, text: &str) {
        let indent = label.chars().count();
        for (i, line) in wrap(text, WIDTH - indent).iter().enumerate() {
            self.line(format_args!("{:indent$}{line}", if i == 0 { label } else { "" }));
        }
    }

    /// Sentences, each in a paragraph of its own.
    pub fn notes<S: AsRef<str>>(&mut self, notes: impl IntoIterator<Item = S>) {
        for note in notes {
            self.blank();
            self.labelled("  ", note.as_ref());
        }
    }

    /// A small table whose last column wraps. Without headings, it is a list of labelled rows.
    pub fn prose_table(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let mut table = Table::new();
        table
            .load_style(presets::NOTHING)
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(WIDTH as u16);
        table.add_rows((!headings.is_empty()).then_some(headings.to_vec())).add_rows(rows);
        let widths = table.column_max_content_widths();
        for (i, column) in table.column_iter_mut().enumerate() {
            column.set_padding((2, 0));
            if i + 1 < widths.len() && widths[i] <= 24 {
                column.set_constraint(ColumnConstraint::ContentWidth);
            }
        }
        for (i, line) in table.lines().enumerate() {
            self.line(self.paint(
                if i == 0 && !headings.is_empty() { Paint::Heading } else { Paint::None },
                line.trim_end(),
            ));
        }
    }
}

/// Lines of at most `width` characters, broken at spaces where there are any.
fn wrap(text: &str, width: usize) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while let Some((limit, next)) = rest.char_indices().nth(width) {
        let end = if next == ' ' {
            limit
        } else {
            rest[..limit].rfind(' ').filter(|&at| at > 0).unwrap_or(limit)
        };
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    lines.push(rest);
    lines
}
