//! Looking at 64 bytes at once, with one bit for each.

use multiversion::multiversion;
use wide::i8x32;

use super::Token;

/// The 64 bytes from `at`, which the padding after a batch's text always provides.
#[derive(Clone, Copy)]
struct Block([i8x32; 2]);

impl Block {
    #[inline(always)]
    fn at(text: &[u8], at: usize) -> Block {
        Block(bytemuck::pod_read_unaligned(&text[at..at + 64]))
    }

    #[inline(always)]
    fn mask(self, test: impl Fn(i8x32) -> i8x32) -> u64 {
        u64::from(test(self.0[0]).to_bitmask()) | u64::from(test(self.0[1]).to_bitmask()) << 32
    }
}

#[inline(always)]
fn is(bytes: i8x32, byte: u8) -> i8x32 {
    bytes.simd_eq(i8x32::splat(byte.cast_signed()))
}

#[inline(always)]
fn within(bytes: i8x32, first: u8, last: u8) -> i8x32 {
    bytes.simd_gt(i8x32::splat(first.cast_signed() - 1))
        & bytes.simd_lt(i8x32::splat(last.cast_signed() + 1))
}

/// Splits `text[from..end]` at white space and at `separator`, up to the first byte that is neither
/// those nor plainly part of a value. Returns where it stopped, and the line there.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub(super) fn plain_words(
    text: &[u8],
    from: usize,
    end: usize,
    separator: u8,
    mut line: u64,
    tokens: &mut Vec<Token>,
) -> (usize, u64) {
    let (mut in_word, mut start) = (0, 0);
    for at in (from..end).step_by(64) {
        let block = Block::at(text, at);
        let newlines = block.mask(|bytes| is(bytes, b'\n'));
        let spaces = newlines
            | block.mask(|bytes| is(bytes, b' ') | is(bytes, b'\t') | is(bytes, separator));
        // A comma before a space is never inside a number.
        let spaces = spaces | block.mask(|bytes| is(bytes, b',')) & spaces >> 1;
        let plain = block.mask(|bytes| {
            let letters = within(bytes | i8x32::splat(0x20), b'a', b'z');
            letters | within(bytes, b'0', b'9') | within(bytes, b'-', b'.') | is(bytes, b'+')
        });
        // A colon inside a word joins a scale to an element; at a word's end, it follows an
        // address.
        let next_is_plain =
            plain >> 1 | u64::from(text.get(at + 64).is_some_and(u8::is_ascii_digit)) << 63;
        let words = (plain | block.mask(|bytes| is(bytes, b':')) & next_is_plain) & !spaces;
        let stop = (!(words | spaces)).trailing_zeros().min((end - at).min(64) as u32);
        let before_stop = !u64::MAX.unbounded_shl(stop);

        let edges = words ^ (words << 1 | in_word);
        let (mut starts, mut ends) = (edges & words, edges & !words & before_stop);
        let line_at = |bit: u32| line + u64::from((newlines & !(u64::MAX << bit)).count_ones());
        if in_word == 1 && ends != 0 {
            tokens.push(Token { start, end: at as u32 + ends.trailing_zeros(), line });
            ends &= ends - 1;
        }
        tokens.extend((0..ends.count_ones()).map(|_| {
            let (first, after) = (starts.trailing_zeros(), ends.trailing_zeros());
            (starts, ends) = (starts & starts.wrapping_sub(1), ends & ends.wrapping_sub(1));
            Token { start: at as u32 + first, end: at as u32 + after, line: line_at(first) }
        }));
        start = if starts == 0 { start } else { at as u32 + starts.trailing_zeros() };
        in_word = words >> 63;
        line += u64::from((newlines & before_stop).count_ones());
        if stop < 64 {
            return (at + stop as usize, line);
        }
    }
    (end, line)
}

/// The positions of three bytes in `text[from..end]`, in order.
pub(super) struct Marks<'a> {
    text: &'a [u8],
    bytes: [u8; 3],
    /// Where the next block starts.
    next: usize,
    end: usize,
    found: u64,
}

impl Marks<'_> {
    pub fn new(text: &[u8], from: usize, end: usize, bytes: [u8; 3]) -> Marks<'_> {
        Marks { text, bytes, next: from, end, found: 0 }
    }
}

impl Iterator for Marks<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            let len = self.end.checked_sub(self.next).filter(|&len| len > 0)?;
            let [a, b, c] = self.bytes;
            let found = Block::at(self.text, self.next)
                .mask(|bytes| is(bytes, a) | is(bytes, b) | is(bytes, c));
            self.found = found & !u64::MAX.unbounded_shl(len.min(64) as u32);
            self.next += 64;
        }
        let at = self.next - 64 + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(at)
    }
}
