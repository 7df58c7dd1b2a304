//! The card of `analyze`: which format to use, and which tensors will hurt.

use crate::cli::options::Choice;
use crate::cli::view::numbers::{amount, bytes, cut_middle, power_of_two, rounded};
use crate::cli::view::{Kind, Page, Paint, table};
use crate::format::Spec;
use crate::number::Value;
use crate::scale::Target;
use crate::tensor::{Analysis, Exponents, Survey};
use crate::text::{count, printable};

const NAME: usize = 19;
/// The columns left of the picture, and those of the picture.
const FIGURES: usize = 52;
const PICTURE: i64 = 28;
const WORST: usize = 4;

/// One format's figures over the whole file.
struct Row {
    choice: usize,
    bytes: u128,
    /// Infinite if nothing is lost.
    sqnr: f64,
    overflows: u64,
    to_zero: u64,
}

/// The binades that the picture's columns stand for.
struct Axis {
    first: i64,
    step: i64,
}

impl Axis {
    /// Leaves out the smallest thousandth of the values, and keeps room on the right.
    fn new(exponents: &Exponents) -> Option<Axis> {
        let (total, mut seen) = (exponents.values().sum::<u64>(), 0);
        let low = *exponents
            .iter()
            .find(|(_, count)| {
                seen += **count;
                seen > total / 1000
            })?
            .0;
        let high = *exponents.last_key_value()?.0;
        let step = (high - low + 4) / PICTURE + 1;
        Some(Axis { first: high + 2 * step + 1 - PICTURE * step, step })
    }

    fn column(&self, log2: i64) -> i64 {
        (log2 - self.first).div_euclid(self.step)
    }

    fn histogram(&self, exponents: &Exponents) -> [String; 2] {
        let mut counts = [0u64; PICTURE as usize];
        exponents.iter().for_each(|(&log2, count)| {
            counts[self.column(log2).clamp(0, PICTURE - 1) as usize] += count
        });
        let tallest = counts.iter().copied().max().unwrap_or(1) as f64;
        let eighths = counts.map(|count| (count as f64 / tallest * 16.0).ceil() as usize);
        let glyph = |eighths: usize| " ▁▂▃▄▅▆▇█".chars().nth(eighths.min(8)).unwrap_or(' ');
        [8, 0]
            .map(|below| eighths.iter().map(|height| glyph(height.saturating_sub(below))).collect())
    }

    fn labels(&self) -> String {
        let (left, right) =
            (power_of_two(self.first), power_of_two(self.first + PICTURE * self.step));
        format!("{left}{right:>width$}", width = (PICTURE as usize).saturating_sub(left.len()))
    }

    /// The range of `spec`. That of a block format is the range of the block that holds `amax`.
    fn range(&self, spec: &Spec, amax: &Value) -> String {
        let format = &spec.element;
        let target = Target::new(spec, &Default::default()).ok();
        let blocks = target.as_ref().and_then(Target::blocks);
        let column = |x: Value| {
            let scaled =
                blocks.map_or(x.clone(), |blocks| blocks.scaled(blocks.scale_code(amax), &x));
            scaled.log2().map_or(i64::MAX, |log2| self.column(log2))
        };
        let smallest = format.spacing_at(&Value::integer(0));
        let (low, normal, high) =
            (column(smallest), format.min_normal().map(column), column(format.max()));
        let glyph = |at: i64| match at {
            _ if at < low || at > high => ' ',
            _ if normal.is_some_and(|normal| at >= normal) => '━',
            _ => '┄',
        };
        (0..PICTURE).map(glyph).collect()
    }
}

fn label((spec, rounding): &Choice, all: &[Choice]) -> String {
    let is_alone = all.iter().filter(|other| other.0.to_string() == spec.to_string()).count() == 1;
    let how = rounding.like.map_or(rounding.mode.name(), |library| library.name);
    let name = spec.to_string().replace(":scale-rule=", " ");
    if is_alone { name } else { format!("{} {how}", spec.name()) }
}

fn decibels(sqnr: f64) -> String {
    if sqnr.is_finite() { format!("{sqnr:.1}") } else { "exact".into() }
}

fn share(part: u64, whole: u64) -> String {
    match part as f64 * 100.0 / whole.max(1) as f64 {
        0.0 => "0".into(),
        ..0.05 => "<0.1%".into(),
        percent => format!("{percent:.1}%"),
    }
}

fn ranking(analyses: &[&Analysis], choices: &[Choice]) -> Vec<Row> {
    let row = |(choice, (spec, _)): (usize, &Choice)| Row {
        choice,
        bytes: analyses.iter().map(|analysis| analysis.bytes(spec)).sum(),
        sqnr: Analysis::sqnr_db(analyses.iter().copied(), choice).unwrap_or(f64::INFINITY),
        overflows: analyses.iter().map(|analysis| analysis.losses[choice].damage.overflows).sum(),
        to_zero: analyses.iter().map(|analysis| analysis.losses[choice].damage.to_zero).sum(),
    };
    let mut rows: Vec<Row> = choices.iter().enumerate().map(row).collect();
    rows.sort_by(|a, b| b.sqnr.total_cmp(&a.sqnr).then(a.bytes.cmp(&b.bytes)));
    rows
}

/// The tensors that overflow a scalar format, then those that fall farthest below a format's figure
/// for the whole file.
fn worst_tensors(page: &mut Page, analyses: &[&Analysis], choices: &[Choice], rows: &[Row]) {
    let harm = |analysis: &Analysis, row: &Row| {
        let sqnr = Analysis::sqnr_db([analysis].into_iter(), row.choice)?;
        let overflows = analysis.losses[row.choice].damage.overflows > 0
            && choices[row.choice].0.block.is_none();
        Some((f64::from(overflows) * 1e6 + row.sqnr.min(1e3) - sqnr, sqnr, row.choice))
    };
    let worst_of = |analysis: &'_ Analysis| {
        rows.iter().filter_map(|row| harm(analysis, row)).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut worst: Vec<_> =
        analyses.iter().filter_map(|analysis| Some((worst_of(analysis)?, analysis))).collect();
    worst.sort_by(|a, b| b.0.0.total_cmp(&a.0.0));
    let row = |&((_, sqnr, choice), analysis): &((f64, f64, usize), &&Analysis)| {
        let (damage, name) =
            (analysis.losses[choice].damage, table::cell(&analysis.tensor.name, Kind::Foreign));
        format!(
            "{name}\t{}\t{}\t{}\t{}\n",
            label(&choices[choice], choices),
            decibels(sqnr),
            amount(damage.overflows),
            share(damage.to_zero, analysis.tensor.count)
        )
    };
    if analyses.len() > 1 && !worst.is_empty() {
        page.blank();
        let columns = [
            ("worst tensors", Kind::Foreign),
            ("in", Kind::Label),
            ("SQNR", Kind::Bare),
            ("over", Kind::Bare),
            ("to 0", Kind::Bare),
        ];
        table::draw(page, &columns, &worst.iter().take(WORST).map(row).collect::<String>(), 2);
    }
}

pub fn analysis(
    page: &mut Page,
    file: &str,
    analyses: &[&Analysis],
    choices: &[Choice],
    exponents: &Exponents,
) {
    let mut whole = Survey::default();
    analyses.iter().for_each(|analysis| whole.add(&analysis.survey));
    let elements: u64 = analyses.iter().map(|analysis| analysis.tensor.count).sum();
    let size =
        bytes(analyses.iter().map(|analysis| u128::from(analysis.tensor.stored_bytes())).sum());
    page.line(page.paint(
        Paint::Heading,
        format!(
            "{}: {}, {} values, {size}",
            cut_middle(&printable(file), 40),
            count(analyses.len() as u64, "tensor"),
            amount(elements)
        ),
    ));

    let axis = Axis::new(exponents);
    let [upper, lower] = axis.as_ref().map(|axis| axis.histogram(exponents)).unwrap_or_default();
    let range = whole.range.as_ref().map_or("no finite value".into(), |[min, max]| {
        format!("from {} to {}", rounded(min, 4), rounded(max, 4))
    });
    let specials = format!(
        "{} zero, {} NaN, {} infinite",
        amount(whole.zeros),
        amount(whole.nans),
        amount(whole.infinities)
    );
    page.line(format_args!(
        "{:<FIGURES$}{}",
        format!("  {range}"),
        page.paint(Paint::Mantissa, upper)
    ));
    page.line(format_args!(
        "{:<FIGURES$}{}",
        format!("  {specials}"),
        page.paint(Paint::Mantissa, lower)
    ));
    let heading =
        format!("  {:<NAME$} {:>8} {:>6} {:>6} {:>5}", "format", "size", "SQNR", "over", "to 0");
    page.line(format_args!(
        "{}{}",
        page.paint(Paint::Heading, format!("{heading:<FIGURES$}")),
        axis.as_ref().map(Axis::labels).unwrap_or_default()
    ));

    let (rows, mut smallest) = (ranking(analyses, choices), u128::MAX);
    for row in &rows {
        let (choice, is_best) = (&choices[row.choice], row.bytes < smallest);
        smallest = smallest.min(row.bytes);
        let (mark, name) = (
            if is_best && rows.len() > 1 { '*' } else { ' ' },
            cut_middle(&label(choice, choices), NAME),
        );
        let figures = format!(
            "{mark} {name:<NAME$} {:>8} {:>6} {:>6} {:>5}",
            bytes(row.bytes),
            decibels(row.sqnr),
            amount(row.overflows),
            share(row.to_zero, elements)
        );
        let range = axis
            .as_ref()
            .map(|axis| axis.range(&whole.resolve(&choice.0), &whole.amax()))
            .unwrap_or_default();
        page.line(format_args!(
            "{}{range}",
            page.paint(
                if mark == '*' { Paint::Good } else { Paint::None },
                format!("{figures:<FIGURES$}")
            )
        ));
    }
    worst_tensors(page, analyses, choices, &rows);
    page.notes(["* the least error for its size. SQNR is in dB; 6 dB is one more good bit. \
                 \"over\" counts values that overflow or clip. Under the histogram of \
                 magnitudes is each format's range (━ normal, ┄ less precise); a scaled one \
                 slides to fit each tensor or block."]);
}
