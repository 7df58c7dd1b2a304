//! Expressions as text, compiled to instructions for a stack. Only the parser recurses, and only as
//! deep as the text nests.

use std::collections::HashMap;
use std::ops::Range;

use super::{ArithError, Op};
use crate::format::{Spec, names};
use crate::number::{Decimal, Value, is_hex_integer, parse_literal};
use crate::text::{count, quote, suggest};

const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Constant {
    Pi,
    E,
    Max,
    MinNormal,
    MinSubnormal,
    Eps,
}

const CONSTANTS: [(&str, Constant); 6] = [
    ("pi", Constant::Pi),
    ("e", Constant::E),
    ("max", Constant::Max),
    ("min_normal", Constant::MinNormal),
    ("min_subnormal", Constant::MinSubnormal),
    ("eps", Constant::Eps),
];

pub(crate) fn is_constant(name: &str) -> bool {
    CONSTANTS.iter().any(|pair| pair.0 == name)
}

#[derive(Clone, Debug)]
pub(super) enum Instruction {
    Literal(Value),
    /// Hex with neither a point nor an exponent, which only integer formats take.
    HexInteger(Value),
    /// A named number, and whether a minus stands before it.
    Constant(Constant, bool),
    /// The text of a bit pattern, and of its format's name if it has one.
    Bits(Range<usize>, Option<Range<usize>>),
    Load(usize),
    /// Leaves the value on the stack.
    Store(usize),
    Discard,
    Apply(Op),
    /// To the format that the instruction's span names.
    Cast,
    List(usize),
    Sum,
    Dot,
    ScaledDot,
}

/// A compiled expression. It can be reused, to save allocations.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// Each instruction, with its place in the text.
    pub(super) instructions: Vec<(Instruction, Range<usize>)>,
    pub(super) variables: usize,
}

impl Program {
    pub fn compile(&mut self, text: &str) -> Result<(), ArithError> {
        self.instructions.clear();
        let mut parser = Parser { text, at: 0, depth: 0, names: None, out: &mut self.instructions };
        parser.statements()?;
        self.variables = parser.names.map_or(0, |names| names.len());
        Ok(())
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    names: Option<HashMap<&'a str, usize>>,
    out: &'a mut Vec<(Instruction, Range<usize>)>,
}

type Parsed<T = ()> = Result<T, ArithError>;

impl<'a> Parser<'a> {
    /// Skips white space and comments, and returns what follows.
    #[inline]
    fn rest(&mut self) -> &'a str {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            if !rest.starts_with('#') && !rest.starts_with("//") {
                return rest;
            }
            self.at += rest.find('\n').unwrap_or(rest.len());
        }
    }

    #[inline]
    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn unexpected(&mut self, wanted: &str) -> ArithError {
        let len = self.rest().chars().next().map_or(0, char::len_utf8);
        let found =
            if len == 0 { "the end".into() } else { quote(&self.text[self.at..self.at + len]) };
        ArithError::new(format_args!("expected {wanted}, found {found}")).at(self.at..self.at + len)
    }

    fn expect(&mut self, token: &str) -> Parsed {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&format!("'{token}'"))) }
    }

    /// The operator that comes next, and its place.
    #[inline]
    fn operator(&mut self) -> Option<(Op, Range<usize>)> {
        let rest = self.rest();
        let first = *rest.as_bytes().first().filter(|first| !first.is_ascii_alphanumeric())?;
        let found = Op::SYMBOLS
            .iter()
            .find(|(symbol, _)| symbol.as_bytes()[0] == first && rest.starts_with(symbol));
        found.map(|&(symbol, op)| (op, self.at..self.at + symbol.len()))
    }

    /// The name that comes next, which may be empty.
    fn name(&mut self) -> &'a str {
        let rest = self.rest();
        let is_name = rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        let len = rest
            .bytes()
            .take_while(|&b| is_name && (b.is_ascii_alphanumeric() || b == b'_' || b == b'.'))
            .count();
        self.at += len;
        &rest[..len]
    }

    fn statements(&mut self) -> Parsed {
        loop {
            self.statement()?;
            let mut separated = false;
            while self.eat(";") {
                separated = true;
            }
            match (self.rest().is_empty(), separated) {
                (true, _) => return Ok(()),
                (_, true) => self.out.push((Instruction::Discard, self.at..self.at)),
                _ => return Err(self.unexpected("an operator")),
            }
        }
    }

    fn statement(&mut self) -> Parsed {
        let name = self.name();
        let span = self.at - name.len()..self.at;
        let rest = self.rest();
        let ends_after =
            |at: usize| rest[at..].trim_start().chars().next().is_none_or(|c| c == ';' || c == '#');
        let update = self.operator().filter(|(op, _)| !op.is_comparison() && !name.is_empty());
        match update {
            None if !name.is_empty() && rest.starts_with('=') && !rest.starts_with("==") => {
                self.at += 1;
                self.expression(0)?;
            }
            Some((op, symbol)) if rest[symbol.len()..].starts_with('=') => {
                self.variable(name, span.clone(), false)?;
                self.at = symbol.end + 1;
                self.expression(0)?;
                self.out.push((Instruction::Apply(op), symbol));
            }
            Some((op, symbol))
                if (rest.starts_with("++") || rest.starts_with("--")) && ends_after(2) =>
            {
                self.variable(name, span.clone(), false)?;
                self.at = symbol.end + 1;
                self.out.push((Instruction::Literal(Value::integer(1)), symbol.start..self.at));
                self.out.push((Instruction::Apply(op), symbol));
            }
            _ => {
                self.at = span.start;
                return self.expression(0);
            }
        }
        let names = self.names.get_or_insert_default();
        let next = names.len();
        self.out.push((Instruction::Store(*names.entry(name).or_insert(next)), span));
        Ok(())
    }

    /// Operands joined by operators that bind at least as tightly as `level`.
    fn expression(&mut self, level: u8) -> Parsed {
        self.signed()?;
        while let Some((op, span)) = self.operator() {
            let binding = match op {
                Op::Mul | Op::Div => 2,
                Op::Add | Op::Sub => 1,
                _ => 0,
            };
            if binding < level {
                break;
            }
            self.at = span.end;
            self.expression(binding + 1)?;
            self.out.push((Instruction::Apply(op), span));
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(ArithError::new(format_args!(
                "the expression nests more than {MAX_DEPTH} deep"
            ))
            .at(self.at..self.at));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// A power with any signs before it. A sign directly before a literal is part of it.
    fn signed(&mut self) -> Parsed {
        let Some((op @ (Op::Add | Op::Sub), sign)) = self.operator() else {
            return self.power();
        };
        self.at = sign.end;
        let (bare, before) =
            (self.operator().is_none() && !self.rest().starts_with('('), self.out.len());
        if bare {
            self.power()?
        } else {
            self.nested(Self::signed)?
        }
        if op == Op::Add {
            return Ok(());
        }
        match &mut self.out[before..] {
            [(Instruction::Literal(value) | Instruction::HexInteger(value), span)] if bare => {
                (*value, span.start) = (value.clone().with_sign(true), sign.start);
            }
            [(Instruction::Constant(_, negative), span)] if bare => {
                (*negative, span.start) = (true, sign.start)
            }
            _ => self.out.push((Instruction::Apply(Op::Neg), sign)),
        }
        Ok(())
    }

    fn power(&mut self) -> Parsed {
        let before = self.out.len();
        self.operand()?;
        let Some((Op::Pow, symbol)) = self.operator() else {
            return Ok(());
        };
        self.at = symbol.end;
        self.nested(Self::signed)?;
        // `2^-11` is one literal.
        if let [(Instruction::Literal(_), base), (Instruction::Literal(_), exponent)] =
            &self.out[before..]
            && &self.text[base.clone()] == "2"
            && let span = (base.start..exponent.end)
            && let Ok(value) = parse_literal(&self.text[span.clone()].replace(' ', ""))
        {
            self.out.splice(before.., [(Instruction::Literal(value), span)]);
            return Ok(());
        }
        self.out.push((Instruction::Apply(Op::Pow), symbol));
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        let (rest, start) = (self.rest(), self.at);
        if rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return self.number(rest);
        }
        if self.eat("(") {
            self.nested(|parser| parser.expression(0))?;
            return self.expect(")");
        }
        if self.eat("[") {
            let count = self.nested(|parser| parser.items("]"))?;
            self.out.push((Instruction::List(count), start..self.at));
            return Ok(());
        }
        let name = self.name();
        if name.is_empty() {
            return Err(self.unexpected("a number, a name or '('"));
        }
        // A format's parameters, or a NaN's note, go on past the name.
        let is_nan = name.eq_ignore_ascii_case("nan");
        match self.text.as_bytes().get(self.at) {
            Some(b':') => self.at += self.text[self.at..].find('(').unwrap_or(0),
            Some(b'(') if is_nan => {
                self.at += self.text[self.at..].find(')').map_or(0, |end| end + 1)
            }
            _ => {}
        }
        let span = start..self.at;
        if self.eat("(") {
            self.nested(|parser| parser.call(span))
        } else {
            self.variable(&self.text[span.clone()], span, true)
        }
    }

    fn number(&mut self, rest: &str) -> Parsed {
        let bytes = rest.as_bytes();
        let exponent_mark =
            if bytes.get(1).is_some_and(|second| second | 0x20 == b'x') { b'p' } else { b'e' };
        let continues = |&at: &usize| match bytes[at] {
            b'+' | b'-' => bytes[at - 1] | 0x20 == exponent_mark,
            b'#' => &bytes[..at] == b"1.",
            byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
        };
        let len = (0..bytes.len()).take_while(continues).count();
        let span = self.at..self.at + len;
        self.at = span.end;
        let instruction = match Decimal::parse(bytes, len, b'.') {
            Some(number) => Instruction::Literal(number.into()),
            None => {
                let value = parse_literal(&rest[..len])
                    .map_err(|error| ArithError::new(error).at(span.clone()))?;
                if is_hex_integer(&rest[..len]) {
                    Instruction::HexInteger(value)
                } else {
                    Instruction::Literal(value)
                }
            }
        };
        self.out.push((instruction, span));
        Ok(())
    }

    fn variable(&mut self, name: &str, span: Range<usize>, or_constant: bool) -> Parsed {
        let constant = || {
            let named = CONSTANTS
                .iter()
                .find(|pair| pair.0 == name)
                .map(|pair| Instruction::Constant(pair.1, false));
            named
                .or_else(|| parse_literal(name).ok().map(Instruction::Literal))
                .filter(|_| or_constant)
        };
        let slot = self.names.as_ref().and_then(|names| names.get(name));
        let instruction =
            slot.map(|&slot| Instruction::Load(slot)).or_else(constant).ok_or_else(|| {
                let mut known: Vec<&str> =
                    self.names.iter().flat_map(HashMap::keys).copied().collect();
                known.sort_unstable();
                let hint = suggest(
                    name,
                    known
                        .into_iter()
                        .chain(CONSTANTS.map(|pair| pair.0))
                        .filter(|_| name.len() > 1),
                );
                ArithError::new(format_args!(
                    "{} has no value{hint}; give it one first, as in x = 1.5; x * x",
                    quote(name)
                ))
                .at(span.clone())
            })?;
        self.out.push((instruction, span));
        Ok(())
    }

    /// Expressions between commas, up to `close`.
    fn items(&mut self, close: &str) -> Parsed<usize> {
        let mut count = 0;
        while !self.eat(close) {
            self.expression(0)?;
            count += 1;
            if !self.eat(",") {
                return if self.eat(close) {
                    Ok(count)
                } else {
                    Err(self.unexpected(&format!("',' or '{close}'")))
                };
            }
        }
        Ok(count)
    }

    fn call(&mut self, span: Range<usize>) -> Parsed {
        let name = &self.text[span.clone()];
        let (instruction, wanted, hint) = match (name, Op::named(name)) {
            ("bits", _) => return self.bits(span),
            (_, Some(op)) => (Instruction::Apply(op), op.arity(), ""),
            ("sum", _) => (Instruction::Sum, 1, ": a list, such as [1, 2, 3]"),
            ("dot", _) => (Instruction::Dot, 2, ": two lists"),
            ("scaled_dot", _) => {
                (Instruction::ScaledDot, 3, ": two lists, and the scale's power of two")
            }
            _ if Spec::is_named_by(name) => (Instruction::Cast, 1, ": a number or a list"),
            _ => {
                let functions =
                    Op::ALL.iter().map(|op| op.name()).chain(["sum", "dot", "scaled_dot", "bits"]);
                let hint = suggest(name, functions.chain(names::all()));
                return Err(ArithError::new(format_args!(
                    "{} is neither a function nor a format{hint}",
                    quote(name)
                ))
                .at(span));
            }
        };
        let given = self.items(")")?;
        if given != wanted {
            let wanted = count(wanted as u64, "argument");
            return Err(ArithError::new(format_args!(
                "{} takes {wanted}, not {given}{hint}",
                quote(name)
            ))
            .at(span));
        }
        self.out.push((instruction, span));
        Ok(())
    }

    fn bits(&mut self, name: Range<usize>) -> Parsed {
        let argument = |parser: &mut Self| {
            let (rest, start) = (parser.rest(), parser.at);
            parser.at += rest.find([',', ')']).unwrap_or(rest.len());
            start..parser.at
        };
        let pattern = argument(self);
        let format = self.eat(",").then(|| argument(self));
        self.expect(")")?;
        self.out.push((Instruction::Bits(pattern, format), name.start..self.at));
        Ok(())
    }
}
