//! The core: from any value to a code of any format, with IEEE 754's flags.

mod deviation;
mod encoder;
mod flags;
mod kernel;
mod plan;
pub(crate) mod profile;
mod random;
mod shortest;
mod slice;
#[cfg(test)]
mod tests;
mod widener;

pub(crate) use deviation::Deviation;
pub use flags::Flags;
pub(crate) use kernel::{Blur, Lane, TILE};
pub use plan::{Encoded, NoNan, Plan, PlanError, Rounding};
pub use profile::Library;
pub(crate) use random::Position;
pub(crate) use shortest::write_shortest;
pub(crate) use slice::{Converted, Lanes, Wanted};
pub(crate) use widener::Widener;
