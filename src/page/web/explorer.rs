//! The pass explorer's data. `script/explorer.js` reads it.
//!
//! The versions of a function have most of their lines in common. So its HTML is cut into units,
//! each of which is stored once, and a fragment is a list of them.

use std::fmt::Write;

use serde_json::json;

use super::pack;
use crate::{
    analysis::diff::Stat,
    base::{
        parallel,
        text::{Table, Text},
    },
    page::render::escape_html,
};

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

/// An index into a pool.
pub(crate) type Fragment = usize;

#[derive(Default)]
pub(crate) struct Pool {
    /// Each ends with a NUL, which our HTML never has.
    units: String,
    indices: Table,
    /// For each fragment: its units as runs, each a step from the last and a length. Then what it touched.
    fragments: Vec<String>,
}

impl Pool {
    pub fn add(&mut self, html: &str, touched: &[String]) -> Fragment {
        let mut indices = Vec::new();
        for unit in html.split_inclusive('\n').flat_map(units) {
            let next = self.indices.len() as u32;
            let index = *self.indices.entry(unit.hashed()).or_insert(next);
            self.units.extend([unit, "\0"].into_iter().filter(|_| index == next));
            indices.push(i64::from(index));
        }
        let (mut fragment, mut at) = (String::new(), 0);
        for run in indices.chunk_by(|a, b| a + 1 == *b) {
            _ = write!(fragment, "{} {} ", run[0] - at, run.len());
            at = run[0] + run.len() as i64;
        }
        self.fragments.push(format!("{fragment}\t{}", touched.join(" ")));
        self.fragments.len() - 1
    }
}

/// A line of HTML, cut where what moves meets what does not: around the position of a picture's text.
fn units(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = line.get(line.ceil_char_boundary(1)..).filter(|_| !line.is_empty())?;
        let cut = if line.starts_with("<text ") {
            " y="
        } else if line.starts_with(" y=") {
            " xml:space"
        } else {
            "<text "
        };
        let unit;
        (unit, line) =
            line.split_at(rest.at(cut).map_or(line.len(), |at| line.offset_of(rest) + at));
        Some(unit)
    })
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
        let bytes = self.pools.iter().map(|pool| pool.units.len()).sum();
        let packs = parallel::map(bytes, self.pools.len(), &|index| {
            let pool = &self.pools[index];
            pack(&[&pool.units, &*pool.fragments.join("\n")].concat())
        });
        let mut html = format!(r#"<div id="explorer" hidden data-index="{}">"#, pack(&index));
        packs
            .iter()
            .for_each(|pack| html.extend([r#"<script type="text/plain">"#, pack, "</script>"]));
        html + "</div>"
    }
}
