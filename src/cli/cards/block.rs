//! The card of one block: its amax, its scale, each element, and the bytes.

use super::format_and_rounding;
use crate::cli::conversion::{Conversion, bits as hex};
use crate::cli::view::numbers::{brief, rounded, shown, signed, with_power};
use crate::cli::view::{Kind, Page, table};
use crate::convert::{Deviation, Flags};
use crate::format::{ScaleRule, Scaling};
use crate::number::Value;
use crate::scale::BlockPlan;
use crate::text::count;

/// Why a block with this `amax` gets its scale.
pub(super) fn scale_reason(blocks: &BlockPlan) -> String {
    let max = blocks.spec.element.max();
    let (top, max) = (max.log2().unwrap_or(0), brief(&max));
    match &blocks.block.scaling {
        Scaling::Mx(ScaleRule::Floor) => format!("floor(log2 amax) - {top}"),
        Scaling::Mx(ScaleRule::Ceil) => format!("ceil(log2 amax) - {top}"),
        Scaling::Mx(ScaleRule::Even) => format!("floor(log2 rounded amax) - {top}"),
        Scaling::Mx(ScaleRule::Rceil) => format!("ceil(log2(amax / {max}))"),
        Scaling::Nv(None) => format!("amax / {max}, rounded to e4m3fn"),
        Scaling::Nv(Some(_)) => format!("amax / {max} / tensor scale, rounded to e4m3fn"),
    }
}

/// The elements' bits one after another, the first lowest.
fn packed_bytes(elements: &[Conversion]) -> String {
    let width = elements[0].format().width() as usize;
    let mut bytes = vec![0u8; (elements.len() * width).div_ceil(8)];
    for (i, element) in elements.iter().enumerate() {
        for bit in 0..width {
            bytes[(i * width + bit) / 8] |=
                ((element.code >> bit) as u8 & 1) << ((i * width + bit) % 8);
        }
    }
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// `elements` are those of one block, and each has its input.
pub fn block(page: &mut Page, blocks: &BlockPlan, elements: &[Conversion]) {
    let (scale, number) = elements[0].block;
    let inputs: Vec<Value> = elements.iter().filter_map(|element| element.input.cloned()).collect();
    let amax = BlockPlan::amax(&inputs);
    page.title(&format!(
        "block {number} as {}: {}",
        format_and_rounding(&elements[0].subject),
        count(inputs.len() as u64, "value")
    ));

    let errors: Vec<Option<Value>> = elements
        .iter()
        .zip(&inputs)
        .map(|(element, input)| {
            Deviation::Absolute.exact(&element.value(), input, element.format())
        })
        .collect();
    let clipped = inputs.iter().filter(|input| blocks.clips(scale, input)).count();
    let vanished =
        |element: &Conversion, input: &Value| element.value().is_zero() && !input.is_zero();
    let lost =
        elements.iter().zip(&inputs).filter(|(element, input)| vanished(element, input)).count();
    let largest = elements[0].value_of(blocks.spec.element.max_code());
    let sizes: Vec<f64> = errors.iter().flatten().map(|error| error.to_f64().abs()).collect();
    let rms = (sizes.iter().map(|size| size * size).sum::<f64>() / sizes.len() as f64).sqrt();
    let worst = errors.iter().flatten().max_by(|a, b| a.cmp_magnitude(b));

    let amax_text = elements.iter().zip(&inputs).find(|pair| {
        pair.1.is_finite() && pair.1.near_ratio().is_none() && pair.1.cmp_magnitude(&amax).is_eq()
    });
    page.labelled(
        "  amax     ",
        &amax_text.map_or_else(|| shown(&amax, 40), |pair| pair.0.origin.shown()),
    );
    let reason = if amax.is_finite() {
        scale_reason(blocks)
    } else {
        "a NaN or an infinity makes the whole block NaN".into()
    };
    page.labelled(
        "  scale    ",
        &format!("{scale:#04x}, {}, from {reason}", with_power(&blocks.scale_value(scale), 20)),
    );
    if amax.is_finite() {
        page.labelled(
            "  range    ",
            &format!("up to {}: {clipped} clipped, {lost} became zero", brief(&largest)),
        );
        page.labelled(
            "  error    ",
            &worst.map_or("not computed".into(), |worst| {
                format!("largest {}, rms {}", rounded(&worst.abs(), 3), rounded(&rms.into(), 3))
            }),
        );
    }
    page.labelled("  bytes    ", &packed_bytes(elements));
    page.blank();

    let mut cells = String::new();
    for ((element, input), error) in elements.iter().zip(&inputs).zip(&errors) {
        let note = match () {
            _ if blocks.clips(scale, input) => "clipped",
            _ if vanished(element, input) => "to zero",
            _ if element.flags == Flags::NONE => "exact",
            _ => "",
        };
        let (text, bits, own) = (
            element.origin.shown(),
            hex(element.format(), element.code),
            element.format().decode(element.code),
        );
        let error = error.as_ref().map_or(String::new(), |error| signed(error, 3));
        cells +=
            &format!("{text}\t{bits}\t{own}\t{}\t{error}\t{note}\n", shown(&element.value(), 60));
    }
    let columns = [
        ("input", Kind::Foreign),
        ("bits", Kind::Label),
        ("element", Kind::Label),
        ("value", Kind::Exact),
        ("error", Kind::Measure),
        ("note", Kind::Label),
    ];
    table::draw(page, &columns, &cells, 2);
    let can_clip = matches!(blocks.block.scaling, Scaling::Mx(ScaleRule::Floor | ScaleRule::Even));
    page.notes((clipped > 0 && can_clip).then_some(
        "This rule can leave the amax above the largest element. --scale-rule rceil does not, at \
         the cost of a coarser scale.",
    ));
}
