//! One cell: its input and its outputs, as its tags allow.

use maud::{Html, html};

use super::{
    Context, foreign,
    headings::Headings,
    input::{self, listing},
    markdown, note,
    notebook::{has_tag, list, tags, text},
    outputs, print, terminal, unescaped,
};
use crate::cells::Session;

/// What carries over from cell to cell.
#[derive(Default)]
pub(super) struct Cells {
    pub headings: Headings,
    session: Session,
}

impl Cells {
    pub fn render(&mut self, context: Context) -> Html {
        let cell = context.cell;
        let source = text(&cell["source"]);
        let content = match cell["cell_type"].as_str().unwrap_or_default() {
            "code" => self.code(context, &source),
            _ if context.has_tag("remove-cell") || context.has_tag("remove-input") => {
                return html! {};
            }
            "markdown" => self.prose(context, &source),
            // A leftover from nbformat 3.
            "heading" => {
                let level = cell["level"].as_u64().unwrap_or(1).clamp(1, 6) as usize;
                self.prose(context, &format!("{} {source}", "#".repeat(level)))
            }
            "raw" => match cell["metadata"]["raw_mimetype"]
                .as_str()
                .or(cell["metadata"]["format"].as_str())
            {
                Some("text/html") => row("raw", foreign::output(context, &source)),
                Some("text/markdown") => self.prose(context, &source),
                // As in nbconvert, what is meant for another format is left out.
                Some(
                    "text/latex" | "text/restructuredtext" | "text/x-python" | "text/asciidoc",
                ) => html! {},
                _ => row("raw", terminal::render(&source)),
            },
            other => row(
                "raw",
                html! { (note(format!("A cell of unknown type “{other}”:"))) (terminal::render(&source)) },
            ),
        };
        let tags =
            tags(cell).map(|tag| format!(" celltag_{}", tag.replace(char::is_whitespace, "-")));
        html! {
            @if let Some(content) = unless_empty(content) {
                section class={ "cell" (tags.collect::<String>()) } { (context.part("cell", content)) }
            }
        }
    }

    fn prose(&mut self, context: Context, source: &str) -> Html {
        context
            .part("input", row("markdown", markdown::render(context, source, &mut self.headings)))
    }

    fn code(&mut self, context: Context, source: &str) -> Html {
        let code = input::read(&mut self.session, context, source);
        if context.has_tag("remove-cell") {
            return html! {};
        }
        let input = html! {
            @if !context.options.no_input && !code.shown.trim().is_empty() {
                .row {
                    @if let Some(count) = context.cell["execution_count"].as_u64() { .prompt { "[" (count) "]" } }
                    .content.input { (listing(code.shown, &code.language)) }
                }
            }
        };
        let output = match code.result {
            Some(result) => {
                row("output", unescaped(print::with_inline_numbers(&result.into_string())))
            }
            None => outputs::render(context, list(&context.cell["outputs"])),
        };
        html! { (context.part("input", input)) (context.part("output", output)) }
    }
}

pub(super) fn row(class: &str, content: Html) -> Html {
    html! { .row { div class={ "content " (class) } { (content) } } }
}

impl Context<'_> {
    pub fn has_tag(self, wanted: &str) -> bool {
        has_tag(self.cell, wanted)
    }

    /// The cell, its input or its output: removed, folded or as it is.
    fn part(self, name: &str, content: Html) -> Html {
        let metadata = &self.cell["metadata"];
        let is_folded_in_jupyter = match name {
            "input" => metadata["jupyter"]["source_hidden"] == true,
            "output" => {
                metadata["jupyter"]["outputs_hidden"] == true || metadata["collapsed"] == true
            }
            _ => false,
        };
        match unless_empty(content).filter(|_| !self.has_tag(&format!("remove-{name}"))) {
            Some(content) if self.has_tag(&format!("hide-{name}")) || is_folded_in_jupyter => {
                html! { details { summary.row { "Show " (name) } (content) } }
            }
            content => content.unwrap_or_default(),
        }
    }
}

fn unless_empty(content: Html) -> Option<Html> {
    Some(content.into_string()).filter(|html| !html.is_empty()).map(unescaped)
}
