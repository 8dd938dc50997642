//! A cell's outputs.

use maud::{Html, html};
use serde_json::Value;

use super::{
    Context,
    cell::row,
    foreign,
    headings::Headings,
    images, markdown, note,
    notebook::{list, text},
    terminal, unescaped,
};

const SCRIPT: &str = "application/javascript";
const PLAIN: &str = "text/plain";

/// The types that we can show, in Jupyter's order of preference.
const PRIORITY: [&str; 11] = [
    "text/html",
    "text/markdown",
    "text/latex",
    "image/svg+xml",
    "image/png",
    "image/jpeg",
    "image/gif",
    "image/webp",
    "application/json",
    SCRIPT,
    PLAIN,
];

pub(super) fn render(context: Context, outputs: &[Value]) -> Html {
    let is_one_stream = |a: &Value, b: &Value| {
        a["output_type"] == "stream" && b["output_type"] == "stream" && a["name"] == b["name"]
    };
    html! { @for run in outputs.chunk_by(is_one_stream) { (output(context, run)) } }
}

/// One output, or several parts of a stream.
fn output(context: Context, run: &[Value]) -> Html {
    let first = &run[0];
    match first["output_type"].as_str().unwrap_or_default() {
        "stream" => {
            let name = if first["name"] == "stderr" { "stderr" } else { "stdout" };
            let merged: String = run.iter().map(|part| text(&part["text"])).collect();
            html! {
                @if !context.has_tag(&format!("remove-{name}")) {
                    (row(&format!("output {name}"), terminal::render(&merged)))
                }
            }
        }
        "error" => {
            let traceback: Vec<_> = list(&first["traceback"]).iter().map(text).collect();
            let summary = || format!("{}: {}", text(&first["ename"]), text(&first["evalue"]));
            row(
                "output error",
                terminal::render(&if traceback.is_empty() {
                    summary()
                } else {
                    traceback.join("\n")
                }),
            )
        }
        "display_data" | "execute_result" => row("output", bundle(context, first)),
        other => {
            let unknown = note(format!("An output of unknown type “{other}”"));
            row(
                "output",
                html! { (unknown) @if !first["text"].is_null() { (terminal::render(&text(&first["text"]))) } },
            )
        }
    }
}

fn bundle(context: Context, output: &Value) -> Html {
    let Some(data) = output["data"].as_object() else { return html! {} };
    let has_picture = data.keys().any(|mime| mime.starts_with("image/"));
    let can_show = |mime: &&str| match data.get(*mime) {
        Some(_) if *mime == SCRIPT => context.options.trusted,
        // A picture is better than a plot whose script is gone.
        Some(html) if *mime == "text/html" => {
            context.options.trusted || !(has_picture && text(html).contains("<script"))
        }
        content => content.is_some(),
    };
    let chosen = PRIORITY.into_iter().find(can_show);
    html! {
        @if let Some(mime) = chosen { (show(context, mime, &data[mime], &output["metadata"])) }
        @if chosen.is_none_or(|mime| mime == PLAIN) {
            @for mime in data.keys().filter(|mime| *mime != PLAIN) {
                (note(format!("An output of type {mime} is not shown.")))
            }
        }
    }
}

fn show(context: Context, mime: &str, content: &Value, metadata: &Value) -> Html {
    let source = text(content);
    match mime {
        "text/html" => foreign::output(context, &super::print::with_inline_numbers(&source)),
        "text/markdown" => {
            html! { .markdown { (markdown::render(context, &source, &mut Headings::default())) } }
        }
        "text/latex" => foreign::prose(context, &super::math::in_text(context, &source)),
        "application/json" => terminal::render(&format!("{content:#}")),
        SCRIPT => {
            let script = source.replace("</", "<\\/").replace("<!--", "<\\!--");
            html! { div { script { (unescaped(format!("(element => {{\n{script}\n}})(document.currentScript.parentNode)"))) } } }
        }
        PLAIN => terminal::render(&source),
        _ => {
            let attribute = |name: &str| match metadata[mime].get(name).or(metadata.get(name))? {
                Value::String(text) => Some(text.clone()),
                other => other.as_number().map(ToString::to_string),
            };
            html! {
                img.needs-dark[metadata["needs_background"] == "dark"] src=(images::data_url(mime, &source))
                    width=[attribute("width")] height=[attribute("height")] alt=(attribute("alt").unwrap_or("An output".into()));
            }
        }
    }
}
