//! Helpers for the library tests and the corpus tests.

use irview::{Format, View};

/// Each language, with a sample that holds one of each shape of line.
pub const SAMPLES: [(&str, &str); 4] = [
    ("llvm", include_str!("samples/sample.llvm")),
    ("mlir", include_str!("samples/sample.mlir")),
    ("sil", include_str!("samples/sample.sil")),
    ("tvmscript", include_str!("samples/sample.tvmscript")),
];

pub fn spans(view: &View) -> Vec<(Option<String>, String)> {
    let mut json: serde_json::Value = serde_json::from_str(&view.render(Format::Spans)).unwrap();
    serde_json::from_value(json["spans"].take()).unwrap()
}

/// The text with each span written as `‹scope text›`.
pub fn annotate(view: &View) -> String {
    let show = |(scope, text)| match scope {
        Some(scope) => format!("‹{scope} {text}›"),
        None => text,
    };
    spans(view).into_iter().map(show).collect()
}

/// What a browser shows of our HTML.
pub fn html_text(html: &str) -> String {
    let text: String = html.split('<').skip(1).map(|tag| tag.split_once('>').unwrap().1).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// What a terminal shows of our ANSI. Panics on any escape that is not a colour.
pub fn ansi_text(ansi: &str) -> String {
    let mut parts = ansi.split('\x1b');
    let first = parts.next();
    let after_code = |part| {
        let (code, text) = str::split_once(part, 'm').unwrap();
        assert!(code.strip_prefix('[').unwrap().bytes().all(|b| b.is_ascii_digit() || b == b';'));
        text
    };
    first.into_iter().chain(parts.map(after_code)).collect()
}
