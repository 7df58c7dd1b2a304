//! What can go wrong in an expression, and where.

use std::ops::Range;

use crate::convert::NoNan;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct ArithError {
    pub message: String,
    /// The bytes of the expression that are at fault.
    pub span: Option<Range<usize>>,
    /// Whether the only trouble is that the format has no NaN.
    pub lacks_nan: bool,
}

impl ArithError {
    pub fn new(message: impl ToString) -> ArithError {
        ArithError { message: message.to_string(), span: None, lacks_nan: false }
    }

    /// Points at `span`, unless the error already points somewhere.
    pub fn at(self, span: Range<usize>) -> ArithError {
        ArithError { span: self.span.or(Some(span)), ..self }
    }
}

impl From<NoNan> for ArithError {
    fn from(error: NoNan) -> ArithError {
        ArithError {
            lacks_nan: true,
            ..ArithError::new(format_args!("this is invalid: it gives nan, and {error}"))
        }
    }
}
