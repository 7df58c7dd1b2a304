//! Running a compiled expression: its stack, its variables and its lists.

use std::ops::Range;
use std::rc::Rc;

use super::calculator::{FormatId, WORKING};
use super::syntax::Instruction;
use super::{Answer, ArithError, Calculator, Detail, Evaluation, Op, Outcome, Program, Scalar};
use crate::format::{Pattern, Radix};
use crate::number::Value;
use crate::text::quote;

/// The most list elements that one expression may go through.
const MAX_ELEMENTS: usize = 1 << 22;

#[derive(Clone)]
enum Item {
    /// Not rounded yet, since a cast takes a literal straight from its text.
    Literal {
        exact: Scalar,
        span: Range<usize>,
        hex: bool,
    },
    Done(Outcome),
    List(Rc<[Item]>),
}

/// How an expression's bit patterns are written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patterns {
    pub radix: Option<Radix>,
    /// Whether `0x3c00` alone means `bits(0x3c00)`.
    pub bare_hex: bool,
}

struct Interpreter<'a> {
    calculator: &'a mut Calculator,
    run: &'a mut Evaluation,
    text: &'a str,
    patterns: Patterns,
    stack: Vec<Item>,
    variables: Vec<Option<Item>>,
    elements: usize,
}

type Step<T> = Result<T, ArithError>;

impl Calculator {
    /// Runs `program`, which was compiled from `text`. `index` is its place in the input.
    pub fn evaluate(
        &mut self,
        program: &Program,
        text: &str,
        patterns: Patterns,
        index: u64,
        detail: Detail,
    ) -> Step<Answer> {
        self.forget_old_casts();
        Evaluation::run(index, detail, |run| {
            let (stack, variables) = (Vec::with_capacity(4), vec![None; program.variables]);
            let mut interpreter = Interpreter {
                calculator: self,
                run,
                text,
                patterns,
                stack,
                variables,
                elements: 0,
            };
            for (instruction, span) in &program.instructions {
                interpreter
                    .execute(instruction, span.clone())
                    .map_err(|error| error.at(span.clone()))?;
            }
            match interpreter.pop() {
                Item::Done(outcome) => Ok(outcome),
                Item::List(_) => {
                    Err(ArithError::new("the result is a list; reduce it with sum() or dot()"))
                }
                literal => interpreter.scalar(literal).map(Outcome::Number),
            }
        })
    }
}

impl Interpreter<'_> {
    fn pop(&mut self) -> Item {
        self.stack.pop().expect("the parser balances the stack")
    }

    fn execute(&mut self, instruction: &Instruction, span: Range<usize>) -> Step<()> {
        let literal = |value: &Value, hex, run: &Evaluation| Item::Literal {
            exact: Calculator::unrounded(value.clone(), run),
            span: span.clone(),
            hex,
        };
        let number = |scalar| Item::Done(Outcome::Number(scalar));
        let item = match instruction {
            Instruction::Literal(value) => literal(value, false, self.run),
            Instruction::HexInteger(value) if self.patterns.bare_hex => {
                let digits =
                    self.text[span.clone()].find('0').map_or(span.start, |sign| span.start + sign);
                self.execute(&Instruction::Bits(digits..span.end, None), span.clone())?;
                return if value.is_negative() {
                    self.execute(&Instruction::Apply(Op::Neg), span)
                } else {
                    Ok(())
                };
            }
            Instruction::HexInteger(value) => literal(value, true, self.run),
            &Instruction::Constant(constant, negative) => {
                let mut exact = Calculator::unrounded(
                    constant.value(&self.calculator.working().format, negative)?,
                    self.run,
                );
                if let Some(((op, operand), oracle)) =
                    constant.definition().zip(self.run.oracle.as_mut())
                {
                    exact.truth = oracle.constant(op, operand, negative).map(Box::new);
                }
                Item::Literal { exact, span, hex: false }
            }
            Instruction::Bits(pattern, name) => {
                let format = name
                    .clone()
                    .map_or(Ok(WORKING), |name| self.calculator.format_named(&self.text[name]))?;
                let code = Pattern::read(
                    self.text[pattern.clone()].as_bytes(),
                    self.patterns.radix,
                    &self.calculator.plan(format).format,
                );
                number(self.calculator.bits(code.map_err(ArithError::new)?, format, self.run))
            }
            Instruction::Load(slot) => {
                self.variables[*slot].clone().expect("the parser saw an assignment first")
            }
            Instruction::Store(slot) => {
                let item = self.pop();
                let item = self.map(item, &|this, item| match item {
                    Item::Done(_) if !this.calculator.assignment_rounds() => Ok(item),
                    item => this.cast(item, WORKING),
                })?;
                self.variables[*slot].insert(item).clone()
            }
            Instruction::Discard => {
                self.pop();
                return Ok(());
            }
            Instruction::Apply(op) => Item::Done(self.apply(*op)?),
            Instruction::Cast => {
                let (format, item) = (self.calculator.format_named(&self.text[span])?, self.pop());
                self.map(item, &|this, item| this.cast(item, format))?
            }
            Instruction::List(count) => {
                let items: Rc<[Item]> = self.stack.drain(self.stack.len() - count..).collect();
                if items.iter().any(|item| matches!(item, Item::List(_))) {
                    return Err(ArithError::new("a list holds numbers, not other lists"));
                }
                Item::List(items)
            }
            Instruction::Sum => {
                number(self.list("sum").and_then(|terms| self.accumulate(&terms, None))?)
            }
            Instruction::Dot => {
                number(self.two_lists("dot").and_then(|[v, w]| self.accumulate(&v, Some(&w)))?)
            }
            Instruction::ScaledDot => Item::Done(self.scaled_dot()?),
        };
        if !matches!(instruction, Instruction::Apply(_) | Instruction::Store(_)) {
            self.run.second = None;
        }
        self.stack.push(item);
        Ok(())
    }

    /// Changes a number, or each number of a list.
    fn map(&mut self, item: Item, change: &dyn Fn(&mut Self, Item) -> Step<Item>) -> Step<Item> {
        let Item::List(items) = item else { return change(self, item) };
        self.count_elements(items.len())?;
        items.iter().map(|item| change(self, item.clone())).collect::<Step<_>>().map(Item::List)
    }

    fn count_elements(&mut self, count: usize) -> Step<()> {
        self.elements += count;
        match self.elements > MAX_ELEMENTS {
            true => Err(ArithError::new(format_args!(
                "the expression goes through more than {MAX_ELEMENTS} list elements; use --op sum \
                 or --op dot"
            ))),
            false => Ok(()),
        }
    }

    fn cast(&mut self, item: Item, format: FormatId) -> Step<Item> {
        let scalar = match item {
            Item::Literal { .. } => self.round_literal(item, format)?,
            _ => self
                .scalar(item)
                .and_then(|x| self.calculator.convert(x, None, format, self.run))?,
        };
        Ok(Item::Done(Outcome::Number(scalar)))
    }

    fn round_literal(&mut self, item: Item, format: FormatId) -> Step<Scalar> {
        let Item::Literal { exact, span, hex } = item else {
            unreachable!("the item is a literal")
        };
        let text = &self.text[span.clone()];
        if hex && self.calculator.plan(format).format.float().is_some() {
            let message = format_args!(
                "{} looks like a bit pattern; write bits({text}) or pass --bits, or {text}p0 for the number",
                quote(text)
            );
            return Err(ArithError::new(message).at(span));
        }
        self.calculator.convert(exact, Some(text), format, self.run).map_err(|error| error.at(span))
    }

    /// The item as an operand.
    fn scalar(&mut self, item: Item) -> Step<Scalar> {
        match item {
            Item::Literal { .. } => self.round_literal(item, WORKING),
            Item::Done(Outcome::Number(scalar)) => Ok(scalar),
            Item::Done(Outcome::Boolean(holds, truth)) => {
                let truth =
                    truth.and_then(|truth| self.run.truth_of(&Value::integer(truth.into())));
                Ok(Scalar {
                    truth,
                    ..Calculator::unrounded(Value::integer(holds.into()), self.run)
                })
            }
            Item::List(_) => Err(ArithError::new(
                "this takes a single number, not a list; sum() and dot() take lists",
            )),
        }
    }

    /// The item as a power of two's exponent, which is not rounded.
    fn exponent(&mut self, item: Item) -> Step<Scalar> {
        if let Item::Literal { exact, .. } = item { Ok(exact) } else { self.scalar(item) }
    }

    fn apply(&mut self, op: Op) -> Step<Outcome> {
        let last = self.pop();
        match op.arity() {
            1 => self.scalar(last).and_then(|x| self.calculator.apply(op, &[x], self.run)),
            2 => {
                let first = self.pop();
                let operands = [
                    self.scalar(first)?,
                    if op == Op::Ldexp { self.exponent(last)? } else { self.scalar(last)? },
                ];
                self.calculator.apply(op, &operands, self.run)
            }
            _ => {
                let (second, first) = (self.pop(), self.pop());
                let operands = [self.scalar(first)?, self.scalar(second)?, self.scalar(last)?];
                self.calculator.apply(op, &operands, self.run)
            }
        }
    }

    fn list(&mut self, function: &str) -> Step<Rc<[Item]>> {
        let Item::List(items) = self.pop() else {
            return Err(ArithError::new(format_args!("{function} takes lists, such as [1, 2, 3]")));
        };
        self.count_elements(items.len())?;
        Ok(items)
    }

    fn two_lists(&mut self, function: &str) -> Step<[Rc<[Item]>; 2]> {
        let (second, first) = (self.list(function)?, self.list(function)?);
        if first.len() != second.len() {
            let lengths = format_args!(
                "{function}'s lists differ in length: {} and {}",
                first.len(),
                second.len()
            );
            return Err(ArithError::new(lengths));
        }
        Ok([first, second])
    }

    fn accumulate(&mut self, terms: &[Item], factors: Option<&[Item]>) -> Step<Scalar> {
        let mut total = Calculator::unrounded(Value::integer(0), self.run);
        for (i, term) in terms.iter().enumerate() {
            let term = self.scalar(term.clone())?;
            let factor = factors.map(|factors| self.scalar(factors[i].clone())).transpose()?;
            total = self.calculator.add_term(total, term, factor, self.run)?;
        }
        self.calculator.total(total, self.run)
    }

    fn scaled_dot(&mut self) -> Step<Outcome> {
        let (scale, lists) = (self.pop(), self.two_lists("scaled_dot")?);
        for (list, which) in lists.iter().zip(["first", "second"]) {
            let format_of = |item: &Item| match item {
                Item::Done(Outcome::Number(scalar)) => &self.calculator.plan_of(scalar).format,
                _ => &self.calculator.working().format,
            };
            if let Some(format) = list
                .iter()
                .map(format_of)
                .find(|format| format.width() != 8 || format.float().is_none())
            {
                return Err(ArithError::new(format_args!(
                    "scaled_dot's {which} list is {format}, but it must be an 8-bit float; cast \
                     it, as in f143([1, 2])"
                )));
            }
        }
        if matches!(scale, Item::List(_)) {
            return Err(ArithError::new("scaled_dot's scale is one integer, not a list"));
        }
        let scale = self.exponent(scale)?;
        let shown = || quote(scale.value.to_string());
        if scale.value.parity().is_none() {
            return Err(ArithError::new(format_args!(
                "scaled_dot's scale must be an integer, not {}",
                shown()
            )));
        }
        if !(-32.0..32.0).contains(&scale.value.to_f64()) {
            return Err(ArithError::new(format_args!(
                "scaled_dot's scale must lie in [-32, 32), and {} does not",
                shown()
            )));
        }
        let product = self.accumulate(&lists[0], Some(&lists[1]))?;
        self.calculator.apply(Op::Ldexp, &[product, scale], self.run)
    }
}
