//! Exact numbers, and their literals to and from text.
//!
//! A [`Value`] is any number. It is held as a [`Decimal`] or a [`Dyadic`] when it fits one, and as
//! a [`Ratio`] of big integers otherwise. An [`Estimate`] brackets a number in 128 bits, which is
//! nearly always enough to round it.

mod decimal;
mod dyadic;
mod estimate;
mod literal;
pub(crate) mod print;
mod ratio;
mod value;

pub(crate) use decimal::Decimal;
pub(crate) use dyadic::{Dyadic, Kind};
pub(crate) use estimate::{Estimate, Height, Settled};
pub use literal::LiteralError;
pub(crate) use literal::{
    is_grouped_number, is_hex_integer, parse_literal, parse_with_decimal_comma, short_hexfloat,
};
pub(crate) use ratio::{MAX_LOG2, Ratio};
pub(crate) use value::Repr;
pub use value::Value;
