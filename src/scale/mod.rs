//! Choosing scales: powers of two, scales for an amax, and the quantisation of blocks.

mod block;
mod block_slice;
pub(crate) mod power;
mod target;
#[cfg(test)]
mod tests;

pub(crate) use block::BlockPlan;
pub(crate) use block_slice::{largest_magnitude, spread};
pub(crate) use target::Target;
