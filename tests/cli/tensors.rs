//! `analyze`, `cast` and `diff` on files that NumPy, ml_dtypes and torch wrote.

use std::fs;

use safetensors::SafeTensors;
use serde_json::Value;

use crate::checks::{condensed, gives, json_lines, mentions, refuses};
use crate::support::{numbits, output};

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A folder that goes away with the test.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn is_empty(&self) -> bool {
        self.0.path().read_dir().unwrap().next().is_none()
    }

    /// The bytes that `cast` writes to a file of this kind.
    pub fn cast(&self, arguments: &str, extension: &str) -> Vec<u8> {
        let path = self.path(&format!("cast.{extension}"));
        output(&format!("cast {arguments} --force -o {path}"), "");
        fs::read(path).unwrap()
    }
}

pub fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!(
        "{{'descr': '{descr}', 'fortran_order': {}, 'shape': ({shape}), }}\n",
        if fortran { "True" } else { "False" }
    );
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn figures_match_numpy_and_torchao() {
    let expected: Value = serde_json::from_slice(&fixture("expected.json")).unwrap();
    for file in ["model.safetensors", "sharded"] {
        let results =
            json_lines(&format!("analyze {file} -f f16,bf16,e4m3fn,e5m2,mxfp8,mxfp4 --json"));
        for theirs in expected["results"].as_array().unwrap() {
            let is_same = |ours: &&Value| {
                ours["tensor"] == theirs["tensor"]
                    && ours["format"]
                        .as_str()
                        .unwrap()
                        .starts_with(theirs["format"].as_str().unwrap())
            };
            let ours = results.iter().find(is_same).unwrap();
            for (field, theirs) in
                theirs.as_object().unwrap().iter().filter(|pair| pair.0 != "format")
            {
                let number =
                    |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
                let is_near = number(&ours[field])
                    .zip(number(theirs))
                    .is_some_and(|(a, b)| (a - b).abs() <= 1e-12 * b.abs());
                assert!(is_near || ours[field] == *theirs, "{field} is not {theirs}: {ours}");
            }
        }
    }
}

#[test]
fn cast_matches_ml_dtypes_and_keeps_the_rest() {
    for format in ["f16", "bf16", "e4m3fn", "e5m2"] {
        let (ours, theirs) = (
            Scratch::new()
                .cast(&format!("model.safetensors -f {format} --saturate"), "safetensors"),
            fixture(&format!("model.{format}.safetensors")),
        );
        let metadata =
            |bytes: &[u8]| SafeTensors::read_metadata(bytes).unwrap().1.metadata().clone();
        assert_eq!(metadata(&ours), metadata(&fixture("model.safetensors")));
        let (ours, theirs) =
            (SafeTensors::deserialize(&ours).unwrap(), SafeTensors::deserialize(&theirs).unwrap());
        assert!(
            ours.len() == theirs.len()
                && theirs.iter().all(|(name, tensor)| ours.tensor(name).unwrap() == tensor),
            "{format}"
        );
    }
}

#[test]
fn every_layout_reads_as_the_same_values() {
    let scratch = Scratch::new();
    let expected = scratch.cast("f32_v1.npy -f f32", "bin");
    let (raw, text) = (
        scratch.file("w.bin", &expected),
        scratch.file("w.txt", scratch.cast("f32_v1.npy -f f32", "txt")),
    );
    let files = [
        "f32_v2.npy",
        "f32_v3.npy",
        "f32_big_endian.npy",
        "f32_fortran.npy",
        "f32_3d_fortran.npy",
        "f64.npy",
        "stored.npz --tensor weight",
        "compressed.npz --tensor w*",
    ];
    for file in files.into_iter().chain([&*format!("{raw} --from f32"), &text]) {
        assert_eq!(scratch.cast(&format!("{file} -f f32"), "bin"), expected, "{file}");
    }
    assert_eq!(scratch.cast("f32_v1.npy -f f32", "npy"), fixture("f32_v1.npy"));
    for format in ["bf16", "e4m3fn", "e5m2", "e2m1"] {
        assert!(fixture(&format!("{format}.npy")).ends_with(
            &scratch.cast(&format!("f32_v1.npy -f {format} --allow-overflow"), "npy")[128..]
        ));
        output(&format!("diff f32_v1.npy {format}.npy -f {format}"), "");
    }
    scratch.cast("stored.npz -f f32", "npz");
    output(&format!("diff compressed.npz {} -f f32", scratch.path("cast.npz")), "");
}

#[test]
fn every_dtype_and_shape() {
    let ranges = condensed("analyze dtypes.safetensors -f f16 --fields dtype,min,max", "");
    for dtype in ["f64", "f32", "f16", "bf16", "e4m3fn", "e5m2", "e4m3fnuz", "e5m2fnuz", "e2m1"] {
        assert!(ranges.split('|').any(|line| line == format!("{dtype} -4 6")), "{dtype}: {ranges}");
    }
    assert!(ranges.contains("e8m0 0.125 16") && ranges.contains("bool 0 1"));
    gives(&[(
        "analyze scalar.npy empty.npy -f mxfp4 --fields tensor,shape,count,max,rmse,bytes",
        "scalar  1 1.5 0 17|empty 0x4 0   0",
    )]);
    let bits = Scratch::new();
    assert_eq!(
        condensed(
            &format!(
                "analyze {} --from bf16 -f f16 --fields dtype,max",
                bits.file("b.npy", npy("<u2", false, "1,", b"\xc0\x3f"))
            ),
            ""
        ),
        "bf16 1.5"
    );
}

/// Rows that are no whole number of blocks, over several pieces and boxes of a transposition.
#[test]
fn large_tensors_agree_with_streams_whatever_the_threads() {
    let (scratch, rows, columns) = (Scratch::new(), 131, 2051);
    let value = |row: usize, column: usize| {
        ((row * columns + column) as u32).wrapping_mul(0x9e37_79b1) as i32 as f32 / 1e9
    };
    let logical: Vec<f32> =
        (0..rows).flat_map(|row| (0..columns).map(move |column| value(row, column))).collect();
    let fortran: Vec<u8> = (0..columns)
        .flat_map(|column| (0..rows).flat_map(move |row| value(row, column).to_le_bytes()))
        .collect();
    let file = scratch.file("w.npy", npy("<f4", true, &format!("{rows}, {columns}"), &fortran));
    let text = |values: &[f32]| {
        values.iter().map(|&x| format!("{}\n", numbits::Value::from(x))).collect::<String>()
    };
    let cast = |options: &str| {
        String::from_utf8(scratch.cast(&format!("{file} {options}"), "txt")).unwrap()
    };

    assert_eq!(
        cast("-f e4m3 -r sr --seed 4"),
        output("encode e4m3 -r sr --seed 4 --fields value", &text(&logical))
    );
    assert!(cast("-f mxfp4 --store bf16").ends_with(&output(
        "encode mxfp4 --fields value",
        &text(&logical[(rows - 1) * columns..])
    )));
    let figures = ["1", "3"].map(|threads| {
        numbits(&format!("analyze {file} -r sr --json"))
            .env("NUMBITS_THREADS", threads)
            .assert()
            .success()
            .get_output()
            .stdout
            .clone()
    });
    assert_eq!(figures[0], figures[1]);
}

#[test]
fn text_is_exact_and_scales_follow_the_tensor() {
    let scratch = Scratch::new();
    let file = scratch.file("w.txt", "[0.15, -12.7, 1.00048828125000000001, nan, inf]");
    assert_eq!(scratch.cast(&format!("{file} -f f16"), "bin")[4..6], [0x01, 0x3c]);
    gives(&[
        (
            &format!("analyze {file} -f int8:scale=0.1 --fields min,nans,infs,overflows,max_error"),
            "-12.7 1 1 0 0.05",
        ),
        (
            &format!(
                "analyze {} -f int8:scale=auto,nvfp4 --fields scale,max_error",
                scratch.file("v.txt", "341376")
            ),
            "2688 0|127 0",
        ),
    ]);
    mentions("analyze model.safetensors", &["worst tensors", "outliers.weight", "nvfp4"]);
}

#[test]
fn cast_does_no_harm_unasked() {
    let scratch = Scratch::new();
    let cast = format!("cast model.safetensors -o {} -f", scratch.path("out.safetensors"));
    refuses(&format!("{cast} e4m3"), "", "'outliers.weight'");
    refuses(&format!("{cast} mxfp8 --store f16"), "", "--saturate");
    refuses(&format!("{cast} mxfp4"), "", "--store");
    refuses(&format!("{cast} e3m2"), "", "no type for e3m2");
    refuses(
        &format!("cast model.safetensors -f f32 -o {}", scratch.path("out.npy")),
        "",
        "--tensor",
    );
    refuses(
        &format!("cast specials.safetensors -f e2m1 -o {}", scratch.path("out.npz")),
        "",
        "NaN",
    );
    refuses(
        &format!(
            "cast specials.safetensors --tensor nonfinite -f mxfp8 --store f32 --saturate -o {}",
            scratch.path("out.npz")
        ),
        "",
        "its block holds",
    );
    assert!(scratch.is_empty());
    let (input, old) = (scratch.file("w.txt", "500 1e-9 0.3 inf"), scratch.file("old.txt", "old"));
    refuses(&format!("cast {input} -f f16 -o {old}"), "", "--force");
    assert_eq!(fs::read(&old).unwrap(), b"old");
    let run = numbits(&format!("cast {input} -f e4m3 --saturate --store e5m2 -o {old} --force"))
        .assert()
        .success();
    assert!(
        String::from_utf8_lossy(&run.get_output().stderr)
            .contains("1 clamped, 1 became zero, 0 rounded again")
    );
    assert_eq!(fs::read(&old).unwrap(), b"448\n0\n0.3125\n448\n");
}

#[test]
fn diff_counts_steps_and_sets_the_status() {
    let scratch = Scratch::new();
    let files = format!(
        "{} {}",
        scratch.file("a.txt", "0 1 2 nan 5"),
        scratch.file("b.txt", "-0 1.125 2.75 nan 5")
    );
    let fields = "--fields ulps,mismatches,worst_index,nan_mismatches";
    for (arguments, status, expected) in [
        ("e4m3 0 -0 -p".into(), 0, "0\n"),
        ("f16 --bits 0x8001 0x0001 -p".into(), 1, "2\n"),
        ("f128 -inf inf -p".into(), 1, "340271982327221393808117546439109771264\n"),
        ("f16 nan 1 -p".into(), 1, "\n"),
        (format!("e4m3 {files} {fields}"), 1, "3\t2\t2\t0\n"),
        (format!("e4m3 {files} {fields} --max-ulp 3"), 0, "3\t0\t2\t0\n"),
        (
            format!(
                "e4m3 {} {} {fields}",
                scratch.path("a.txt"),
                scratch.file("c.txt", "0 1 2 4 5")
            ),
            1,
            "0\t0\t\t1\n",
        ),
        ("f32_v1.npy f32_3d.npy -p".into(), 1, ""),
        ("model.safetensors shapes.safetensors -p".into(), 1, ""),
        ("model.safetensors sharded -p".into(), 0, "0\n0\n0\n0\n0\n"),
    ] {
        numbits(&format!("diff {arguments}")).assert().code(status).stdout(expected);
    }
    refuses("diff f32_v1.npy f16.npy", "", "say with -f");
}
