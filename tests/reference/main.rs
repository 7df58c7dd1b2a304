//! Results against independent references: a naive table search, half, rustc_apfloat, and vectors
//! from MPFR, gfloat and the libraries that `--like` imitates.

#[path = "../cli/support.rs"]
mod support;

mod arithmetic;
mod narrow;
mod oracle;
mod stochastic;
mod vectors;
mod wide;
