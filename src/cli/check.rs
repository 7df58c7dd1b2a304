//! `--check`: which mode or library explains the bits that something else produced.

use std::sync::Mutex;

use anyhow::{Result, bail};

use super::Status;
use super::conversion::{Subject, write_shown};
use super::job::{Fault, Group, Job};
use super::options::OutputOptions;
use super::view::numbers::cut_middle;
use super::view::{Field, FieldSet, Layout, Record, Sink, View};
use crate::stream::Grouping;
use crate::stream::pipeline::lock;
use crate::text::{count, list, printable, quote};

const SHOWN_MISMATCHES: usize = 5;

/// How one candidate has fared.
#[derive(Clone, Default)]
pub struct Tally {
    lines: u64,
    explained: u64,
    /// The first few: the line's number, its text, and what the candidate gives.
    mismatches: Vec<(u64, String, String)>,
}

impl Tally {
    /// Counts the line that `group` holds from `tokens`.
    #[inline]
    pub fn count(&mut self, matches: bool, group: &Group, expected: impl FnOnce() -> String) {
        self.lines += 1;
        self.explained += u64::from(matches);
        if !matches && self.mismatches.len() < SHOWN_MISMATCHES {
            let words = group.tokens.iter().map(|&token| {
                String::from_utf8_lossy(group.batch.text_of(token).unwrap_or_default())
            });
            self.mismatches.push((
                group.tokens[0].line,
                words.map(|word| cut_middle(&printable(&word), 40)).collect::<Vec<_>>().join(" "),
                expected(),
            ));
        }
    }

    fn add(&mut self, later: Tally) {
        self.lines += later.lines;
        self.explained += later.explained;
        self.mismatches
            .extend(later.mismatches.into_iter().take(SHOWN_MISMATCHES - self.mismatches.len()));
    }
}

/// The rules that might have produced the bits.
pub trait Candidates: Sync {
    fn subjects(&self) -> Vec<Subject<'_>>;

    fn grouping(&self) -> Grouping {
        Grouping::Line
    }

    /// Counts the group's lines in each candidate's tally, or in none if the group is at fault.
    fn judge(&self, group: Group, tallies: &mut [Tally], sink: &mut Sink) -> Result<(), Fault>;
}

pub struct Check<C> {
    candidates: C,
    totals: Mutex<Vec<Tally>>,
}

pub fn verdict_layout(output: &OutputOptions) -> Result<Layout> {
    use Field::*;
    let all = vec![Format, Round, Like, Explained, Lines, FirstMismatch];
    output.layout(
        View::Card,
        &FieldSet { plain: all.clone(), table: all.clone(), all, extra: Vec::new() },
    )
}

/// The fault of a line that does not have `wanted` values, described as `shape`.
pub fn require_row(
    group: &Group,
    wanted: usize,
    shape: impl FnOnce() -> String,
) -> Result<(), Fault> {
    if group.tokens.len() == wanted {
        return Ok(());
    }
    let texts = group
        .tokens
        .iter()
        .take(8)
        .map(|&token| group.text(token))
        .collect::<Result<Vec<_>, _>>()?;
    let found = count(group.tokens.len() as u64, "value");
    Err(Fault::new(
        group.tokens[0],
        format_args!(
            "{} has {found}, but a row here has {wanted}: {}",
            quote(texts.join(&b' ')),
            shape()
        ),
    ))
}

impl<C: Candidates> Check<C> {
    pub fn new(candidates: C) -> Check<C> {
        Check {
            totals: Mutex::new(vec![Tally::default(); candidates.subjects().len()]),
            candidates,
        }
    }
}

impl<C: Candidates> Job for Check<C> {
    type Scratch = Vec<Tally>;

    fn grouping(&self) -> Grouping {
        self.candidates.grouping()
    }

    #[inline]
    fn answer(&self, group: Group, tallies: &mut Vec<Tally>, sink: &mut Sink) -> Result<(), Fault> {
        if tallies.is_empty() {
            tallies.resize(lock(&self.totals).len(), Tally::default());
        }
        self.candidates.judge(group, tallies, sink)
    }

    fn end_batch(&self, tallies: &mut Vec<Tally>) {
        lock(&self.totals)
            .iter_mut()
            .zip(tallies.drain(..))
            .for_each(|(total, tally)| total.add(tally));
    }

    fn end_input(&self, sink: &mut Sink) -> Result<Status> {
        let totals = lock(&self.totals);
        let verdicts: Vec<Verdict> = self
            .candidates
            .subjects()
            .into_iter()
            .zip(&*totals)
            .map(|(subject, tally)| Verdict(subject, tally))
            .collect();
        if totals[0].lines == 0 {
            bail!("--check got no line to check");
        }
        if sink.layout.view == View::Card {
            report(sink, &verdicts)
        } else {
            verdicts.iter().for_each(|verdict| sink.line(verdict))
        }
        Ok(if totals.iter().any(|tally| tally.explained == tally.lines) {
            Status::Done
        } else {
            Status::CheckFailed
        })
    }
}

struct Verdict<'a>(Subject<'a>, &'a Tally);

impl Record for Verdict<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        match field {
            Field::Explained => write_shown(out, self.1.explained),
            Field::Lines => write_shown(out, self.1.lines),
            Field::FirstMismatch => {
                self.1.mismatches.iter().take(1).for_each(|first| write_shown(out, first.0))
            }
            _ => self.0.write(field, out),
        }
    }
}

fn report(sink: &mut Sink, verdicts: &[Verdict]) {
    let one_format = verdicts.iter().all(|verdict| verdict.0.name() == verdicts[0].0.name());
    let name = |Verdict(subject, _): &Verdict| {
        let rule =
            subject.rounding().like.map_or(subject.rounding().mode.name(), |library| library.name);
        if one_format { rule.to_owned() } else { format!("{} {rule}", subject.name()) }
    };
    let (lines, mut page) = (verdicts[0].1.lines, sink.page());
    let winners: Vec<String> =
        verdicts.iter().filter(|verdict| verdict.1.explained == lines).map(name).collect();
    let verdict = match winners.len() {
        0 => "no rule here explains them all".into(),
        1 => format!("{} explains them all", winners[0]),
        _ => format!("{} explain them all", list(&winners)),
    };
    page.title(&format!(
        "{} of {}: {verdict}",
        count(lines, "line"),
        verdicts[0].0.plan.format.name
    ));
    let first = |tally: &Tally| {
        tally
            .mismatches
            .first()
            .map_or(String::new(), |first| format!("line {}: gives {}", first.0, first.2))
    };
    page.prose_table(
        &["rule", "explains", "first mismatch"],
        verdicts.iter().map(|verdict| {
            vec![name(verdict), format!("{} of {lines}", verdict.1.explained), first(verdict.1)]
        }),
    );
    if let Some(closest) = verdicts
        .iter()
        .rev()
        .max_by_key(|verdict| verdict.1.explained)
        .filter(|_| winners.is_empty())
    {
        page.blank();
        let rows =
            closest.1.mismatches.iter().map(|(line, text, expected)| {
                vec![line.to_string(), text.clone(), expected.clone()]
            });
        page.prose_table(&["line", "as given", &format!("{} gives", name(closest))], rows);
        page.notes(
            (verdicts.len() == 1)
                .then_some("-r all tries every mode, and --like all every library."),
        );
    }
    page.notes(
        (winners.len() > 1)
            .then_some("To tell these apart, add ties, values past the largest, and NaNs."),
    );
}
