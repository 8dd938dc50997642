//! The pass explorer's data. `script/explorer.js` reads it.

use std::fmt::Write;

use serde_json::json;

use super::{Fragment, Pool, pack};
use crate::{analysis::diff::Stat, base::parallel, page::render::escape_html};

pub(crate) struct Explorer {
    pub summary: String,
    pub notices: Vec<String>,
    /// The caption and the symbol of each.
    pub functions: Vec<(String, String)>,
    pub stops: Vec<Stop>,
    pub pools: Vec<Pool>,
}

/// One row of the list.
#[derive(Clone, Default)]
pub(crate) struct Stop {
    /// That of its pass, and of the pass that it is inside.
    pub index: usize,
    pub holder: Option<usize>,
    pub depth: usize,
    pub pass: String,
    pub function: Option<usize>,
    pub stat: Option<Stat>,
    pub remark: String,
    /// The classes of the names on the lines that it changed.
    pub touched: Vec<String>,
    /// The pool that has its fragments.
    pub pack: usize,
    pub diff: Option<Fragment>,
    pub whole: Option<Fragment>,
    pub graph: Option<Fragment>,
}

/// A `listing` beside the passes that made and last changed each of its lines.
pub(crate) fn with_blame(authors: &[Option<[Option<String>; 2]>], listing: &str) -> String {
    let mut html = String::from("<div class=\"blamed\">");
    for (column, heading) in ["made by", "last changed by"].into_iter().enumerate() {
        _ = writeln!(html, "<pre class=\"blame\" data-heading=\"{heading}\">");
        for author in authors {
            html.extend(
                author
                    .as_ref()
                    .and_then(|own| own[column].as_deref())
                    .map(|own| format!("<a>{}</a>", escape_html(own))),
            );
            html.push('\n');
        }
        html += "</pre>";
    }
    html + "\n" + listing + "</div>"
}

impl Explorer {
    pub fn to_html(&self) -> String {
        let row = |stop: &Stop| {
            let Stop {
                index,
                holder,
                depth,
                pass,
                function,
                stat,
                remark,
                pack,
                diff,
                whole,
                graph,
                ..
            } = stop;
            let stat = stat.map(|stat| [stat.added, stat.removed]);
            json!([index, holder, depth, pass, function, stat, remark, pack, diff, whole, graph])
        };
        let stops: Vec<_> = self.stops.iter().map(row).collect();
        let index = json!([self.summary, self.notices, self.functions, stops]).to_string();
        let bytes = self.pools.iter().map(Pool::bytes).sum();
        let packs =
            parallel::map(bytes, self.pools.len(), &|index| pack(&self.pools[index].to_text()));
        let mut html = format!(r#"<div id="explorer" hidden data-index="{}">"#, pack(&index));
        packs
            .iter()
            .for_each(|pack| html.extend([r#"<script type="text/plain">"#, pack, "</script>"]));
        html + "</div>"
    }
}
