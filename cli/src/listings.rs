//! `irview languages`, `irview themes` and `irview completions`.

use std::io::{self, Write};

use anyhow::Result;
use irview::{Format, Language, Theme};

const SAMPLE: &str = r#"%sum = call fast float @add(ptr %p, i32 42) ; "text""#;

pub fn languages() -> Result<()> {
    let mut out = io::stdout().lock();
    let installed = Language::installed();
    for language in Language::all().chain(installed.iter().flatten().cloned()) {
        let extensions = language.extensions().iter().map(|extension| format!(".{extension}"));
        let others: Vec<_> =
            language.aliases().iter().map(|a| a.to_string()).chain(extensions).collect();
        writeln!(out, "{:<12}{:<18}{}", language.name(), language.title(), others.join(" "))?;
    }
    Ok(installed.into_iter().try_for_each(|language| language.map(drop))?)
}

pub fn completions(shell: clap_complete::Shell, command: clap::Command) -> Result<()> {
    // Any name is allowed, but a shell can offer the known ones.
    fn with_names(command: clap::Command) -> clap::Command {
        let offer = |option: clap::Arg| match option.get_id().as_str() {
            "lang" => option.value_parser(
                Language::all().map(|language| language.name().to_owned()).collect::<Vec<_>>(),
            ),
            "theme" => option.value_parser(Theme::names()),
            _ => option,
        };
        command.mut_args(offer).mut_subcommands(with_names)
    }
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_names(command), "irview", &mut script);
    Ok(io::stdout().write_all(&script)?)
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
