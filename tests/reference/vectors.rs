//! The committed vectors. A line `$ ARGUMENTS` starts a section, and each line after it is `INPUT
//! => OUTPUT`.

use crate::support::output;

fn check(name: &str) {
    let text =
        std::fs::read_to_string(format!("{}/tests/vectors/{name}.txt", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    let sections: Vec<&str> = text.split("\n$ ").skip(1).collect();
    assert!(!sections.is_empty());
    for section in sections {
        let arguments = section.lines().next().unwrap();
        let cases: Vec<(&str, &str)> =
            section.lines().filter_map(|line| line.split_once(" => ")).collect();
        let results = output(
            arguments,
            &cases.iter().map(|case| format!("{}\n", case.0)).collect::<String>(),
        );
        assert_eq!(results.lines().count(), cases.len(), "{arguments}");
        for (line, (input, expected)) in results.lines().zip(cases) {
            assert_eq!(line.replace('\t', " "), expected, "{input} through {arguments}");
        }
    }
}

#[test]
fn gfloat_and_ml_dtypes_formats() {
    check("formats");
}

#[test]
fn mpfr_functions() {
    check("functions");
}

#[test]
fn libraries() {
    ["like_ml_dtypes", "like_torch", "like_torchao", "like_onnx"].into_iter().for_each(check);
}
