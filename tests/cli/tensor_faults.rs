//! Damaged and hostile files.

use crate::checks::refuses;
use crate::support::{numbits, output};
use crate::tensors::{Scratch, fixture, npy};

fn safetensors(header: &str, data_len: usize) -> Vec<u8> {
    [&(header.len() as u64).to_le_bytes()[..], header.as_bytes(), &vec![0; data_len]].concat()
}

fn entry(name: &str, shape: &str, start: u64, end: u64) -> String {
    format!(r#""{name}":{{"dtype":"F32","shape":[{shape}],"data_offsets":[{start},{end}]}}"#)
}

#[test]
fn each_fault_is_named() {
    let scratch = Scratch::new();
    let mut damaged = fixture("stored.npz");
    damaged[300] ^= 1;
    for (name, bytes, part) in [
        ("a.safetensors", u64::MAX.to_le_bytes().to_vec(), "header claims"),
        (
            "b.safetensors",
            safetensors(&format!("{{{}}}", entry("w", "1000000000000", 0, 4_000_000_000_000)), 4),
            "truncated",
        ),
        (
            "c.safetensors",
            safetensors(&format!("{{{}}}", entry("w", "4294967296,4294967296", 0, 0)), 0),
            "not valid",
        ),
        (
            "d.safetensors",
            safetensors(&format!("{{{},{}}}", entry("w", "1", 0, 4), entry("w", "1", 4, 8)), 8),
            "duplicate name",
        ),
        (
            "e.safetensors",
            safetensors(&format!("{{{},{}}}", entry("v", "1", 0, 4), entry("w", "1", 0, 4)), 4),
            "not valid",
        ),
        ("f.safetensors", b"version https://git-lfs".to_vec(), "Git LFS"),
        ("a.npy", npy("<f4", false, "99999999999, 99999999999", &[]), "truncated"),
        ("b.npy", b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "64 KiB"),
        ("c.npy", fixture("object.npy"), "object array"),
        ("d.npy", fixture("structured.npy"), "structured"),
        ("e.npy", fixture("bf16.npy"), "--from bf16"),
        ("a.npz", damaged, "checksum"),
        ("a.bin", vec![0; 4], "--from"),
        ("a.txt", b"1\noops\n".to_vec(), "line 2"),
    ] {
        refuses(&format!("analyze {}", scratch.file(name, bytes)), "", part);
    }
    refuses(
        "analyze model.safetensors --tensor embeding.weight",
        "",
        "did you mean embedding.weight",
    );
}

#[test]
fn two_arrays_of_one_name_in_an_archive() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in ["one.npy", "two.npy"] {
        archive
            .start_file(
                name,
                zip::write::SimpleFileOptions::default()
                    .compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
        std::io::Write::write_all(&mut archive, &fixture("scalar.npy")).unwrap();
    }
    let mut bytes = archive.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(7).position(|name| name == b"two.npy") {
        bytes[at..at + 3].copy_from_slice(b"one");
    }
    let scratch = Scratch::new();
    refuses(&format!("analyze {}", scratch.file("w.npz", bytes)), "", "duplicate name");
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let scratch = Scratch::new();
    for name in ["f32_v1.npy", "shapes.safetensors", "compressed.npz"] {
        let bytes = fixture(name);
        for len in (0..bytes.len()).step_by(bytes.len() / 23) {
            numbits(&format!("analyze {}", scratch.file(name, &bytes[..len]))).assert().code(2);
        }
    }
}

#[test]
fn a_name_stays_text_in_every_view() {
    let scratch = Scratch::new();
    let file = scratch.file(
        "w.safetensors",
        safetensors(&format!("{{{}}}", entry(r#"=A1,\"\u001b[2J\u009b\n\t"#, "1", 0, 4)), 4),
    );
    for view in ["--table", "-p", "--csv", "--json"] {
        let text = output(&format!("analyze {file} -f f16 --fields tensor {view}"), "");
        assert!(text.lines().count() <= 3 && !text.contains(['\x1b', '\u{9b}', '\t']), "{text}");
        assert!(view != "--csv" || text.starts_with("tensor\n\"'=A1,"));
        assert!(
            view != "--json"
                || serde_json::from_str::<serde_json::Value>(&text).unwrap()["tensor"]
                    == "=A1,\"\x1b[2J\u{9b}\n\t"
        );
    }
}
