//! What goes around the views of a web page.

use std::io::Write;

use base64::{engine::general_purpose::STANDARD, write::EncoderStringWriter};
use flate2::{Compression, write::GzEncoder};

use super::script;
use crate::page::{
    Book,
    render::{escape_attribute, escape_html},
};

/// A page can reach nothing outside itself, whatever the IR says.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A browser unpacks this with `DecompressionStream`.
pub(crate) fn pack(text: &str) -> String {
    let mut packer = GzEncoder::new(EncoderStringWriter::new(&STANDARD), Compression::new(7));
    packer
        .write_all(text.as_bytes())
        .and_then(|()| packer.finish())
        .expect("memory takes every write")
        .into_inner()
}

pub(crate) fn opening(title: &str) -> String {
    let (title, style) = (escape_html(title), include_str!("page.css"));
    format!(
        r#"<!DOCTYPE html><html><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{POLICY}"><meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title><link rel="icon" href="data:,"><style>{style}</style></head><body><header><h1>{title}</h1></header><main>"#
    )
}

pub(crate) fn closing(book: &Book) -> String {
    let mut html = String::from("</main>");
    if book.contents.len() > 1 {
        html += r#"<button class="menu" popovertarget="contents">Contents</button><nav id="contents" aria-label="Contents" popover><div>"#;
        for (id, caption) in &book.contents {
            let caption = escape_attribute(caption);
            html += &format!(r##"<a href="#{id}" title="{caption}">{caption}</a>"##);
        }
        html += "</div></nav>";
    }
    let modules = [
        include_str!("script/packed.js"),
        include_str!("script/contents.js"),
        include_str!("script/pool.js"),
        include_str!("script/rows.js"),
        include_str!("script/explorer.js"),
        include_str!("script/page.js"),
    ];
    html + &script(&modules) + "</body></html>\n"
}
