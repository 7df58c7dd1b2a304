//! Running the binary.

use assert_cmd::Command;

/// The binary with these arguments, which are split at spaces outside single quotes.
pub fn numbits(arguments: &str) -> Command {
    let words = arguments.split('\'').enumerate().flat_map(|(i, part)| {
        if i % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_numbits"));
    command
        .args(words)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))
        .env_remove("CLICOLOR_FORCE");
    command.timeout(std::time::Duration::from_secs(120));
    command
}

/// What a successful run prints.
pub fn output(arguments: &str, input: &str) -> String {
    String::from_utf8(
        numbits(arguments).write_stdin(input).assert().success().get_output().stdout.clone(),
    )
    .unwrap()
}
