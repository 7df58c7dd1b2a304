//! Input as ordered batches of tokens, and the threads that work through them.
//!
//! One thread at a time reads and splits, so all state that crosses a batch's border stays in one
//! place. Tokens are then parsed, converted and printed in parallel, and written in order.

mod batch;
mod column;
mod lexer;
mod literal;
mod noise;
pub(crate) mod pipeline;
mod reader;
mod scan;
#[cfg(test)]
mod tests;
mod tile;

pub(crate) use batch::{Batch, Grouping, Token};
pub(crate) use column::Column;
pub(crate) use literal::{Notation, is_word};
pub(crate) use reader::{MAX_TOKEN, Reader, StreamError, Syntax};
