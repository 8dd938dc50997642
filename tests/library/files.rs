use std::io::{self, Read};

use irview::{Error, Format, Source, code};
use proptest::prelude::*;

use crate::{properties::seeded, support::SAMPLES};

/// Gives at most `step` bytes to each read, as a slow pipe does.
pub struct Trickle<'a> {
    pub bytes: &'a [u8],
    pub step: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.bytes).take(self.step as u64).read(buffer)
    }
}

fn stream(bytes: &[u8], step: usize, format: Format) -> Result<String, Error> {
    let mut out = Vec::new();
    Source::new("pipe", Trickle { bytes, step }).write(format, &mut out)?;
    Ok(String::from_utf8(out).unwrap())
}

fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace(' ', "\x1b[01;38;5;208m\x1b[K \x1b(B\x1b[m").into(),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn however_it_was_saved_and_however_it_arrives(sample in 0..SAMPLES.len(), step in 1..80usize) {
        let (language, text) = SAMPLES[sample];
        for bytes in as_saved(text) {
            prop_assert_eq!(stream(&bytes, step, Format::Html)?, code(language, text).to_html());
        }
    }
}

#[test]
fn damage_is_shown_not_dropped() {
    let text = stream(b"\na\rb \x1b[2J \xe9 \x1b[3", 1, Format::Text).unwrap();
    assert_eq!(text, "\na\rb \x1b[2J \u{fffd} \x1b[3");
}

#[test]
fn binary_input_is_refused_with_its_cause() {
    let error = |bytes| stream(bytes, 100, Format::Text).unwrap_err().to_string();
    assert!(error(b"BC\xc0\xde5\x14\0\0").contains("llvm-dis"));
    assert!(error(b"r\0e\0t\0").contains("UTF-16"));
    assert_eq!(error(b"\x7fELF\x02\x01\x01\0"), "pipe: this is a binary file: it has a NUL byte");
    assert!(stream(b"\t.byte 0 # \0\n", 100, Format::Text).is_ok());
}

#[test]
fn open_takes_the_language_from_the_name_and_carries_errors() {
    let file = tempfile::Builder::new().suffix(".SIL").tempfile().unwrap();
    assert_eq!(irview::open(&file).language().name(), "sil");
    file.as_file().set_len(irview::MAX_INPUT as u64 + 1).unwrap();
    assert!(irview::open(&file).to_string().ends_with("larger than the limit of 1 GiB"));
    assert!(irview::open("gone.ll").to_string().starts_with("irview: error: gone.ll: "));
}

#[test]
fn content_chooses_among_the_languages_of_one_extension() {
    let file = tempfile::Builder::new().suffix(".s").tempfile().unwrap();
    for (language, text) in [("ptx", ".target sm_80\nret;\n"), ("asm", "ret void\n"), ("asm", "")] {
        std::fs::write(&file, text).unwrap();
        assert_eq!(irview::open(&file).language().name(), language);
        let mut html = Vec::new();
        Source::open(&file).unwrap().write(Format::Html, &mut html).unwrap();
        assert_eq!(html, code(language, text).to_html().as_bytes());
    }
}

#[test]
fn carriage_returns_end_lines_where_nothing_else_does() {
    let read = |text: &str| Source::new("pipe", text.as_bytes()).into_text().unwrap();
    assert_eq!([read("a\rb\r"), read("1%\r2%\r\n")], ["a\nb\n", "1%\r2%\n"]);
}

#[test]
fn lone_crs_end_lines_in_a_stream_as_in_a_whole_file() {
    for size in [1, 3, 100] {
        assert_eq!(stream(b"a\rb\r", size, Format::Text).unwrap(), "a\nb\n");
        assert_eq!(stream(b"1%\r2%\r\n", size, Format::Text).unwrap(), "1%\r2%\n");
    }
}
