//! The functions whose results depend on a format, not on rounding: the next value, and C's
//! integers.

use super::calculator::PLAIN_INTEGER;
use super::rational::to_integer;
use super::{Calculator, Op};
use crate::convert::{Encoded, Flags};
use crate::format::Class;
use crate::number::{Kind, Value};
use crate::round::Mode;

impl Calculator {
    /// `ilogb`, `lrint` and `lround`. Where C has no value, they give what x86-64 does.
    pub(super) fn plain_integer(&self, op: Op, x: &Value, random: u32) -> Encoded {
        let invalid = |n: i64| Encoded { code: (n as u64).into(), flags: Flags::INVALID };
        let (integer, flags) = match (op, x.kind()) {
            (Op::Ilogb, Kind::Infinite) => return invalid(i32::MAX.into()),
            (Op::Ilogb, _) => {
                return x.log2().map_or(invalid(i32::MIN.into()), |log2| Encoded {
                    flags: Flags::NONE,
                    ..invalid(log2)
                });
            }
            (Op::Lrint, _) => to_integer(x, self.working().rule.mode, random),
            _ => (to_integer(x, Mode::NearestAway, 0).0, Flags::NONE),
        };
        match self.plan(PLAIN_INTEGER).convert(&integer, 0) {
            Encoded { code, flags: Flags::NONE } => Encoded { code, flags },
            _ => invalid(i64::MIN),
        }
    }

    pub(super) fn next_after(&self, x: &Value, toward: &Value, random: u32) -> Encoded {
        let plan = self.working();
        let up = match x.compare(toward) {
            None => {
                let signalling = [x, toward].iter().any(|x| x.kind() == Kind::SignallingNan);
                return plan.convert(
                    &Value::special(
                        if signalling { Kind::SignallingNan } else { Kind::QuietNan },
                        false,
                    ),
                    0,
                );
            }
            Some(order) if order.is_eq() => return plan.convert(toward, random),
            Some(order) => order.is_lt(),
        };
        // `x` may be of another format, so its nearest value here may already be the next one.
        let nearest = plan.without_options().convert(x, 0).code;
        let passed = plan
            .format
            .decode(nearest)
            .compare(x)
            .is_some_and(|order| order.is_ne() && order.is_gt() == up);
        let next = if passed { Some(nearest) } else { plan.format.neighbour(nearest, up) };
        let value =
            next.map_or(Value::special(Kind::Infinite, !up), |code| plan.format.decode(code));
        let Encoded { code, flags } = plan.convert(&value, random);
        let raised = match plan.format.class(code) {
            Class::Infinite => Flags::OVERFLOWED,
            Class::Zero | Class::Subnormal => Flags::UNDERFLOWED,
            _ => Flags::NONE,
        };
        Encoded { code, flags: flags | raised }
    }
}
