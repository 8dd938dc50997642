//! Tab in an IR cell.

use std::{collections::BTreeSet, fs, path::Path};

use irview::cells::Header;
use serde_json::{Value, json};

use super::IrCells;
use crate::{processes::programs_on_path, wire::Message};

impl IrCells {
    pub(crate) fn answer_tab(&self, request: &Message) -> Value {
        // The protocol counts characters.
        let cursor = request.content["cursor_pos"].as_u64().unwrap_or(u64::MAX) as usize;
        let typed: String = request.text("code").chars().take(cursor).collect();
        let ((word, matches), end) = (self.complete(&typed), typed.chars().count());
        json!({
            "status": "ok",
            "matches": matches,
            "cursor_start": end - word.chars().count(),
            "cursor_end": end,
            "metadata": {},
        })
    }

    /// The last word of what has been `typed` of a cell, and what it could become.
    pub fn complete<'t>(&self, typed: &'t str) -> (&'t str, BTreeSet<String>) {
        let after_sigil = typed.trim_start().strip_prefix("%%").unwrap_or_default();
        let mut breaks = after_sigil.rmatch_indices([' ', '\t', '\n', '|']).map(|(at, _)| at);
        let word = &after_sigil
            [breaks.find(|at| !after_sigil[..*at].ends_with('\\')).map_or(0, |at| at + 1)..];
        let earlier = &after_sigil[..after_sigil.len() - word.len()];

        let candidates = match (earlier.split_once('\n'), earlier.rsplit_once('|')) {
            (Some((_, body)), _) if body.trim().is_empty() => self.session.names(),
            (Some(_), _) => Vec::new(),
            (_, Some((_, stage))) if stage.trim().is_empty() => {
                programs_on_path().map(|(name, _)| name).collect()
            }
            (_, Some(_)) => paths(word),
            _ if earlier.trim_end().ends_with("--file") => paths(word),
            _ if earlier.trim_end().ends_with("--diff") && !word.starts_with('-') => {
                self.session.names()
            }
            _ => Header::next_words(earlier),
        };
        (word, candidates.into_iter().filter(|candidate| candidate.starts_with(word)).collect())
    }
}

/// What is in the folder that `partial` has got to. Backslashes quote it, since unlike quotation
/// marks they let a path go on.
fn paths(partial: &str) -> Vec<String> {
    let folder = &partial[..partial.rfind('/').map_or(0, |slash| slash + 1)];
    let unquoted = shlex::split(folder).unwrap_or_default().concat();
    let entries = fs::read_dir(Path::new(".").join(unquoted)).into_iter().flatten().flatten();
    let path = |entry: fs::DirEntry| {
        let mut path = folder.to_owned();
        for c in entry.file_name().to_string_lossy().chars() {
            path.extend(" \t'\"\\|#".contains(c).then_some('\\').into_iter().chain([c]));
        }
        path + if entry.path().is_dir() { "/" } else { "" }
    };
    entries.map(path).collect()
}
