//! Tables of counts: by function for a diff, and by pass for a log.

use std::{fmt::Display, sync::Arc};

use serde_json::{Map, Value, json};

use super::{caption, history::clear_tracks};
use crate::{
    analysis::{census::Census, diff::Stat, history::History},
    base::{
        Error, Sides,
        words::{counted, push_new},
    },
    model::{
        Line, Look, Module,
        symbols::{caption_name, readable},
    },
    view::{
        Kind, Options, Printable, Subject, View,
        diff::Diff,
        report::{Lists, Report},
    },
};

/// One summary of many diffs, such as those of two folders. Each is a name, and the old and the new IR.
pub fn summary<P: Printable>(files: impl IntoIterator<Item = (impl Display, P, P)>) -> View {
    let pair = |(name, old, new): (_, P, P)| crate::view::diff(old, new).sides(format!("{name}"));
    View::failed(Error::NoFunction)
        .reporting(files.into_iter().map(pair).collect::<Result<_, _>>().map(OfDiffs))
}

/// # Summaries
impl View {
    /// For a diff, a table of its functions, with those that changed most first. For a view of
    /// passes, the same counts after each pass. Both can be written as [`Json`](crate::Format::Json).
    pub fn summary(self) -> Self {
        match self.history("summary") {
            Ok(history) => self.reporting(Ok(OfPasses(history))),
            Err(_) if matches!(self.kind(), Ok(Kind::Summary)) => self,
            Err(_) => {
                let file = self.sides(String::new());
                self.reporting(file.map(|file| OfDiffs(vec![file])))
            }
        }
    }

    fn sides(&self, name: String) -> Result<File, Error> {
        match &self.subject {
            Subject::Diff(modules, own) => {
                Ok(File { name, modules: modules.clone(), own: own.clone() })
            }
            _ => Err(self.refusal("summary")),
        }
    }
}

struct File {
    name: String,
    modules: Sides<Arc<Module>>,
    own: Sides<Arc<Options>>,
}

struct OfDiffs(Vec<File>);
struct OfPasses(Arc<History>);

/// How many of a row's opcodes a table has room for.
const OPCODES: usize = 4;

/// One row: what became of a function.
struct Change {
    label: String,
    censuses: Sides<Census>,
    stat: Stat,
    /// What JSON has in place of the label.
    json: Value,
}

impl Report for OfDiffs {
    fn kind(&self) -> Kind {
        Kind::Summary
    }

    fn make(&self, options: &Options) -> Result<Lists, Error> {
        let (mut changes, mut unchanged, mut caveats, mut total) =
            (Vec::new(), 0, Vec::new(), Stat::default());
        let mut unknown = Vec::new();
        let options = &Options { no_debug: !options.exact || options.no_debug, ..options.clone() };
        for File { name: file, modules, own } in &self.0 {
            let diff = match Diff::new(
                Sides::each(|side| &*modules[side]),
                Sides::each(|side| &*own[side]),
                options,
            ) {
                // A function need be in only one of the files.
                Err(error @ Error::UnknownFunction { .. }) => {
                    unknown.push(error);
                    continue;
                }
                diff => diff?,
            };
            if let Some(caveat) = &diff.caveat() {
                push_new(&mut caveats, caveat);
            }
            total = total + diff.comparison.stat();
            for section in &diff.comparison.sections {
                if section.stat().is_empty() {
                    unchanged += usize::from(section.name.is_some());
                    continue;
                }
                let name = section.name.map_or("(outside functions)".into(), caption_name);
                changes.push(Change {
                    label: if file.is_empty() { name } else { format!("{file}: {name}") },
                    censuses: Sides::each(|side| section.functions[side].map(|id| Census::of(&modules[side], id)).unwrap_or_default()),
                    stat: section.stat(),
                    json: json!({ "file": (!file.is_empty()).then_some(file), "symbol": section.name, "name": section.name.map(readable) }),
                });
            }
        }
        if unknown.len() == self.0.len()
            && let Some(error) = unknown.pop()
        {
            return Err(error);
        }
        changes.sort_by_key(|change| {
            (
                change.json["symbol"].is_null(),
                std::cmp::Reverse(change.stat.added + change.stat.removed),
            )
        });
        let changed = changes.iter().filter(|change| !change.json["symbol"].is_null()).count();
        let mut heading = caption(
            format!("{} changed, and {unchanged} did not", counted(changed, "function")),
            Look::Faint,
        );
        heading.extend(total.caption());
        let json = json!({ "added": total.added, "removed": total.removed, "unchanged": unchanged, "caveats": caveats, "functions": Vec::from_iter(changes.iter().map(Change::to_json)) });
        Ok(Lists {
            headings: [heading]
                .into_iter()
                .chain(caveats.iter().map(|caveat| caption(caveat, Look::Faint)))
                .collect(),
            lists: Vec::from_iter(
                (!changes.is_empty()).then(|| (Vec::new(), table("function", &changes))),
            ),
            json: Some(format!("{json}\n")),
            verdict: Some((total, (!caveats.is_empty()).then(|| caveats.join(" ")))),
        })
    }
}

impl Report for OfPasses {
    fn kind(&self) -> Kind {
        Kind::PassSummary
    }

    fn make(&self, options: &Options) -> Result<Lists, Error> {
        let (mut tracks, unclear) = clear_tracks(&self.0, &options.functions)?;
        tracks.sort_by_key(|track| std::cmp::Reverse(track.versions.len()));
        let reading = Options { no_debug: true, ..options.clone() }.reading();
        let (mut lists, mut json) = (Lists::default(), Vec::new());
        lists
            .headings
            .extend(unclear.iter().chain(&self.0.ending).map(|notice| caption(notice, Look::Note)));
        for track in tracks {
            let mut changes = Vec::new();
            for (at, new) in track.versions.iter().enumerate() {
                let old = &track.versions[at.saturating_sub(1)];
                let (stat, label) = (
                    old.compare(new, reading).stat(),
                    if at == 0 { track.maker() } else { new.author() }.label(),
                );
                if at == 0 || !stat.is_empty() {
                    let censuses = Sides { old, new };
                    let censuses = Sides::each(|side| {
                        Census::of(censuses[side].module, censuses[side].function)
                    });
                    changes.push(Change { json: json!({ "pass": label }), label, censuses, stat });
                }
            }
            let mut title = caption(track.caption(&self.0), Look::Strong);
            title.push((
                format!(
                    "  {}",
                    chart(&Vec::from_iter(changes.iter().map(|own| own.censuses.new.counts[0])))
                ),
                Some(Look::Note),
            ));
            json.push(json!({ "symbol": track.name, "name": readable(track.name), "passes": Vec::from_iter(changes.iter().map(Change::to_json)) }));
            lists.lists.push((title, table("pass", &changes)));
        }
        Ok(Lists { json: Some(format!("{}\n", json!({ "functions": json }))), ..lists })
    }
}

impl Change {
    fn to_json(&self) -> Value {
        let (mut json, Sides { old, new }) = (self.json.clone(), &self.censuses);
        (json["added"], json["removed"]) = (self.stat.added.into(), self.stat.removed.into());
        for (at, name) in Census::NAMES.into_iter().enumerate() {
            json[name] = json!({ "before": old.counts[at], "after": new.counts[at] });
        }
        json["opcodes"] = Map::from_iter(
            old.changes_to(new).into_iter().map(|(opcode, change)| (opcode, change.into())),
        )
        .into();
        json
    }
}

/// A bar for each size.
fn chart(sizes: &[usize]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let largest = sizes.iter().copied().max().unwrap_or(0).max(1);
    sizes.iter().map(|size| BARS[size * (BARS.len() - 1) / largest]).collect()
}

fn table(subject: &str, changes: &[Change]) -> Vec<Line<'static>> {
    let mut rows = vec![Vec::from_iter(
        [subject, "lines"]
            .iter()
            .chain(&Census::NAMES)
            .chain(&["opcodes"])
            .map(|name| (name.to_string(), Some(Look::Faint))),
    )];
    for Change { label, censuses, stat, .. } in changes {
        let mut row = vec![(label.clone(), Some(Look::Strong)), (stat.to_string(), None)];
        for (old, new) in censuses.old.counts.into_iter().zip(censuses.new.counts) {
            row.push(match [old, new] {
                [old, new] if old == new => (new.to_string(), Some(Look::Faint)),
                [old, new] => (format!("{old} → {new}"), None),
            });
        }
        let opcodes = censuses.old.changes_to(&censuses.new).into_iter().take(OPCODES);
        row.push((
            Vec::from_iter(opcodes.map(|(opcode, change)| format!("{change:+} {opcode}")))
                .join(", "),
            None,
        ));
        rows.push(row);
    }
    let widths = Vec::from_iter(
        (0..rows[0].len())
            .map(|at| rows.iter().map(|row| row[at].0.chars().count()).max().unwrap_or(0)),
    );
    let line = |row: Vec<(String, Option<Look>)>| {
        let (mut line, last) = (Line { spans: Some(Vec::new()), ..Line::default() }, row.len() - 1);
        for (at, ((text, look), &width)) in row.into_iter().zip(&widths).enumerate() {
            let start = line.text.len();
            *line.text.to_mut() += &match at {
                0 => format!("{text:width$}"),
                _ if at < last => format!("  {text:>width$}"),
                _ => format!("  {text}").trim_end().into(),
            };
            if let Some(look) = look {
                line.accent(start..line.text.len(), look);
            }
        }
        line
    };
    rows.into_iter().map(line).collect()
}
