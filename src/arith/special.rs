//! Results that need no arithmetic: C23's special cases, and the operations that only pick or
//! compare.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::Op;
use crate::convert::Flags;
use crate::number::{Kind, Value};

/// A result before rounding, with the flags that the operation itself raises.
pub(super) type Exact = (Value, Flags);

const ONE: Value = Value::integer(1);

fn exactly(value: Value) -> Option<Exact> {
    Some((value, Flags::NONE))
}

fn integer(n: i128) -> Option<Exact> {
    exactly(Value::integer(n))
}

fn zero(negative: bool) -> Option<Exact> {
    exactly(Value::integer(0).with_sign(negative))
}

fn infinity(negative: bool) -> Option<Exact> {
    exactly(Value::special(Kind::Infinite, negative))
}

fn pole(negative: bool) -> Option<Exact> {
    Some((Value::special(Kind::Infinite, negative), Flags::DIVIDE_BY_ZERO))
}

fn invalid() -> Option<Exact> {
    Some((Value::NAN, Flags::INVALID))
}

#[inline]
fn is_infinite(x: &Value) -> bool {
    x.kind() == Kind::Infinite
}

fn is_signalling(x: &Value) -> bool {
    x.kind() == Kind::SignallingNan
}

/// The truth of a comparison or a test, except `isnormal`, which depends on a format.
pub(super) fn test(op: Op, operands: &[Value]) -> (bool, Flags) {
    let x = &operands[0];
    let Some(y) = operands.get(1) else {
        let holds = match op {
            Op::IsNan => x.is_nan(),
            Op::IsInf => is_infinite(x),
            Op::IsFinite => x.is_finite(),
            Op::IsNormal => x.is_finite() && !x.is_zero(),
            _ => x.is_negative(),
        };
        return (holds, Flags::NONE);
    };
    let order = x.compare(y);
    let holds = match op {
        Op::Equal => order == Some(Equal),
        Op::NotEqual => order != Some(Equal),
        Op::Less => order == Some(Less),
        Op::LessOrEqual => matches!(order, Some(Less | Equal)),
        Op::Greater => order == Some(Greater),
        _ => matches!(order, Some(Greater | Equal)),
    };
    let quiet = matches!(op, Op::Equal | Op::NotEqual) && !operands.iter().any(is_signalling);
    (holds, Flags::INVALID.when(order.is_none() && !quiet))
}

/// The result, if it is a special case. Otherwise the operands lie in the operation's domain, and
/// only those of `atan`, `atan2` can be infinite.
#[inline]
pub(super) fn special_case(op: Op, operands: &[Value]) -> Option<Exact> {
    let (x, y) = (&operands[0], &operands[operands.len().min(2) - 1]);
    let quieted =
        |negative| exactly(if x.is_nan() { Value::NAN } else { x.clone() }.with_sign(negative));
    match op {
        Op::Neg => quieted(!x.is_negative()),
        Op::Abs => quieted(false),
        Op::Copysign => quieted(y.is_negative()),
        Op::Add | Op::Sub | Op::Mul | Op::Fma if operands.iter().all(Value::is_finite) => None,
        _ if operands.iter().any(Value::is_nan) => with_nan(op, operands, x, y),
        Op::Fma => fma(x, y, &operands[2]),
        Op::Pow => pow(x, y),
        _ if operands.len() == 2 => binary(op, x, y),
        _ if x.is_zero() => at_zero(op, x),
        _ if is_infinite(x) => at_infinity(op, x),
        _ => at_domain_edge(op, x),
    }
}

fn with_nan(op: Op, operands: &[Value], x: &Value, y: &Value) -> Option<Exact> {
    let zero_times_infinity = |a: &Value, b| a.is_zero() && is_infinite(b);
    match op {
        _ if operands.iter().any(is_signalling) => invalid(),
        Op::Fma if zero_times_infinity(x, y) || zero_times_infinity(y, x) => invalid(),
        Op::Pow if y.is_zero() || x.compare(&ONE) == Some(Equal) => integer(1),
        Op::Hypot if is_infinite(x) || is_infinite(y) => infinity(false),
        Op::Fmax | Op::Fmin if !x.is_nan() => exactly(x.clone()),
        Op::Fmax | Op::Fmin if !y.is_nan() => exactly(y.clone()),
        _ => exactly(Value::NAN),
    }
}

fn fma(x: &Value, y: &Value, addend: &Value) -> Option<Exact> {
    match binary(Op::Mul, x, y) {
        Some((product, Flags::NONE)) => binary(Op::Add, &product, addend),
        None => exactly(addend.clone()),
        invalid => invalid,
    }
}

#[inline]
fn binary(op: Op, x: &Value, y: &Value) -> Option<Exact> {
    let (x_infinite, y_infinite) = (is_infinite(x), is_infinite(y));
    let any_infinite = x_infinite || y_infinite;
    let unlike = x.is_negative() != y.is_negative();
    match op {
        Op::Add | Op::Sub if x_infinite && y_infinite && unlike == (op == Op::Add) => invalid(),
        Op::Add | Op::Sub if x_infinite => exactly(x.clone()),
        Op::Add | Op::Sub if y_infinite => infinity(y.is_negative() != (op == Op::Sub)),
        Op::Mul if any_infinite && (x.is_zero() || y.is_zero()) => invalid(),
        Op::Mul if any_infinite => infinity(unlike),
        Op::Div if (x_infinite && y_infinite) || (x.is_zero() && y.is_zero()) => invalid(),
        Op::Div if x_infinite => infinity(unlike),
        Op::Div if y_infinite => zero(unlike),
        Op::Div if y.is_zero() => pole(unlike),
        Op::Hypot if any_infinite => infinity(false),
        Op::Hypot if x.is_zero() || y.is_zero() => exactly(if x.is_zero() { y } else { x }.abs()),
        Op::Fdim if x.compare(y) != Some(Greater) => zero(false),
        Op::Fdim if any_infinite => infinity(false),
        Op::Fmax | Op::Fmin => {
            let x_larger = x.compare(y) == Some(Greater) || (unlike && y.is_negative());
            exactly(if x_larger == (op == Op::Fmax) { x } else { y }.clone())
        }
        Op::Fmod | Op::Remainder if x_infinite || y.is_zero() => invalid(),
        Op::Fmod | Op::Remainder if y_infinite || x.is_zero() => exactly(x.clone()),
        Op::Ldexp if x_infinite || x.is_zero() => exactly(x.clone()),
        Op::Atan2 if !y.is_negative() && (x.is_zero() || (y_infinite && !x_infinite)) => {
            zero(x.is_negative())
        }
        _ => None,
    }
}

fn pow(x: &Value, y: &Value) -> Option<Exact> {
    let against_one = x.cmp_magnitude(&ONE);
    let negative = x.is_negative() && y.parity() == Some(true);
    if y.is_zero() || (against_one == Equal && (!x.is_negative() || is_infinite(y))) {
        integer(1)
    } else if is_infinite(y) || is_infinite(x) || x.is_zero() {
        match (against_one == Greater) != y.is_negative() {
            true if x.is_zero() && y.is_finite() => pole(negative),
            true => infinity(negative),
            false => zero(negative),
        }
    } else if x.is_negative() && y.parity().is_none() {
        invalid()
    } else {
        None
    }
}

fn at_zero(op: Op, x: &Value) -> Option<Exact> {
    match op {
        Op::Exp | Op::Exp2 | Op::Cos | Op::Cosh | Op::Erfc => integer(1),
        Op::Log | Op::Log2 | Op::Log10 | Op::Logb => pole(true),
        Op::Rsqrt | Op::Tgamma => pole(x.is_negative()),
        Op::Lgamma => pole(false),
        Op::Acosh => invalid(),
        Op::Acos => None,
        _ => exactly(x.clone()),
    }
}

fn at_infinity(op: Op, x: &Value) -> Option<Exact> {
    let negative = x.is_negative();
    match op {
        Op::Sin | Op::Cos | Op::Tan | Op::Asin | Op::Acos | Op::Atanh => invalid(),
        Op::Sqrt
        | Op::Rsqrt
        | Op::Log
        | Op::Log2
        | Op::Log10
        | Op::Log1p
        | Op::Acosh
        | Op::Tgamma
            if negative =>
        {
            invalid()
        }
        Op::Exp | Op::Exp2 if negative => zero(false),
        Op::Expm1 if negative => integer(-1),
        Op::Rsqrt | Op::Modf => zero(negative),
        Op::Tanh | Op::Erf => exactly(ONE.with_sign(negative)),
        Op::Erfc => integer(if negative { 2 } else { 0 }),
        Op::Cosh | Op::Lgamma | Op::Logb => infinity(false),
        Op::Atan => None,
        _ => exactly(x.clone()),
    }
}

#[inline]
fn at_domain_edge(op: Op, x: &Value) -> Option<Exact> {
    let negative = x.is_negative();
    let against_one = || x.cmp_magnitude(&ONE);
    match op {
        Op::Sqrt | Op::Rsqrt | Op::Log | Op::Log2 | Op::Log10 | Op::Acosh if negative => invalid(),
        Op::Log | Op::Log2 | Op::Log10 if against_one() == Equal => zero(false),
        Op::Log1p | Op::Asin | Op::Acos | Op::Atanh | Op::Acosh => {
            match (op, against_one(), negative) {
                (Op::Log1p, _, false) | (Op::Acosh, Greater, _) => None,
                (Op::Acosh, Less, _) | (_, Greater, _) => invalid(),
                (Op::Log1p | Op::Atanh, Equal, _) => pole(negative),
                (Op::Acos | Op::Acosh, Equal, false) => zero(false),
                _ => None,
            }
        }
        Op::Tgamma if negative && x.parity().is_some() => invalid(),
        Op::Lgamma if negative && x.parity().is_some() => pole(false),
        Op::Lgamma if x.parity().is_some() && x.cmp_magnitude(&Value::integer(2)).is_le() => {
            zero(false)
        }
        _ => None,
    }
}
