//! Helpers for the library tests and the corpus tests.

use irview::{Format, View};

/// Each language, with a sample that holds one of each shape of line.
pub const SAMPLES: [(&str, &str); 16] = [
    ("llvm", include_str!("samples/sample.llvm")),
    ("mlir", include_str!("samples/sample.mlir")),
    ("sil", include_str!("samples/sample.sil")),
    ("tvmscript", include_str!("samples/sample.tvmscript")),
    ("accelerate", include_str!("samples/sample.accelerate")),
    ("llvm-mir", include_str!("samples/sample.llvm-mir")),
    ("mir", include_str!("samples/sample.mir")),
    ("clif", include_str!("samples/sample.clif")),
    ("wat", include_str!("samples/sample.wat")),
    ("asm", include_str!("samples/sample.asm")),
    ("ptx", include_str!("samples/sample.ptx")),
    ("spirv", include_str!("samples/sample.spirv")),
    ("hlo", include_str!("samples/sample.hlo")),
    ("objdump", include_str!("samples/sample.objdump")),
    ("gimple", include_str!("samples/sample.gimple")),
    ("jaxpr", include_str!("samples/sample.jaxpr")),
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

/// `text` without its white space.
pub fn tokens(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The first place where a printer's scopes and the grammar's differ. Spaces do not count, and
/// nor does a type's name that only the printer can know for one.
pub fn disagreement(printed: &View) -> Option<String> {
    let by_char = |view: &View| -> Vec<_> {
        let chars = |(scope, text): (Option<String>, String)| {
            text.chars().map(|c| (c, scope.clone())).collect::<Vec<_>>()
        };
        spans(view).into_iter().flat_map(chars).collect()
    };
    let (ours, grammars) = (by_char(printed), by_char(&irview::code(printed.language(), printed)));
    let at = ours.iter().zip(&grammars).position(|((c, ours), (_, grammars))| {
        ours != grammars && *c != ' ' && (ours.as_deref(), grammars) != (Some("type"), &None)
    })?;
    let before: String = ours[at.saturating_sub(60)..=at].iter().map(|(c, _)| c).collect();
    Some(format!("{before}: {:?} or {:?}", ours[at].1, grammars[at].1))
}
