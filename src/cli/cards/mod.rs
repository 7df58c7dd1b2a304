//! The views for people that are more than a table of fields.

mod analysis;
mod bits;
mod block;
mod differences;
mod format;
mod grid;
mod libraries;
mod notes;
mod scale;
mod trace;
mod value;

pub use analysis::analysis;
pub use bits::meaning;
pub use block::block;
pub use differences::{file_differences, value_difference};
pub use format::format;
pub use grid::grid;
pub use libraries::comparison;
pub use scale::{rounded_scale, scale_for_amax};
pub use trace::{calculation, calculations_footer, event_name};
pub use value::conversion;

use super::conversion::Subject;

/// `bf16, nearest-even, saturating`.
fn format_and_rounding(subject: &Subject) -> String {
    let rounding = subject.rounding();
    let how = rounding
        .like
        .map_or_else(|| rounding.mode.name().to_owned(), |library| format!("like {library}"));
    let extras = [
        rounding.via.as_ref().map(|via| format!("via {via}")),
        rounding.saturate.then(|| "saturating".into()),
        rounding.flush_to_zero.then(|| "flushing to zero".into()),
    ];
    [subject.name(), how]
        .into_iter()
        .chain(extras.into_iter().flatten())
        .collect::<Vec<_>>()
        .join(", ")
}
