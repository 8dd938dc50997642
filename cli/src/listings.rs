//! `irview languages` and `irview themes`.

use std::io::{self, Write};

use anyhow::Result;
use irview::{Format, Language, Theme};

const SAMPLE: &str = r#"%sum = call fast float @add(ptr %p, i32 42) ; "text""#;

pub fn languages() -> Result<()> {
    let mut out = io::stdout().lock();
    for language in Language::all() {
        let extensions = language.extensions().iter().map(|extension| format!(".{extension}"));
        let others: Vec<_> =
            language.aliases().iter().map(|a| a.to_string()).chain(extensions).collect();
        writeln!(out, "{:<12}{:<18}{}", language.name(), language.title(), others.join(" "))?;
    }
    Ok(())
}

pub fn themes() -> Result<()> {
    let mut out = io::stdout().lock();
    for name in Theme::names() {
        match Format::for_stdout() {
            Format::Ansi => {
                writeln!(out, "{name:<20}{}", irview::code("llvm", SAMPLE).theme(&name).to_ansi())?
            }
            _ => writeln!(out, "{name}")?,
        }
    }
    Ok(())
}
