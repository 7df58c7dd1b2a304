//! `decode` at work: from each token to its codes, and to their records.

use std::sync::LazyLock;

use anyhow::Result;

use crate::cli::commands::encode::jobs::no_nan;
use crate::cli::conversion::{Conversion, Origin, Subject};
use crate::cli::job::{Fault, Group, Job};
use crate::cli::tile::suits;
use crate::cli::values::{bad_pattern, code};
use crate::cli::view::{Field, Sink, View};
use crate::convert::{Encoded, Flags, Position, TILE};
use crate::format::{Format, Packing, Pattern, Radix, low_bits};
use crate::scale::Target;
use crate::stream::Token;
use crate::text::{list, quote};

/// How a token holds its codes.
#[derive(Clone, Copy)]
pub(super) enum Words {
    Single,
    Packed { high_first: bool },
    Raw(Packing),
}

/// One way to read a code and, with `--to`, to convert its value.
pub(super) struct Reading {
    pub source: Target,
    pub to: Option<Target>,
}

pub(super) struct Decoder {
    pub readings: Vec<Reading>,
    /// Whether each pattern picks its own formats from the readings.
    pub by_width: bool,
    pub radix: Option<Radix>,
    pub words: Words,
}

/// The scale of `0x7f:0x3`, and the text of its element.
#[inline(always)]
pub fn split_scale<'a>(
    group: &Group<'a>,
    token: Token,
    radix: Option<Radix>,
) -> Result<(u8, &'a [u8]), Fault> {
    static BYTE: LazyLock<Format> = LazyLock::new(|| Format::named("uint8"));
    let text = group.text(token)?;
    match text.iter().position(|&byte| byte == b':') {
        Some(colon) => {
            Ok((code(group, token, &text[..colon], radix, &BYTE)? as u8, &text[colon + 1..]))
        }
        None => Err(Fault::new(
            token,
            format_args!(
                "{} has no scale; a block format's code is SCALE:ELEMENT, as in 0x7f:0x3",
                quote(text)
            ),
        )),
    }
}

/// A code's place in the input.
#[derive(Clone, Copy)]
struct Place<'a> {
    token: Token,
    origin: Origin<'a>,
    scale: u8,
    lane: usize,
    lanes: usize,
}

impl Decoder {
    fn emit(
        &self,
        group: &Group,
        place: Place,
        id: usize,
        code: u128,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let Reading { source, to } = &self.readings[id];
        let index = group.index * place.lanes as u64 + place.lane as u64;
        let Some(target) = to else {
            let block = (place.scale, index >> source.block_len().trailing_zeros());
            sink.record(&Conversion {
                block,
                ..Conversion::of_code(Subject::of(source, id), place.origin, code)
            });
            return Ok(());
        };
        let (value, plan) = (source.decode(place.scale, code), target.plan());
        let Encoded { code, flags } = plan.convert(&value, plan.random(Position::at(index)));
        if flags.intersects(Flags::NO_NAN) {
            return Err(no_nan(group, place.token, target));
        }
        sink.raised |= flags;
        sink.record(&Conversion {
            input: Some(&value),
            flags,
            ..Conversion::of_code(Subject::of(target, id), place.origin, code)
        });
        Ok(())
    }

    fn emit_lanes(
        &self,
        group: &Group,
        place: Place,
        lanes: impl ExactSizeIterator<Item = u128>,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let count = lanes.len();
        for (lane, code) in lanes.enumerate() {
            (0..self.readings.len()).try_for_each(|id| {
                self.emit(group, Place { lane, lanes: count, ..place }, id, code, sink)
            })?;
            sink.end_value();
        }
        Ok(())
    }

    fn answer_by_width(&self, group: &Group, place: Place, sink: &mut Sink) -> Result<(), Fault> {
        let (token, text) = (place.token, place.origin.text);
        let formats = Pattern::parse(text, self.radix)
            .and_then(|pattern| pattern.formats())
            .map_err(|error| bad_pattern(group, token, error))?;
        if sink.layout.view == View::Plain && formats.len() > 1 {
            let names = list(formats.iter().map(|format| &format.name));
            return Err(Fault::new(
                token,
                format_args!(
                    "the plain view has no labels, so name a format with -f; {} fits {names}",
                    quote(text)
                ),
            ));
        }
        for (id, reading) in self.readings.iter().enumerate().filter(|(_, reading)| {
            formats.iter().any(|format| format.name == reading.source.format().name)
        }) {
            self.emit(
                group,
                place,
                id,
                code(group, token, text, self.radix, reading.source.format())?,
                sink,
            )?;
        }
        sink.end_value();
        Ok(())
    }
}

impl Job for Decoder {
    type Scratch = Vec<u128>;

    /// Gathers the codes first, so that writing them is one tight loop.
    fn answer_many(&self, many: Group, lanes: &mut Vec<u128>, sink: &mut Sink) -> usize {
        let [Reading { source, to: None }] = &self.readings[..] else { return 0 };
        let (format, has_blocks) = (source.format(), source.blocks().is_some());
        let width = format.width();
        if !suits(format)
            || sink.layout.view == View::Card
            || sink.layout.shows_any(&[Field::Input, Field::Line, Field::Block])
        {
            return 0;
        }
        let mut keys = Vec::with_capacity(2 * TILE);
        let mut gather = |token: Token| {
            let (scale, text) = if has_blocks {
                split_scale(&many, token, self.radix).ok()?
            } else {
                (0, many.batch.text_of(token).ok()?)
            };
            let key = |code: u128| u32::from(scale).wrapping_shl(width) | code as u32;
            match self.words {
                _ if keys.len() >= TILE => return None,
                Words::Single => keys.push(key(Pattern::read(text, self.radix, format).ok()?)),
                Words::Packed { high_first } => {
                    Pattern::read_lanes(text, self.radix, format, high_first, lanes).ok()?;
                    keys.extend(lanes.iter().map(|&code| key(code)));
                }
                Words::Raw(packing) => {
                    let word =
                        Some(packing.read(text)).filter(|&word| !packing.has_stray_bits(word))?;
                    keys.extend((0..packing.lanes).map(|lane| key(packing.code(word, lane))));
                }
            }
            Some(())
        };
        let answered = many.tokens.iter().take_while(|&&token| gather(token).is_some()).count();
        sink.lines(&keys, width + if has_blocks { 8 } else { 0 }, |at| Conversion {
            block: (keys[at].unbounded_shr(width) as u8, 0),
            ..Conversion::of_code(
                Subject::of(source, 0),
                Origin::default(),
                u128::from(keys[at]) & low_bits(width),
            )
        });
        answered
    }

    fn answer(&self, group: Group, lanes: &mut Vec<u128>, sink: &mut Sink) -> Result<(), Fault> {
        let token = group.tokens[0];
        let text = group.text(token)?;
        let place =
            Place { token, origin: Origin { text, line: token.line }, scale: 0, lane: 0, lanes: 1 };
        let element = |source: &Target| {
            if source.blocks().is_some() {
                split_scale(&group, token, self.radix)
            } else {
                Ok((0, text))
            }
        };
        let first = &self.readings[0].source;
        match self.words {
            Words::Single if self.by_width => self.answer_by_width(&group, place, sink),
            Words::Single => {
                for (id, Reading { source, .. }) in self.readings.iter().enumerate() {
                    let (scale, text) = element(source)?;
                    self.emit(
                        &group,
                        Place { scale, ..place },
                        id,
                        code(&group, token, text, self.radix, source.format())?,
                        sink,
                    )?;
                }
                sink.end_value();
                Ok(())
            }
            Words::Packed { high_first } => {
                let (scale, text) = element(first)?;
                Pattern::read_lanes(text, self.radix, first.format(), high_first, lanes)
                    .map_err(|error| bad_pattern(&group, token, error))?;
                self.emit_lanes(&group, Place { scale, ..place }, lanes.iter().copied(), sink)
            }
            Words::Raw(packing) => {
                let word = packing.read(text);
                if packing.has_stray_bits(word) {
                    let format = first.format();
                    return Err(Fault::new(
                        token,
                        format_args!(
                            "'{word:#x}' has bits set outside the {} of {format}; check the \
                             format and the byte order",
                            format.width()
                        ),
                    ));
                }
                let place = Place { origin: Origin { text: b"", ..place.origin }, ..place };
                self.emit_lanes(
                    &group,
                    place,
                    (0..packing.lanes).map(|lane| packing.code(word, lane)),
                    sink,
                )
            }
        }
    }
}
