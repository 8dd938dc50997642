//! A patch that git or diff wrote, with the IR in it highlighted.

use super::source::prefixed_with_spans;
use crate::{
    base::text::Text,
    model::{Line, Look},
    page::{Item, Row, Table},
    syntax::{Language, highlight},
};

/// Whether a text starts as a unified diff does.
pub(crate) fn is_patch(head: &str) -> bool {
    let lines: Vec<_> = head.whole_lines().take(400).collect();
    head.starts_with_any(&["diff ", "--- ", "commit ", "From ", "Index: ", "Only in "])
        && lines.array_windows().any(|[old, new, hunk]| {
            old.starts_with("--- ") && new.starts_with("+++ ") && hunk.starts_with("@@ -")
        })
}

/// How many old and new lines a hunk has, by its header.
fn lengths(header: &str) -> Option<[usize; 2]> {
    let (old, new) = header.strip_prefix("@@ -")?.cut(" +")?;
    let length =
        |range: &str| range.until(" ").cut(",").map_or(Some(1), |(_, count)| count.parse().ok());
    Some([length(old)?, length(new)?])
}

pub(super) fn items(text: &str) -> Vec<Item<'_>> {
    static TEXT: Language = Language::TEXT;
    let (mut lines, mut path) = ((1..).zip(text.whole_lines()).peekable(), "");
    let groups = std::iter::from_fn(move || {
        let (number, header) = lines.next()?;
        if let Some(name) = header.strip_prefix("+++ ").or(header.strip_prefix("--- ")) {
            path = if name.starts_with("/dev/null") { path } else { name.until("\t\r\n") };
        }
        let mut line = Line { spans: Some(Vec::new()), ..Line::new(number, header) };
        let look = if header.starts_with("@@") { Look::Faint } else { Look::Strong };
        if header.starts_with_any(&["@@", "diff ", "--- ", "+++ ", "commit "]) {
            line.accent(0..line.text.len(), look);
        }
        let (mut left, mut hunk) = (lengths(header).unwrap_or_default(), Vec::new());
        while let Some((number, line)) = lines
            .next_if(|(_, line)| left != [0, 0] && line.starts_with([' ', '+', '-', '\\', '\n']))
        {
            for (left, others) in left.iter_mut().zip([['+', '\\'], ['-', '\\']]) {
                *left = left.saturating_sub(usize::from(!line.starts_with(others)));
            }
            hunk.push(Line::new(number, line));
        }
        Some([line.into()].into_iter().chain(highlighted(&hunk, path)))
    });
    vec![Item::Frame(vec![Item::Table(Table::new(&TEXT), Box::new(groups.flatten()))])]
}

fn highlighted(hunk: &[Line], path: &str) -> Vec<Row<'static>> {
    if hunk.is_empty() {
        return Vec::new();
    }
    let parts = hunk.iter().map(|line| line.text.split_at(line.text.len().min(1)));
    let code: String = parts.clone().flat_map(|(_, code)| [code, "\n"]).collect();
    let language = Language::for_path(path).unwrap_or_else(|| Language::detect(&code));
    let (spans, mut offset) = (highlight::spans(language.grammar(), &code), 0);
    let row = |(own, (sign, code)): (&Line, (&str, &str))| {
        let mut line = prefixed_with_spans(sign, code, &spans, offset);
        (line.number, line.is_unended) = (own.number, own.is_unended);
        offset += code.len() + 1;
        line.accents.clear();
        let looks = match sign {
            "+" => Some((Look::Added, Look::AddedLine)),
            "-" => Some((Look::Removed, Look::RemovedLine)),
            _ => None,
        };
        if let Some((look, _)) = looks {
            line.accent(0..1, look);
        }
        Row { look: looks.map(|(_, look)| look), ..line.into() }
    };
    hunk.iter().zip(parts).map(row).collect()
}
