//! Narrows what is outside functions to the definitions that some functions use.

use foldhash::HashMap;

use super::{Compared, NEW, OLD};
use crate::{
    sheet::Line,
    structure::{Reach, Structure, Token, around, indentation},
};

/// Leaves in `outside` only the changed lines that the `functions` depend on.
pub(super) fn keep_related(structure: &Structure, outside: &mut Compared, functions: &[Compared]) {
    let mut kept = [OLD, NEW].map(|side| {
        let users = functions.iter().flat_map(|function| &function.lines[side]);
        are_used(structure, &outside.lines[side], users.collect())
    });
    for pair in std::mem::take(&mut outside.pairs) {
        for side in [OLD, NEW] {
            kept[side][outside.keys[side][pair[side] as usize].line as usize] = false;
        }
    }
    for (side, kept) in kept.into_iter().enumerate() {
        let lines = std::mem::take(&mut outside.lines[side]);
        outside.keys[side].retain(|key| kept[key.line as usize]);
        for (index, key) in (0..).zip(&mut outside.keys[side]) {
            outside.lines[side].push(lines[key.line as usize].clone());
            key.line = index;
        }
    }
}

/// For each of `lines`, whether it is about a name that the `users` mention, directly or not.
fn are_used<'a>(
    structure: &Structure,
    lines: &'a [Line<'a>],
    mut users: Vec<&'a Line<'a>>,
) -> Vec<bool> {
    let mut definitions = definitions(structure, lines);
    let mut are_used = vec![false; lines.len()];
    while let Some(user) = users.pop().filter(|_| !definitions.is_empty()) {
        for word in structure.lexicon.words(&user.text) {
            let Some(found) = definitions.remove(bare(word.text)) else { continue };
            // Metadata would lead on to all the rest.
            let leads_on = (structure.numbered)(&user.text, word.text)
                .is_none_or(|name| name.reach != Reach::Annotation);
            for index in found {
                are_used[index] = true;
                users.extend(leads_on.then_some(&lines[index]));
            }
        }
    }
    are_used
}

/// The lines about each name. Those indented under one, as data is under its label, count too.
fn definitions<'a>(structure: &Structure, lines: &'a [Line]) -> HashMap<&'a str, Vec<usize>> {
    let mut definitions = HashMap::<_, Vec<_>>::default();
    let mut above = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let indent = indentation(&line.text);
        while above.pop_if(|(outer, _)| *outer >= indent).is_some() {}
        let own = subject(structure, &line.text);
        for name in own.into_iter().chain(above.last().map(|(_, name)| *name)) {
            definitions.entry(bare(name)).or_default().push(index);
        }
        above.extend(own.map(|name| (indent, name)));
    }
    definitions
}

/// The name that a line defines or describes: the one that it starts with, or else its first
/// symbol, as in `declare %T @f()`, or else its first name.
fn subject<'a>(structure: &Structure, line: &'a str) -> Option<&'a str> {
    let is_name = |word: &Token| {
        word.text.starts_with(['@', '%', '#', '!', '$'])
            || around(line, word.text).1.trim_ascii_start().starts_with([':', '=', '[', ';'])
            || (structure.numbered)(line, word.text).is_some()
    };
    let mut names = structure.lexicon.words(line).filter(is_name).peekable();
    let first = *names.peek()?;
    let is_best = |name: &Token| name.start == indentation(line) || name.text.starts_with('@');
    Some(names.find(is_best).unwrap_or(first).text)
}

/// In assembly, `$table` is the address of `table`.
fn bare(word: &str) -> &str {
    word.trim_start_matches('$')
}
