//! What tools print around values: wrappers, addresses, declarations and listings.

/// Whether `name(` opens a printed array or scalar, as `array(`, `tensor(` and `np.float32(` do.
pub(super) fn is_wrapper(name: &[u8]) -> bool {
    let last = name.rsplit(|&byte| byte == b'.').next().unwrap_or(name).to_ascii_lowercase();
    let is_type =
        [&b"float"[..], b"bfloat", b"int", b"uint"].iter().any(|kind| last.starts_with(kind));
    is_type
        || [&b"array"[..], b"tensor", b"devicearray", b"matrix", b"longdouble"].contains(&&last[..])
}

/// Whether `name=` describes an array even where the wrapper was not copied with it.
pub(super) fn is_array_keyword(name: &[u8]) -> bool {
    [&b"dtype"[..], b"device", b"shape", b"size", b"requires_grad", b"grad_fn", b"weak_type"]
        .contains(&name)
}

/// The length of the spreadsheet error that `text` starts with. These look like comments.
pub(super) fn spreadsheet_error(text: &[u8]) -> Option<usize> {
    const ERRORS: [&str; 8] =
        ["#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!", "#SPILL!"];
    ERRORS.iter().find(|error| text.starts_with(error.as_bytes())).map(|error| error.len())
}

/// Whether a row with this label sums up the others.
#[inline]
pub(super) fn is_total_label(label: &[u8]) -> bool {
    [&b"total"[..], b"totals", b"total:", b"subtotal", b"grand total"]
        .iter()
        .any(|known| label.eq_ignore_ascii_case(known))
}

/// Whether the whole line is something that comes along when values are copied.
pub(super) fn is_chatter(line: &[u8]) -> bool {
    [&b"```"[..], b"Parameter containing:", b"(gdb)"].iter().any(|start| line.starts_with(start))
}

fn hex_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_hexdigit()).count()
}

/// The length of gdb's `0x4040 <name>:` at the start of a line.
pub(super) fn debugger_address(line: &[u8]) -> Option<usize> {
    let mut len = 2 + hex_digits(line.strip_prefix(b"0x")?);
    if line[len..].starts_with(b" <") {
        len += memchr::memmem::find(&line[len..], b">:")? + 1;
    }
    (line.get(len) == Some(&b':') && line.get(len + 1).is_none_or(u8::is_ascii_whitespace))
        .then_some(len + 1)
}

/// The length of `float w[3] =` or `x =` before an array, or of gdb's `$1 =`.
pub(super) fn declaration(line: &[u8]) -> Option<usize> {
    let starts_name = |word: &[u8]| {
        word.first().is_some_and(|&byte| byte.is_ascii_alphabetic() || b"_$*".contains(&byte))
    };
    if !starts_name(line) {
        return None;
    }
    let equals =
        line.iter().position(|byte| b"=(,;#".contains(byte)).filter(|&at| line[at] == b'=')?;
    let after = line[equals + 1..].trim_ascii_start();
    let wrapped =
        after.iter().position(|&byte| byte == b'(').is_some_and(|at| is_wrapper(&after[..at]));
    let opens_array =
        wrapped || after.first().is_none_or(|byte| b"[{".contains(byte)) || line[0] == b'$';
    (opens_array
        && line[..equals]
            .split(u8::is_ascii_whitespace)
            .all(|word| word.is_empty() || starts_name(word)))
    .then_some(equals + 1)
}

/// Whether the line starts with an offset as `xxd` prints it or, if it is the `first`, as `hexdump`
/// and `od` do.
pub(super) fn is_listing(line: &[u8], first: bool) -> bool {
    let digits = hex_digits(line);
    if digits >= 6 && line[digits..].starts_with(b": ") {
        return true;
    }
    let offset = first
        && (6..=8).contains(&digits)
        && line.starts_with(b"000")
        && line.get(digits) == Some(&b' ');
    let bytes = line[digits..].split(|&byte| byte == b'|').next().unwrap_or_default();
    let mut groups =
        bytes.split(u8::is_ascii_whitespace).filter(|group| !group.is_empty()).peekable();
    offset
        && groups.peek().is_some()
        && groups.all(|group| hex_digits(group) == group.len() && group.len() != digits)
}
