//! `encode` a group at a time: a value alone, or with the others of its block or byte.

use anyhow::Result;

use super::tiles::Tiles;
use crate::cli::cards;
use crate::cli::conversion::{Absent, Conversion, Origin, Subject, write_bits};
use crate::cli::job::{Fault, Group, Job};
use crate::cli::values::Literals;
use crate::cli::view::{Field, Record, Sink};
use crate::convert::{Encoded, Flags, Position, Wanted};
use crate::format::Packing;
use crate::number::{Value, print};
use crate::scale::Target;
use crate::stream::{Grouping, Token};
use crate::text::quote;

/// Answers each value on its own.
pub(super) struct Encoder {
    pub targets: Vec<Target>,
    pub literals: Literals,
    pub implicit: bool,
    pub packing: Option<Packing>,
    pub raw: bool,
    /// What to ask of the vector kernels, if they can serve.
    pub wanted: Option<Wanted>,
}

impl Encoder {
    /// How many values need each other: those of a block or of a byte.
    pub fn group_len(&self) -> usize {
        self.targets
            .iter()
            .map(Target::block_len)
            .fold(self.packing.map_or(1, |packing| packing.lanes), usize::max)
    }
}

#[cold]
pub fn no_nan(group: &Group, token: Token, target: &Target) -> Fault {
    let text = quote(group.batch.text_of(token).unwrap_or_default());
    Fault::new(
        token,
        format_args!(
            "{text} needs a NaN, and {}; replace it with a number, or see --like",
            target.plan().no_nan()
        ),
    )
}

impl Job for Encoder {
    type Scratch = Tiles;

    fn answer_many(&self, many: Group, tiles: &mut Tiles, sink: &mut Sink) -> usize {
        tiles.answer(self, many, sink)
    }

    fn answer(&self, group: Group, _: &mut Tiles, sink: &mut Sink) -> Result<(), Fault> {
        let token = group.tokens[0];
        for (id, target) in self.targets.iter().enumerate() {
            let (plan, subject) = (target.plan(), Subject::of(target, id));
            let value = self.literals.value(&group, token, &plan.format)?;
            let Encoded { code, flags } =
                plan.convert(&value, plan.random(Position::at(group.index)));
            let origin = Origin { text: group.text(token)?, line: token.line };
            sink.raised |= flags;
            match (flags.intersects(Flags::NO_NAN), &self.packing) {
                (true, _) if self.implicit => sink.record(&Absent(subject, origin)),
                (true, _) => return Err(no_nan(&group, token, target)),
                (_, Some(packing)) => {
                    packing.write(&mut sink.out, packing.word([code]));
                    return Ok(());
                }
                (_, None) => sink.record(&Conversion {
                    input: Some(&value),
                    flags,
                    ..Conversion::of_code(subject, origin, code)
                }),
            }
        }
        sink.end_value();
        Ok(())
    }
}

/// One target's values and results for a group.
#[derive(Default)]
pub(super) struct Column {
    pub values: Vec<Value>,
    pub elements: Vec<Encoded>,
    pub scales: Vec<u8>,
}

impl Column {
    pub fn fill(
        &mut self,
        literals: &Literals,
        group: &Group,
        tokens: impl Iterator<Item = Token>,
        first: u64,
        target: &Target,
    ) -> Result<(), Fault> {
        self.values.clear();
        for token in tokens {
            self.values.push(literals.value(group, token, target.format())?);
        }
        target.encode_all(&self.values, Position::at(first), &mut self.elements, &mut self.scales);
        Ok(())
    }
}

/// The record of the value `at` in `group`. `scales` are those of the group's blocks.
#[inline(always)]
pub(super) fn record<'a>(
    group: &Group<'a>,
    at: usize,
    target: &'a Target,
    id: usize,
    result: Encoded,
    scales: &[u8],
) -> Conversion<'a> {
    let (token, shift) = (group.tokens[at], target.block_len().trailing_zeros());
    let origin = Origin { text: group.batch.text_of(token).unwrap_or_default(), line: token.line };
    let block =
        (target.blocks().map_or(0, |_| scales[at >> shift]), (group.index + at as u64) >> shift);
    Conversion {
        flags: result.flags,
        block,
        ..Conversion::of_code(Subject::of(target, id), origin, result.code)
    }
}

/// Answers values that need each other: those of a block or of a byte. It also draws the cards that
/// show several results.
pub(super) struct Together(pub Encoder);

impl Job for Together {
    type Scratch = (Vec<Column>, Tiles);

    fn grouping(&self) -> Grouping {
        Grouping::Count(self.0.group_len())
    }

    fn answer_many(&self, many: Group, (_, tiles): &mut Self::Scratch, sink: &mut Sink) -> usize {
        tiles.answer(&self.0, many, sink)
    }

    fn answer(
        &self,
        group: Group,
        (columns, _): &mut Self::Scratch,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let Encoder { targets, literals, .. } = &self.0;
        columns.resize_with(targets.len(), Column::default);
        for (column, target) in columns.iter_mut().zip(targets) {
            column.fill(literals, &group, group.tokens.iter().copied(), group.index, target)?;
            let raised =
                column.elements.iter().fold(Flags::NONE, |raised, element| raised | element.flags);
            sink.raised |= raised;
            if raised.intersects(Flags::NO_NAN) && !sink.layout.is_open {
                let at = column
                    .elements
                    .iter()
                    .take_while(|element| !element.flags.intersects(Flags::NO_NAN))
                    .count();
                return Err(no_nan(&group, group.tokens[at], target));
            }
        }
        let result = |id: usize, at: usize| {
            let Column { values, elements, scales } = &columns[id];
            Conversion {
                input: Some(&values[at]),
                ..record(&group, at, &targets[id], id, elements[at], scales)
            }
        };
        match sink.layout.is_open {
            true => draw_cards(sink, targets, group.tokens.len(), &result),
            false => self.0.write(sink, group.tokens.len(), |at| columns[0].elements[at], result),
        }
        Ok(())
    }
}

impl Encoder {
    /// Writes `len` values' results. `first` gives those of the first target, without the rest of
    /// their records.
    #[inline(always)]
    pub fn write<'a>(
        &self,
        sink: &mut Sink,
        len: usize,
        first: impl Fn(usize) -> Encoded,
        result: impl Fn(usize, usize) -> Conversion<'a>,
    ) {
        let Some(packing) = self.packing else {
            return sink.side_by_side(len, self.targets.len(), result);
        };
        for lanes in (0..len).step_by(packing.lanes).map(|at| at..len.min(at + packing.lanes)) {
            let code = packing.word(lanes.clone().map(|at| first(at).code));
            if self.raw {
                packing.write(&mut sink.out, code);
            } else {
                let flags = lanes.clone().fold(Flags::NONE, |flags, at| flags | first(at).flags);
                sink.line(&Byte(Conversion { code, flags, ..result(0, lanes.start) }));
            }
        }
    }
}

fn draw_cards<'a>(
    sink: &mut Sink,
    targets: &[Target],
    len: usize,
    result: &dyn Fn(usize, usize) -> Conversion<'a>,
) {
    if targets[0].blocks().is_none() {
        let results: Vec<Conversion> = (0..targets.len()).map(|id| result(id, 0)).collect();
        return results.chunk_by(|a, b| a.format() == b.format()).for_each(|same_format| {
            cards::comparison(
                &mut sink.page(),
                same_format,
                same_format[0].input.expect("an encoded value"),
            )
        });
    }
    for (id, blocks) in
        targets.iter().enumerate().filter_map(|(id, target)| Some((id, target.blocks()?)))
    {
        let elements: Vec<Conversion> = (0..len).map(|at| result(id, at)).collect();
        elements
            .chunks(blocks.block.len())
            .for_each(|block| cards::block(&mut sink.page(), blocks, block));
    }
}

/// A byte of packed codes, in the place of its first one.
struct Byte<'a>(Conversion<'a>);

impl Record for Byte<'_> {
    #[inline(always)]
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        if field == Field::Code && self.0.subject.blocks.is_some() {
            self.0.write(Field::ScaleBits, out);
            out.push(b':');
        }
        match field {
            Field::Code | Field::Bits => write_bits(out, self.0.code, 2),
            Field::Hex => print::hex(out, self.0.code, 2),
            Field::Binary => print::binary(out, self.0.code, 8),
            _ => self.0.write(field, out),
        }
    }
}
