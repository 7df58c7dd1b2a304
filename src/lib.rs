//! Exact conversion between numbers and the bit patterns of numeric formats: bf16, fp8, fp4, int4
//! and any other that the `numbits` command knows.
//!
//! A [`Format`] says what each code stands for. A [`Plan`] rounds any [`Value`] to one, once, from
//! the exact input, as a [`Rounding`] says.
//!
//! ```
//! use numbits::{Flags, Plan, Rounding};
//!
//! let plan = Plan::new("bf16".parse()?, &Rounding::default())?;
//! let result = plan.encode(&"0.1".parse()?, 0)?;
//! assert_eq!((result.code, result.flags), (0x3dcd, Flags::INEXACT));
//! assert_eq!(plan.decode(result.code).to_string(), "0.10009765625");
//!
//! // Libraries disagree about overflow.
//! let like = |name: &str| Rounding { like: name.parse().ok(), ..Rounding::default() };
//! for (library, value) in [("cutlass", "448"), ("ml_dtypes", "nan")] {
//!     let plan = Plan::new("e4m3fn".parse()?, &like(library))?;
//!     assert_eq!(plan.decode(plan.encode(&500.0.into(), 0)?.code).to_string(), value);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

// Each module imports only from those above it.
mod text;

mod round;

mod number;

mod format;

mod convert;

mod scale;

mod arith;

mod stream;

mod tensor;

#[doc(hidden)]
pub mod cli;

#[cfg(fuzzing)]
pub mod fuzzing;

#[cfg(test)]
mod testing;

pub use convert::{Encoded, Flags, Library, NoNan, Plan, PlanError, Rounding};
pub use format::{Format, FormatError};
pub use number::{LiteralError, Value};
pub use round::Mode;
