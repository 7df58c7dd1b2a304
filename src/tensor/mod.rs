//! Tensor files: reading and writing them, and what a cast does to their values.
//!
//! Data is read by position, a piece at a time, so memory does not grow with a file.

mod analyze;
mod cast;
mod diff;
mod elements;
pub(crate) mod files;
mod pieces;
mod restore;
mod statistics;
mod survey;

use std::fmt;

pub(crate) use analyze::{Analysis, Wanted, analyze};
pub(crate) use cast::{Cast, cast};
pub(crate) use diff::{Distances, compare};
pub(crate) use files::{OpenOptions, TensorFile};
pub(crate) use pieces::Progress;
pub(crate) use survey::{Exponents, Survey};

use crate::format::Format;
use crate::text::quote;

/// A file that cannot be read or written, or a cast that would do harm.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct TensorError(String);

type Result<T> = std::result::Result<T, TensorError>;

impl TensorError {
    fn new(message: impl ToString) -> TensorError {
        TensorError(message.to_string())
    }

    /// Says which file or tensor the error is about.
    fn about(self, subject: impl fmt::Display) -> TensorError {
        TensorError(format!("{subject}: {}", self.0))
    }
}

impl From<std::io::Error> for TensorError {
    fn from(error: std::io::Error) -> TensorError {
        match error.kind() {
            std::io::ErrorKind::UnexpectedEof => TensorError::new("the file is truncated"),
            _ => TensorError::new(error),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dtype {
    Number(Box<Format>),
    Bool,
    /// Numbers as text, each exactly what was typed.
    Text,
    /// Pairs of floats, which are copied but not converted.
    Complex,
    /// Bytes whose format the file does not record, under this description.
    Untyped(String),
}

impl Dtype {
    fn named(name: &str) -> Dtype {
        Dtype::Number(Box::new(Format::named(name)))
    }

    pub fn format(&self) -> Option<&Format> {
        if let Dtype::Number(format) = self { Some(format) } else { None }
    }
}

impl fmt::Display for Dtype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Dtype::Number(format) => format.fmt(f),
            Dtype::Bool => f.write_str("bool"),
            Dtype::Text => f.write_str("text"),
            Dtype::Complex => f.write_str("complex"),
            Dtype::Untyped(description) => f.write_str(description),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Tensor {
    pub name: String,
    pub shape: Vec<u64>,
    pub count: u64,
    pub dtype: Dtype,
    /// Whether a cast converts it. Integers and booleans pass through, unless `--from` says what
    /// they hold.
    pub is_weights: bool,
    /// Its place among all the file's tensors by name, for stochastic rounding.
    ordinal: u64,
    storage: files::Storage,
}

impl Tensor {
    fn new(name: String, shape: Vec<u64>, dtype: Dtype, storage: files::Storage) -> Tensor {
        let count = if shape.contains(&0) { 0 } else { shape.iter().product() };
        let is_weights =
            dtype == Dtype::Text || dtype.format().is_some_and(|format| format.float().is_some());
        Tensor { name, shape, count, dtype, is_weights, ordinal: 0, storage }
    }

    /// The length of the last axis, along which blocks run.
    pub fn row_len(&self) -> u64 {
        self.shape.last().copied().unwrap_or(1).max(1)
    }

    /// The bytes that it takes in its file.
    pub fn stored_bytes(&self) -> u64 {
        self.storage.len(self.count)
    }

    fn label(&self) -> String {
        format!("tensor {}", quote(&self.name))
    }
}
