//! The other highlighters, each set up as its documentation says, writing inline-styled HTML.

use std::process::Command;

use anyhow::{Context, Result};
use syntect::{highlighting::ThemeSet, html::highlighted_html_for_string};
use tree_sitter_highlight::{HighlightConfiguration, Highlighter, HtmlRenderer};

use crate::{corpus::Sample, measure::stdout_of};

pub type ToHtml = Box<dyn FnMut(&str) -> Result<usize>>;

/// `tree-sitter-highlight` with the published grammar and query.
pub fn tree_sitter(language: &str) -> Result<Option<ToHtml>> {
    let (grammar, query) = match language {
        "llvm" => (tree_sitter_llvm::LANGUAGE, tree_sitter_llvm::HIGHLIGHTS_QUERY),
        "mlir" => (tree_sitter_mlir::LANGUAGE, tree_sitter_mlir::HIGHLIGHTS_QUERY),
        "tvmscript" => (tree_sitter_python::LANGUAGE, tree_sitter_python::HIGHLIGHTS_QUERY),
        _ => return Ok(None),
    };
    let mut configuration = HighlightConfiguration::new(grammar.into(), language, query, "", "")?;
    // Colour only what a usual theme does. Leaving punctuation out favours the peer.
    let scopes =
        "attribute comment constant function keyword label number operator string type variable";
    configuration.configure(&scopes.split(' ').collect::<Vec<_>>());
    let (mut highlighter, mut renderer) = (Highlighter::new(), HtmlRenderer::new());
    Ok(Some(Box::new(move |text| {
        let events =
            highlighter.highlight(&configuration, text.as_bytes(), None, None, |_| None)?;
        renderer.reset();
        renderer
            .render(events, text.as_bytes(), &|_, out| out.extend(br#"style="color:#008000""#))?;
        Ok(renderer.html.len())
    })))
}

/// The name of the closest syntax in syntect and bat.
pub fn common_name(language: &str) -> Option<&'static str> {
    match language {
        "llvm" => Some("llvm"),
        "tvmscript" => Some("python"),
        _ => None,
    }
}

/// syntect with bat's syntaxes.
pub fn syntect(language: &str) -> Result<Option<ToHtml>> {
    let Some(name) = common_name(language) else { return Ok(None) };
    let syntaxes = two_face::syntax::extra_newlines();
    let theme = ThemeSet::load_defaults().themes.remove("InspiredGitHub").context("no theme")?;
    Ok(Some(Box::new(move |text| {
        let syntax = syntaxes.find_syntax_by_token(name).context("no syntax")?;
        Ok(highlighted_html_for_string(text, &syntaxes, syntax, &theme)?.len())
    })))
}

/// The seconds that Pygments takes over `samples` once loaded, and the bytes of HTML.
pub fn pygments(language: &str, samples: &[Sample]) -> Result<Option<(f64, f64)>> {
    let only_in_pygments = ["wat", "ptx", "asm"].contains(&language).then_some(language);
    let Some(name) = common_name(language).or(only_in_pygments) else { return Ok(None) };
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/time_pygments.py");
    let paths = samples.iter().map(|sample| &sample.path);
    let output = stdout_of(Command::new("python").args([script, name]).args(paths))?;
    let (seconds, bytes) = output.trim().split_once(' ').context("no figures")?;
    Ok(Some((seconds.parse()?, bytes.parse()?)))
}

/// Debian calls it `batcat`.
pub fn bat_program() -> &'static str {
    static PROGRAM: std::sync::LazyLock<&str> = std::sync::LazyLock::new(|| {
        if Command::new("bat").arg("--version").output().is_ok() { "bat" } else { "batcat" }
    });
    &PROGRAM
}

/// bat, writing colour to a pipe.
pub fn bat(language: &str, sample: &Sample) -> Option<Command> {
    let mut bat = Command::new(bat_program());
    bat.args(["--color=always", "--plain", "--paging=never", "--language", common_name(language)?]);
    bat.arg(&sample.path);
    Some(bat)
}
