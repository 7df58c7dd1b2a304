//! Running a command over its input: grouping tokens, reporting bad ones, and keeping the order.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Error, Result, anyhow};

use super::options::Input;
use super::view::{Printer, Sink, View};
use super::{Status, conclude};
use crate::stream::pipeline::{self, Turn};
use crate::stream::{Batch, Grouping, Reader, Syntax, Token};

/// Each thread holds a few MiB, and one thread reads, so more would add little.
pub const MAX_THREADS: usize = 6;
/// The bounds on one read. Within them, reads are sized to give about [`BATCH_OUTPUT`].
const READ: std::ops::RangeInclusive<usize> = 1 << 10..=1 << 18;
const BATCH_OUTPUT: usize = 1 << 19;
/// How many groups are answered one by one after the faster way has declined.
const SINGLY: usize = 64;

/// Tokens that are answered together.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub batch: &'a Batch,
    pub tokens: &'a [Token],
    /// How many tokens came before these.
    pub index: u64,
    pub from_arguments: bool,
}

/// A value that has no answer.
pub struct Fault(Box<(u64, String)>);

impl Fault {
    #[cold]
    pub fn new(token: Token, message: impl ToString) -> Fault {
        Fault(Box::new((token.line, message.to_string())))
    }

    pub fn into_error(self, unit: Option<&str>) -> Error {
        let (line, message) = *self.0;
        unit.map_or_else(|| anyhow!("{message}"), |unit| anyhow!("{unit} {line}: {message}"))
    }
}

impl<'a> Group<'a> {
    #[inline]
    pub fn text(&self, token: Token) -> Result<&'a [u8], Fault> {
        self.batch.text_of(token).map_err(|fault| Fault::new(token, fault))
    }
}

/// What a command does with each group of tokens.
pub(super) trait Job: Sync {
    /// One thread's own state.
    type Scratch: Default;

    fn grouping(&self) -> Grouping {
        Grouping::Count(1)
    }

    /// Whether each group depends on those before it.
    fn is_sequential(&self) -> bool {
        false
    }

    fn answer(
        &self,
        group: Group,
        scratch: &mut Self::Scratch,
        sink: &mut Sink,
    ) -> Result<(), Fault>;

    /// Answers as many whole groups from the start of `many` as a faster way can, just as
    /// [`Job::answer`] would, and returns the number of their tokens.
    fn answer_many(&self, _many: Group, _: &mut Self::Scratch, _: &mut Sink) -> usize {
        0
    }

    /// Called after each batch, in their order.
    fn end_batch(&self, _: &mut Self::Scratch) {}

    /// Called after the last batch, unless the input had an error.
    fn end_input(&self, _: &mut Sink) -> Result<Status> {
        Ok(Status::Done)
    }
}

struct Runner<'a, J> {
    job: &'a J,
    printer: &'a Printer,
    keep_going: bool,
    /// What a token's number counts. `None` for arguments.
    unit: Option<&'static str>,
}

/// Answers groups from token `at` on, until they end, one is at fault, or the sink is full.
fn answer_groups<J: Job>(
    job: &J,
    batch: &Batch,
    at: &mut usize,
    from_arguments: bool,
    scratch: &mut J::Scratch,
    sink: &mut Sink<'_>,
) -> Result<(), Fault> {
    let grouping = job.grouping();
    let mut rest = &batch.tokens[*at..];
    // After a fault more are likely, and each would waste a try at many.
    let (mut answered, mut singly) = (Ok(()), if *at > 0 { SINGLY } else { 0usize });
    while let Some(first) = rest.first().filter(|_| !sink.is_full()) {
        let index = batch.first_index + (batch.tokens.len() - rest.len()) as u64;
        if singly == 0 && !from_arguments {
            let answered = job.answer_many(
                Group { batch, tokens: rest, index, from_arguments },
                scratch,
                sink,
            );
            rest = &rest[answered..];
            singly = if answered == 0 { SINGLY } else { 0 };
            continue;
        }
        singly = singly.saturating_sub(1);
        let len = match grouping {
            Grouping::Count(count) => count.min(rest.len()),
            Grouping::Line => rest.iter().take_while(|token| token.line == first.line).count(),
        };
        let mark = sink.out.len();
        let tokens;
        (tokens, rest) = rest.split_at(len);
        if let Err(fault) =
            job.answer(Group { batch, tokens, index, from_arguments }, scratch, sink)
        {
            sink.out.truncate(mark);
            answered = Err(fault);
            break;
        }
    }
    *at = batch.tokens.len() - rest.len();
    answered
}

impl<J: Job> Runner<'_, J> {
    /// Answers a batch, and returns the size of its output. Nothing is written before `wait`
    /// returns.
    fn answer(
        &self,
        batch: &mut Batch,
        scratch: &mut J::Scratch,
        sink: &mut Sink,
        wait: impl Fn(),
    ) -> Result<usize> {
        let (mut at, mut written) = (0, 0);
        loop {
            let answered =
                answer_groups(self.job, batch, &mut at, self.unit.is_none(), scratch, sink);
            wait();
            written += sink.out.len();
            self.printer.flush(sink)?;
            match answered.map_err(|fault| fault.into_error(self.unit)) {
                Err(error) if self.keep_going => {
                    self.printer.report(&error);
                    sink.out.extend((sink.layout.view == View::Plain).then_some(b'\n'));
                }
                Err(error) => return Err(error),
                Ok(()) if at == batch.tokens.len() => break,
                Ok(()) => {}
            }
        }
        self.job.end_batch(scratch);
        batch.error.take().map_or(Ok(written), |error| Err(error.into()))
    }

    fn finish(&self, answered: Result<()>) -> Result<Status> {
        let mut sink = Sink::new(&self.printer.layout);
        let ended = answered
            .and_then(|()| self.job.end_input(&mut sink))
            .and_then(|status| self.printer.flush(&mut sink).map(|()| status));
        let printed = self.printer.finish();
        Ok(ended?.max(printed?))
    }
}

pub(super) fn run<J: Job>(
    job: &J,
    input: Input,
    printer: &Printer,
    keep_going: bool,
) -> Result<Status> {
    let mut runner = Runner { job, printer, keep_going, unit: None };
    let new_state = || (Batch::default(), J::Scratch::default(), Sink::new(&printer.layout), 0);
    let (stream, syntax) = match input {
        Input::Stream(stream, syntax) => (stream, syntax),
        Input::Arguments(mut batch) => {
            let (_, mut scratch, mut sink, _) = new_state();
            return runner
                .finish(runner.answer(&mut batch, &mut scratch, &mut sink, || {}).map(drop));
        }
    };
    runner.unit = Some(if matches!(syntax, Syntax::Raw(..)) { "word" } else { "line" });
    let mut reader = Reader::new(stream, syntax, job.grouping());
    let read_size = AtomicUsize::new(1 << 13);
    let answered = pipeline::run(
        if job.is_sequential() { 1 } else { MAX_THREADS },
        new_state,
        |(batch, .., size)| {
            *size = read_size.load(Relaxed);
            reader.next(batch, *size)
        },
        |(batch, scratch, sink, size), turn: &Turn<Error>| {
            match runner.answer(batch, scratch, sink, || _ = turn.wait()) {
                Ok(written) => read_size.store(
                    (*size * BATCH_OUTPUT / written.max(1))
                        .min(*size * 4)
                        .clamp(*READ.start(), *READ.end()),
                    Relaxed,
                ),
                // Another thread may be waiting for input that never comes, so this one ends the
                // process.
                Err(error) => std::process::exit(conclude(runner.finish(Err(error))) as i32),
            }
            Ok(())
        },
    );
    runner.finish(answered)
}
