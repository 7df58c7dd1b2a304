//! The card of a calculation: each step, the true value, and where precision went.

use super::{format_and_rounding, notes, value};
use crate::arith::{Action, Answer, Event, Op, Outcome, Step, Truth};
use crate::cli::conversion::{Conversion, Origin, Subject};
use crate::cli::view::numbers::{brief, cut, cut_middle, rounded, shown, signed};
use crate::cli::view::{Page, Paint};
use crate::convert::{Deviation, Flags};
use crate::number::Value;
use crate::round::Mode;
use crate::text::printable;

/// Steps whose numbers all fit this width take one line.
const NARROW: usize = 14;

pub fn event_name(event: Event) -> &'static str {
    match event {
        Event::Invalid => "invalid",
        Event::DivideByZero => "pole",
        Event::Overflow => "overflow",
        Event::Underflow => "underflow",
        Event::Tie => "tie",
        Event::Absorbed => "absorbed",
        Event::Cancelled(_) => "cancellation",
    }
}

fn describe(step: &Step, width: usize) -> String {
    let operands: Vec<String> = step.operands.iter().map(|operand| shown(operand, width)).collect();
    match (&step.action, &operands[..]) {
        (Action::Literal(text), _) => cut_middle(&printable(text), 2 * width),
        (Action::Cast, _) => format!("{}({})", step.format, operands[0]),
        (Action::Apply(Op::Neg), _) => format!("-({})", operands[0]),
        (Action::Apply(op), [a, b]) if let Some(symbol) = op.symbol() => {
            format!("{a} {symbol} {b}")
        }
        (Action::Apply(op), _) => format!("{}({})", op.name(), operands.join(", ")),
    }
}

/// An exact value in full or cut, or the known digits of an irrational one.
fn truth(truth: Option<&Truth>, width: usize) -> String {
    match truth {
        Some(truth) if truth.is_exact() => {
            let text = truth.value.to_string();
            if text.contains('/') && text.len() > width.min(12) {
                digits(&truth.value, width)
            } else {
                cut(&text, width)
            }
        }
        Some(truth) if truth.is_known() && truth.value.is_zero() => "≈ 0".into(),
        Some(truth) if truth.is_known() => digits(&truth.value, width),
        _ => "not computed".into(),
    }
}

/// The first digits of a number whose digits do not end.
fn digits(value: &Value, width: usize) -> String {
    let Some(exact) = value.near_ratio().filter(|exact| !exact.is_zero()) else {
        return value.to_string();
    };
    let text = rounded(&exact.into(), 38);
    if text.len() <= 30 {
        format!("≈ {}", cut(&text, width - 2))
    } else {
        cut(&text, width.min(36))
    }
}

fn error(step: &Step) -> String {
    let exact = step.exact.as_ref().filter(|exact| exact.resolves(&step.result));
    exact
        .and_then(|exact| Deviation::Absolute.exact(&step.result, &exact.value, &step.format))
        .map_or(String::new(), |error| signed(&error, 3))
}

/// The step's events or, if it has none, its flags.
fn remark(step: &Step) -> String {
    let names: Vec<&str> = step.events.iter().map(|&event| event_name(event)).collect();
    if names.is_empty() { step.flags.to_string() } else { names.join(", ") }
}

fn steps(page: &mut Page, steps: &[&Step]) {
    let row = |step: &Step| {
        [
            step.number.to_string(),
            describe(step, NARROW),
            truth(step.exact.as_ref(), NARROW),
            shown(&step.result, NARROW),
            error(step),
            remark(step),
        ]
    };
    let mut rows = vec![["", "step", "exact", "rounded", "error", ""].map(String::from)];
    rows.extend(steps.iter().map(|step| row(step)));
    let widths: [usize; 6] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    // In a wide format, numbers cut that short would all look the same.
    let is_narrow = widths.iter().sum::<usize>() + 12 <= 80
        && steps
            .iter()
            .all(|step| step.format.width() <= 32 || step.result.to_string().len() <= NARROW);
    let print = |page: &mut Page, row: &[String; 6], paint| {
        let [a, b, c, d, e, _] = widths;
        page.line(
            page.paint(
                paint,
                format!(
                    "  {:>a$}  {:<b$}  {:<c$}  {:<d$}  {:>e$}  {}",
                    row[0], row[1], row[2], row[3], row[4], row[5]
                )
                .trim_end(),
            ),
        );
    };
    is_narrow.then(|| print(page, &rows[0], Paint::Heading));
    let mut previous = 0;
    for (step, row) in steps.iter().zip(&rows[1..]) {
        if step.number > previous + 1 {
            page.line(
                page.paint(
                    Paint::Faint,
                    format!("  … {} more steps …", step.number - previous - 1),
                ),
            );
        }
        previous = step.number;
        let paint = if step.events.is_empty() { Paint::None } else { Paint::Warning };
        if is_narrow {
            print(page, row, paint);
            continue;
        }
        let (indent, operand_width) = (widths[0] + 4, 60 / step.operands.len().max(2));
        page.labelled(
            &format!("  {:>width$}  ", step.number, width = widths[0]),
            &describe(step, operand_width),
        );
        if !matches!(step.action, Action::Literal(_)) {
            page.line(format_args!(
                "{:indent$}exact    {}",
                "",
                truth(step.exact.as_ref(), 70 - indent)
            ));
        }
        page.line(format_args!("{:indent$}rounded  {}", "", shown(&step.result, 70 - indent)));
        page.line(format_args!(
            "{:indent$}error    {:<10} {}",
            "",
            row[4],
            page.paint(paint, &row[5])
        ));
    }
}

fn explain(event: Event, step: &Step, times: usize, mode: Mode) -> Option<String> {
    let (format, result) = (&step.format, brief(&step.result));
    let exact = truth(step.exact.as_ref(), 24);
    let what = match event {
        Event::Invalid => {
            format!("{} has no meaningful result, so it is {result}", describe(step, NARROW))
        }
        Event::DivideByZero => format!(
            "{} is a division by zero or a pole, which gives {result}",
            describe(step, NARROW)
        ),
        Event::Overflow => format!(
            "the result overflowed to {result}; the largest value in {format} is {}",
            brief(&format.max())
        ),
        Event::Underflow => format!(
            "the result underflowed to {result}; precision drains away below {}",
            brief(&format.min_normal()?)
        ),
        Event::Tie => format!(
            "{exact} is a tie, exactly halfway between two values, and {}",
            notes::tie_rule(mode, format)?
        ),
        Event::Absorbed => {
            let small = step.terms()?.into_iter().min_by(Value::cmp_magnitude)?;
            format!(
                "{} was absorbed: around {result}, the values of {format} are {} apart, so adding \
                 it changed nothing",
                brief(&small),
                brief(&format.spacing_at(&step.result))
            )
        }
        Event::Cancelled(bits) => format!(
            "cancellation: the leading {bits} of {} bits cancelled, so any earlier error is now a \
             large part of the result",
            format.float()?.precision()
        ),
    };
    let again = if times > 1 { format!(" This happened in {times} steps.") } else { String::new() };
    Some(format!("Step {}: {what}.{again}", step.number))
}

/// `result` is the answer's number, if it is one.
pub fn calculation(
    page: &mut Page,
    working: &Subject,
    origin: &Origin,
    answer: &Answer,
    result: Option<&Conversion>,
) {
    page.title(&format!("{} in {}", origin.shown(), format_and_rounding(working)));
    let (flags, trace) = (
        answer.evaluation.flags,
        answer.evaluation.trace.as_deref().expect("a card asks for a trace"),
    );
    if !trace.steps.is_empty() {
        steps(page, &trace.steps.iter().collect::<Vec<_>>());
        page.blank();
    }
    let mut remarks: Vec<String> = trace
        .events
        .iter()
        .filter_map(|(event, step, times)| explain(*event, step, *times, working.plan.rule.mode))
        .collect();
    match (&answer.outcome, result) {
        (Outcome::Number(scalar), Some(result)) => {
            value::code(page, result);
            page.blank();
            let own_format = if *result.format() == working.plan.format {
                String::new()
            } else {
                format!(", as {}", result.format())
            };
            page.labelled("  value   ", &format!("{}{own_format}", shown(&scalar.value, 280)));
            answer
                .evaluation
                .second
                .iter()
                .for_each(|second| page.labelled("  second  ", &shown(second, 280)));
            page.labelled("  true    ", &truth(scalar.truth.as_deref(), 70));
            let unknown = || {
                format!(
                    "{}, {flags}",
                    if scalar.truth.as_ref().is_some_and(|truth| truth.is_known()) {
                        "too small to measure"
                    } else {
                        "not computed"
                    }
                )
            };
            page.labelled(
                "  error   ",
                &result.input.map_or_else(unknown, |input| {
                    value::error(&scalar.value, input, Some(result.format()), flags)
                }),
            );
            remarks.extend(notes::about_code(result.format(), result.code).filter(|_| {
                !flags.intersects(Flags::OVERFLOW | Flags::INVALID | Flags::UNDERFLOW)
            }));
        }
        (Outcome::Boolean(holds, truth), _) => {
            page.line(format_args!("  value   {holds}"));
            page.line(format_args!("  flags   {flags}"));
            remarks.extend(
                truth
                    .filter(|truth| truth != holds)
                    .map(|truth| format!("Without rounding, the answer would be {truth}.")),
            );
        }
        _ => {}
    }
    page.notes(remarks);
}

/// The sentences under a table of one expression's `answers`.
pub fn calculations_footer(page: &mut Page, answers: &[Answer]) {
    let true_value = |answer: &Answer| match &answer.outcome {
        Outcome::Number(scalar) => Some(truth(scalar.truth.as_deref(), 30)),
        Outcome::Boolean(_, truth) => truth.map(|truth| truth.to_string()),
    };
    let mut truths: Vec<Option<String>> = answers.iter().map(true_value).collect();
    truths.dedup();
    let mut sentences = match &truths[..] {
        [Some(truth)] => vec![format!("With no rounding, the result is {truth}.")],
        _ => Vec::new(),
    };
    sentences.push("Each number and each step is rounded to the format.".into());
    for (event, ..) in
        answers.iter().flat_map(|answer| &answer.evaluation.trace).flat_map(|trace| &trace.events)
    {
        let meaning = match event {
            Event::Tie => "A tie lies halfway between two values.",
            Event::Absorbed => "An absorbed addend is too small to change the sum.",
            Event::Cancelled(_) => "Cancellation leaves little but earlier errors.",
            _ => continue,
        };
        sentences.extend((!sentences.iter().any(|known| known == meaning)).then(|| meaning.into()));
    }
    page.blank();
    page.labelled("", &(sentences.join(" ") + " --explain shows every step."));
}
