//! The cards of `diff`.

use crate::cli::conversion::{Conversion, bits as hex};
use crate::cli::view::numbers::{amount, shown};
use crate::cli::view::{Kind, Page, Paint, table};
use crate::tensor::{Distances, Tensor};
use crate::text::count;

const BAR: usize = 40;
const WORST: usize = 8;
const MOST_BARS: usize = 12;

pub fn value_difference(page: &mut Page, sides: &[Conversion; 2], steps: Option<u128>) {
    let apart = steps.map_or("no number of steps apart, since one is a NaN".into(), |steps| {
        format!("{steps} step{} apart", if steps == 1 { "" } else { "s" })
    });
    page.title(&format!("In {}, the two are {apart}", sides[0].format()));
    let row = |side: &Conversion| {
        format!(
            "{}\t{}\t{}\t{}\n",
            side.origin.shown(),
            hex(side.format(), side.code),
            shown(&side.value(), 70),
            side.flags
        )
    };
    let columns = [
        ("input", Kind::Foreign),
        ("bits", Kind::Label),
        ("value", Kind::Exact),
        ("flags", Kind::Label),
    ];
    table::draw(page, &columns, &sides.iter().map(row).collect::<String>(), 2);
}

/// Each bar's label and count. The last one gathers all larger distances.
fn histogram(total: &Distances, elements: u64) -> Vec<(String, u64)> {
    let label = |size: usize| match size {
        0 => "1".into(),
        size if size == MOST_BARS - 1 && total.by_size.len() > MOST_BARS => {
            format!("{} and up", 1u32 << size)
        }
        size => format!("{} to {}", 1u32 << size, (2u32 << size) - 1),
    };
    let gathered = |size: usize| {
        if size == MOST_BARS - 1 { total.by_size[size..].iter().sum() } else { total.by_size[size] }
    };
    let equal = elements - total.by_size.iter().sum::<u64>() - total.nan_mismatches;
    let mut bars = vec![("0".to_owned(), equal)];
    bars.extend((0..total.by_size.len().min(MOST_BARS)).map(|size| (label(size), gathered(size))));
    bars.extend((total.nan_mismatches > 0).then(|| ("one is NaN".into(), total.nan_mismatches)));
    bars
}

pub fn file_differences(page: &mut Page, results: &[(&Tensor, String, Distances)], allowed: u128) {
    let mut total = Distances::default();
    results.iter().for_each(|result| total.add(&result.2));
    let elements: u64 = results.iter().map(|result| result.0.count).sum();
    let verdict = match (total.most, total.nan_mismatches) {
        (0, 0) => "all equal".into(),
        (most, _) => format!("at most {most} step{} apart", if most == 1 { "" } else { "s" }),
    };
    page.title(&format!(
        "{}, {} values: {verdict}",
        count(results.len() as u64, "tensor"),
        amount(elements)
    ));

    let bars = histogram(&total, elements);
    let tallest = bars.iter().map(|bar| bar.1).max().unwrap_or(0).max(1);
    page.line(page.paint(Paint::Heading, format!("  {:>12}  {:>12}", "steps apart", "values")));
    for (label, count) in bars {
        let bar = "█".repeat((count as f64 / tallest as f64 * BAR as f64).ceil() as usize);
        page.line(format_args!(
            "  {label:>12}  {count:>12}  {}",
            page.paint(if label == "0" { Paint::Good } else { Paint::Warning }, bar)
        ));
    }

    let mut worst: Vec<_> =
        results.iter().filter(|result| result.2.most > 0 || result.2.nan_mismatches > 0).collect();
    worst.sort_by_key(|result| std::cmp::Reverse((result.2.nan_mismatches, result.2.most)));
    let row = |(tensor, format, distances): &&(&Tensor, String, Distances)| {
        let Distances { most, mismatches, nan_mismatches, worst_index, .. } = distances;
        let at = worst_index.map_or(String::new(), |index| index.to_string());
        format!(
            "{}\t{format}\t{most}\t{at}\t{mismatches}\t{nan_mismatches}\n",
            table::cell(&tensor.name, Kind::Foreign)
        )
    };
    if !worst.is_empty() {
        page.blank();
        let columns = [
            ("tensor", Kind::Foreign),
            ("format", Kind::Label),
            ("ulps", Kind::Bare),
            ("at index", Kind::Bare),
            ("mismatches", Kind::Bare),
            ("NaN", Kind::Bare),
        ];
        table::draw(page, &columns, &worst.iter().take(WORST).map(row).collect::<String>(), 2);
    }
    page.notes(
        (worst.len() > WORST).then(|| {
            format!("{} more tensors differ; --table lists them all.", worst.len() - WORST)
        }),
    );
    page.notes((total.mismatches > 0).then(|| {
        format!(
            "Farther apart than --max-ulp {allowed} allows: {}.",
            count(total.mismatches, "value")
        )
    }));
}
