//! The one script, and the whole web pages that carry it.
//!
//! The script is written as modules, which `tsc` checks. They are joined here, so no two may declare
//! the same name, and each import and comment takes whole lines.

#[cfg(feature = "pages")]
mod explorer;
#[cfg(feature = "pages")]
mod pool;
#[cfg(feature = "pages")]
mod shell;

use std::sync::LazyLock;

#[cfg(feature = "pages")]
pub(crate) use self::{
    explorer::{Explorer, Stop, with_blame},
    pool::{Fragment, Pool},
    shell::{closing, opening, pack},
};
use crate::base::text::Text;

/// Opens what the script acts in. A name means nothing outside it.
pub(crate) const LIVE: &str = r#"<div class="irview-live">"#;

pub(crate) const SCRIPT_TAGS: [&str; 2] = [r#"<script class="irview">"#, "</script>"];

const SHARED: [&str; 4] = [
    include_str!("script/dom.js"),
    include_str!("script/style.js"),
    include_str!("script/names.js"),
    include_str!("script/graph.js"),
];

fn script(modules: &[&str]) -> String {
    let mut script = format!("{}(() => {{", SCRIPT_TAGS[0]);
    for line in SHARED.iter().chain(modules).flat_map(|module| module.whole_lines()) {
        let code = line.trimmed();
        if !code.is_empty() && !code.starts_with_any(&["import ", "//", "/**", "* ", "*/"]) {
            script.extend([code.strip_prefix("export ").unwrap_or(code), "\n"]);
        }
    }
    script + "})()" + SCRIPT_TAGS[1]
}

/// The element that answers the clicks in some `html`, or nothing if it has no place for any.
pub(crate) fn script_for(html: &str) -> &'static str {
    static SCRIPT: LazyLock<String> = LazyLock::new(|| script(&[include_str!("script/output.js")]));
    if html.has(LIVE) { &SCRIPT } else { "" }
}
