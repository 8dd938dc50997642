//! The HTML of one function's versions, stored so that what they share is there once.
//!
//! Each distinct line is a unit, and a fragment is a list of units. What changes while a line stays the
//! same is left as a hole: how a name is spelt, and where a picture puts the line. `script/pool.js` undoes this.

use std::fmt::Write;

use crate::base::text::{Table, Text};

// Our HTML has no control characters but tabs and line breaks.
const UNIT_END: char = '\0';
const HOLE: &str = "\x01";
const FIELD_END: char = '\x02';

/// An index into a pool.
pub(crate) type Fragment = usize;

#[derive(Default)]
pub(crate) struct Pool {
    units: String,
    indices: Table,
    /// The commonest tags, for each of which the units have one character.
    tags: Vec<String>,
    /// A line for each: its units as runs, what fills its holes, and the names that it touched.
    fragments: String,
    count: usize,
}

/// What fills the holes of one fragment, as far as it cannot be foreseen. Each ends with `<`.
#[derive(Default)]
struct Fillings<'a> {
    stream: String,
    spellings: foldhash::HashMap<&'a str, &'a str>,
    place: [f32; 2],
}

impl<'a> Fillings<'a> {
    /// Appends the `line` to a `unit`, with holes.
    fn punch(&mut self, line: &'a str, unit: &mut String) {
        for (index, tag) in line.split('<').enumerate() {
            unit.push_str(if index > 0 { "<" } else { "" });
            let (markup, text) = tag.split_at(tag.find('>').map_or(0, |end| end + 1));
            if let Some(id) = name_of(markup).filter(|_| !text.is_empty()) {
                let is_known = self.spellings.insert(id, text) == Some(text);
                self.stream.extend([if is_known { "" } else { text }, "<"]);
                unit.extend([markup, HOLE]);
            } else if let Some((place, rest)) = place_of(tag) {
                let [across, down] = [0, 1].map(|axis| place[axis] - self.place[axis]);
                _ = write!(self.stream, "{across} {down}<");
                self.place = place;
                unit.extend(["text ", HOLE, rest]);
            } else {
                unit.push_str(tag);
            }
        }
    }
}

/// The name that an opening tag's class stands for.
fn name_of(markup: &str) -> Option<&str> {
    let (before, class) = markup.strip_suffix("\">")?.rsplit_once('"')?;
    class.strip_prefix(['U', 'D']).filter(|_| before.ends_with(" class="))
}

/// Where the text of a picture stands, and what follows that in its `tag`.
fn place_of(tag: &str) -> Option<([f32; 2], &str)> {
    let (x, rest) = tag.strip_prefix("text x=\"")?.cut("\" y=\"")?;
    let (y, rest) = rest.cut("\"")?;
    Some(([x.parse().ok()?, y.parse().ok()?], rest))
}

/// The characters that stand for tags.
fn codes() -> impl Iterator<Item = char> {
    ('\x0e'..='\x1f').chain('\u{80}'..='\u{9f}')
}

impl Pool {
    pub fn add(&mut self, html: &str, touched: &[String]) -> Fragment {
        let (mut indices, mut fillings, mut unit) =
            (Vec::new(), Fillings::default(), String::new());
        for line in html.whole_lines() {
            unit.clear();
            fillings.punch(line, &mut unit);
            let next = self.indices.len() as u32;
            let index = *self.indices.entry(unit.hashed()).or_insert(next);
            if index == next {
                self.store(&unit);
            }
            indices.push(i64::from(index));
        }
        let mut at = 0;
        for run in indices.chunk_by(|a, b| a + 1 == *b) {
            _ = write!(self.fragments, "{} {} ", run[0] - at, run.len());
            at = run[0] + run.len() as i64;
        }
        _ = writeln!(
            self.fragments,
            "{FIELD_END}{}{FIELD_END}{}",
            fillings.stream,
            touched.join(" ")
        );
        self.count += 1;
        self.count - 1
    }

    fn store(&mut self, unit: &str) {
        for (index, piece) in unit.split('<').enumerate() {
            let is_common = index > 0
                && piece.starts_with_any(&[
                    "/span>",
                    "/tspan>",
                    "/b>",
                    "span style",
                    "b style",
                    "tspan fill",
                ]);
            let tag = piece.until(">");
            let tag =
                tag.at(" class=\"").map_or(&piece[..(tag.len() + 1).min(piece.len())], |at| {
                    &tag[..at + " class=\"".len()]
                });
            let known = self.tags.iter().position(|known| known == tag).unwrap_or(self.tags.len());
            match codes().nth(known).filter(|_| is_common) {
                Some(code) => {
                    self.tags.extend((known == self.tags.len()).then(|| tag.into()));
                    self.units.push(code);
                    self.units += &piece[tag.len()..];
                }
                None => self.units.extend([if index > 0 { "<" } else { "" }, piece]),
            }
        }
        self.units.push(UNIT_END);
    }

    pub fn bytes(&self) -> usize {
        self.units.len() + self.fragments.len()
    }

    /// The tags, each after its character, then the units, then the fragments.
    pub fn to_text(&self) -> String {
        let tags: String =
            codes().zip(&self.tags).map(|(code, tag)| format!("{code}<{tag}{FIELD_END}")).collect();
        format!("{tags}{UNIT_END}{}{}", self.units, self.fragments)
    }
}
