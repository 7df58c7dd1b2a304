//! Exact expressions that stand for one value: `2**127*(2-2**-23)`, `max/2`, `1+eps`.

use std::sync::LazyLock;

use super::syntax::{Constant, Instruction};
use super::truth::{MAX_BITS, Oracle};
use super::{ArithError, Op, Program};
use crate::format::Format;
use crate::number::{MAX_LOG2, Value};
use crate::round::Mode;

/// π and e to 1024 bits, which is past the precision of every format.
static IRRATIONALS: LazyLock<[Value; 2]> = LazyLock::new(|| {
    [Constant::Pi, Constant::E].map(|constant| {
        let (op, operand) = constant.definition().expect("an irrational constant");
        Oracle::new(1024).constant(op, operand, false).expect("a constant is within bounds").value
    })
});

impl Constant {
    /// The function and the operand that give an irrational constant.
    pub(super) fn definition(self) -> Option<(Op, i128)> {
        match self {
            Constant::Pi => Some((Op::Acos, -1)),
            Constant::E => Some((Op::Exp, 1)),
            _ => None,
        }
    }

    pub(super) fn value(self, format: &Format, negative: bool) -> Result<Value, ArithError> {
        let value = match self {
            Constant::Pi => Some(IRRATIONALS[0].clone()),
            Constant::E => Some(IRRATIONALS[1].clone()),
            Constant::Max => Some(format.max()),
            Constant::MinNormal => format.min_normal(),
            Constant::MinSubnormal => format.min_subnormal(),
            Constant::Eps => Some(format.eps()),
        };
        let value =
            value.ok_or_else(|| ArithError::new(format_args!("{format} has no such value")))?;
        Ok(value.clone().with_sign(value.is_negative() != negative))
    }
}

/// The exact value of `text`, where `max` and its kin are those of `format`.
pub(crate) fn evaluate_formula(text: &str, format: &Format) -> Result<Value, ArithError> {
    let mut program = Program::default();
    program.compile(text)?;
    let (mut stack, mut oracle) = (Vec::new(), Oracle::new(0));
    for (instruction, span) in program.instructions {
        let value = match instruction {
            Instruction::Literal(value) => Ok(value),
            Instruction::HexInteger(value) if format.float().is_none() => Ok(value),
            Instruction::HexInteger(_) => {
                Err(ArithError::new("hex needs a point or an exponent here, as in 0x1p3"))
            }
            Instruction::Constant(constant, negative) => constant.value(format, negative),
            Instruction::Apply(
                op @ (Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Neg | Op::Pow),
            ) => {
                let operands = stack.split_off(stack.len() - op.arity());
                oracle.rational(op, &operands, Mode::NearestEven).flatten().ok_or_else(|| {
                    ArithError::new(format_args!(
                        "this has no exact value within 2^±{MAX_LOG2} and {MAX_BITS} bits; \
                         `numbits arith` gives a rounded one"
                    ))
                })
            }
            _ => Err(ArithError::new(
                "a value takes only + - * / ^ and constants; for more, use `numbits arith`",
            )),
        };
        stack.push(value.map_err(|error| error.at(span))?);
    }
    Ok(stack.pop().expect("an expression leaves a value"))
}
