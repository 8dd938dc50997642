//! The code of a cell, and IR cells, whose code may be their own result.

use std::{collections::HashMap, path::Path};

use maud::{Markup, PreEscaped};

use super::{
    Context, note,
    notebook::{list, text},
};
use crate::{
    Language, Scope, Source, Theme, View,
    bundle::MAX_HTML,
    cells::{Header, PREVIOUS},
    highlight,
    render::visible,
    scope::push_lines,
};

pub(super) struct Code<'a> {
    /// What to show as the input.
    pub shown: &'a str,
    pub language: Language,
    /// Stands for the outputs of an IR cell that was never run.
    pub result: Option<Markup>,
}

/// The texts that `_` and names stand for, or `None` where only running would tell.
#[derive(Default)]
pub(super) struct IrResults(HashMap<String, Option<String>>);

impl IrResults {
    pub fn read<'a>(&mut self, context: Context, source: &'a str) -> Code<'a> {
        let parsed = Header::split(source)
            .and_then(|(line, body)| Some((Header::from_line(line).ok()?, body)));
        // In another kernel's notebook, `%%python` means something else.
        let is_ours = context.notebook.language_name().is_none_or(|name| name == "rust");
        let Some((mut header, body)) = parsed.filter(|_| is_ours) else {
            return Code { shown: source, language: context.notebook.language(), result: None };
        };
        let needs_tool = header.emit.is_some() || !header.stages.is_empty();
        let is_reference = self.0.contains_key(body.trim()) || body.trim() == PREVIOUS;
        let outputs = list(&context.cell["outputs"]);

        let (mut result, mut rendered) = (None, None);
        if let Some(output) =
            outputs.iter().find(|output| output["output_type"] == "execute_result")
        {
            // With options, the output is not the text that the cell keeps.
            let kept =
                || (!needs_tool && !is_reference && header.file.is_none()).then(|| body.to_owned());
            result = if header.shows_text_as_it_is() {
                Some(text(&output["data"]["text/plain"]).into_owned())
            } else {
                kept()
            };
        } else if outputs.is_empty() && !needs_tool {
            result = match &header.file {
                Some(path) => ir_file(context, path),
                None if is_reference => self.0.get(body.trim()).cloned().flatten(),
                None => Some(body.into()),
            };
            let shown = result.as_ref().and_then(|ir| self.show(&mut header, ir));
            rendered = Some(shown.unwrap_or_else(|| note("This cell has not been run.")));
        }

        // An output that differs from the body is stale, and then the reader needs both.
        let repeats_body = !needs_tool
            && header.shows_text_as_it_is()
            && result.as_ref().is_some_and(|ir| visible(ir).trim() == visible(body).trim());
        let shown =
            if repeats_body { source[..source.len() - body.len()].trim_end() } else { source };
        for name in header.name.into_iter().chain([PREVIOUS.into()]) {
            self.0.insert(name, result.clone());
        }
        Code {
            shown,
            language: if is_reference { Language::TEXT } else { header.language },
            result: rendered,
        }
    }

    /// `None` if the cell needs a result that only running would tell.
    fn show(&self, header: &mut Header, ir: &str) -> Option<Markup> {
        let language = header
            .view
            .lang
            .as_deref()
            .and_then(Language::named)
            .unwrap_or(header.language.clone());
        // Only a name: a path would let a notebook read the user's files.
        header.view.theme = header
            .view
            .theme
            .take()
            .filter(|name| Theme::named(name).is_ok())
            .or(Some("notebook".into()));
        let baseline = header.diff.as_ref().map(|name| name.as_deref().unwrap_or(PREVIOUS));
        if baseline.is_some_and(|name| self.0.get(name) == Some(&None)) {
            return None;
        }
        let earlier = |name: &str| Some(crate::code(&language, self.0.get(name)?.as_ref()?));
        Some(PreEscaped(
            header
                .present(crate::code(&language, ir), None, earlier)
                .bundle_or_error(MAX_HTML)
                .html,
        ))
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
pub(super) fn listing(code: &str, language: &Language) -> Markup {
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
    PreEscaped(View::scoped(language.clone(), code.into(), spans).theme("notebook").to_html())
}
