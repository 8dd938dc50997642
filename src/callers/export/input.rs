//! The code of a cell, and IR cells, whose code may be their own result.

use std::path::{Path, PathBuf};

use maud::{Html, html};

use super::{
    Context, note,
    notebook::{list, text},
    unescaped,
};
use crate::{
    Error, Language, Scope, Source, Theme, View,
    base::controls::visible,
    cells::{Header, Host, Ran, Role, Session, Tool},
    host::session::is_name,
    page::MAX_HTML,
    syntax::{highlight, scope::push_lines},
};

pub(super) struct Code<'a> {
    /// What to show as the input.
    pub shown: &'a str,
    pub language: Language,
    /// Stands for the outputs of an IR cell that was never run.
    pub result: Option<Html>,
}

/// Reads a code cell, and runs it if it is an IR cell that needs no tool.
pub(super) fn read<'a>(session: &mut Session, context: Context, source: &'a str) -> Code<'a> {
    let as_code = |result| Code { shown: source, language: context.notebook.language(), result };
    let outputs = list(&context.cell["outputs"]);
    // In another kernel's notebook, a header is ours only if we answered it.
    let is_view = |output: &serde_json::Value| {
        text(&output["data"]["text/html"]).contains(r#"class="irview"#)
    };
    let is_ours = match context.notebook.language_name() {
        Some(name) if name != "rust" => {
            outputs.iter().any(is_view)
                && Header::split(source).is_some_and(|(line, _)| Header::from_line(line).is_ok())
        }
        _ => true,
    };
    let Some((line, body)) = Header::split(source).filter(|_| is_ours) else {
        return as_code(None);
    };
    let mut header = match Header::from_line(line) {
        Ok(header) => header,
        Err(error) => return as_code(outputs.is_empty().then(|| context.problem(&error))),
    };
    // Only a name: a path would let a notebook read the user's files.
    header.view.theme = header
        .view
        .theme
        .take()
        .filter(|name| Theme::named(name).is_ok())
        .or(Some("notebook".into()));

    let saved = outputs.iter().find(|output| output["output_type"] == "execute_result");
    let mut page = Page { context, shown: outputs.is_empty().then(String::new) };
    let outcome = match saved {
        Some(output) if header.shows_text_as_it_is() => {
            let ir = text(&output["data"]["text/plain"]).into_owned();
            let language = header.tools.is_empty().then(|| header.language.clone());
            session.keep(&header, body, View::new(language, ir));
            Ok(())
        }
        None if !outputs.is_empty() => Err(Error::NotRun),
        _ => session.run(&header, body, &mut page),
    };
    if outcome.is_err() {
        session.keep(&header, body, View::failed(Error::NotRun));
    }

    // An output that differs from the body is stale, and then the reader needs both.
    let is_body = |result: &View| {
        result.module().is_ok_and(|ir| visible(ir.text()).trim() == visible(body).trim())
    };
    let repeats_body = header.tools.is_empty()
        && header.shows_text_as_it_is()
        && session.result("_").is_some_and(is_body);
    let is_reference = body.trim() == "_" || is_name(body.trim());
    Code {
        shown: if repeats_body { source[..source.len() - body.len()].trim_end() } else { source },
        language: if is_reference { Language::TEXT } else { header.language },
        result: page.shown.map(|shown| {
            outcome.map_or_else(|error| context.problem(&error), |()| unescaped(shown))
        }),
    }
}

/// Runs no tool, and reads only IR that lies beside the notebook.
struct Page<'a> {
    context: Context<'a>,
    /// `None` if the cell has saved outputs, which are shown instead.
    shown: Option<String>,
}

impl Host for Page<'_> {
    fn read(&mut self, path: &Path) -> Result<String, Error> {
        let problem =
            "export reads only a file of IR that lies beside the notebook, and this is none";
        ir_file(self.context, path)
            .ok_or_else(|| Error::InvalidCell(problem.into()).at(path.display()))
    }

    fn confinement(&self) -> Option<Option<PathBuf>> {
        Some(self.context.notebook.folder().map(Into::into))
    }

    fn run(&mut self, _: &Tool, _: Vec<u8>) -> Ran {
        Ran { failure: Some(Error::NotRun), ..Ran::default() }
    }

    fn show(&mut self, view: View, _: Role) -> Result<(), Error> {
        if let Some(shown) = &mut self.shown {
            *shown += &view.bundle(MAX_HTML)?.html;
        }
        Ok(())
    }

    fn notify(&mut self, text: String) {
        if let Some(shown) = &mut self.shown {
            *shown += &html! { p { (note(text)) } }.into_string();
        }
    }
}

/// A file beside the notebook, if both its name and its content say that it is IR. Anything else
/// could be a secret, and Python is source code even though TVMScript shares its extension.
fn ir_file(context: Context, path: &Path) -> Option<String> {
    let file = context.notebook.local_file(path)?;
    let language =
        Language::for_path(&file).filter(|language| !language.extensions().contains(&"py"))?;
    let text = Source::open(file).ok()?.into_text().ok()?;
    (Language::detect(&text).name() == language.name()).then_some(text)
}

/// `code`, highlighted. Lines that are commands to the kernel, such as `:dep`, `%%llvm` and
/// `!ls`, are hidden from the grammar, and have their first word marked.
pub(super) fn listing(code: &str, language: &Language) -> Html {
    let (mut for_grammar, mut commands) = (String::new(), Vec::new());
    let mut is_at_top = true;
    for line in code.split_inclusive('\n') {
        let command = line.trim_start();
        let is_command = match (language.name(), command.as_bytes()) {
            (_, [b'%', b'%', ..]) => is_at_top,
            ("rust", [b':', b'a'..=b'z', ..]) => is_at_top,
            ("python", [b'%' | b'!', b'a'..=b'z', ..]) => true,
            _ => false,
        };
        is_at_top &= is_command || command.is_empty() || command.starts_with("//");
        if is_command {
            let start = for_grammar.len() + line.len() - command.len();
            let word = command.split_whitespace().next().unwrap_or_default();
            push_lines(&mut commands, code, start..start + word.len(), Scope::Attribute);
            for_grammar.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        } else {
            for_grammar += line;
        }
    }

    let mut spans = highlight::spans(language.grammar(), &for_grammar);
    // A command inside a string is part of the string.
    let is_free = |at| {
        spans.get(spans.partition_point(|span| span.end <= at)).is_none_or(|span| span.start > at)
    };
    commands.retain(|command| is_free(command.start));
    spans.extend(commands);
    spans.sort_by_key(|span| span.start);
    unescaped(
        View::scoped(language.clone(), code.into(), spans, Vec::new()).theme("notebook").to_html(),
    )
}
