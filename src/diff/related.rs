//! Narrows what is outside functions to the definitions that some functions use.

use foldhash::{HashMap, HashSet};

use super::{Compared, NEW, OLD, names::Names, skeletons::hash};
use crate::{
    sheet::Line,
    structure::{Reach, Structure, Token, around, indentation},
};

/// The indices of the lines about one name.
type Definition = Vec<usize>;

/// Leaves in `outside` only the changed lines that the `functions` depend on.
pub(super) fn keep_related(
    structure: &Structure,
    names: &Names,
    outside: &mut Compared,
    functions: &[Compared],
) {
    let used = [OLD, NEW].map(|side| {
        let users = functions.iter().flat_map(|function| &function.lines[side]);
        let mut prints = vec![0; outside.lines[side].len()];
        for key in &outside.keys[side] {
            prints[key.line as usize] = names.fingerprint(side, key, false);
        }
        let with_print = |lines: Definition| {
            (lines.iter().fold(0, |so_far, line| hash((so_far, prints[*line]))), lines)
        };
        let used = used_definitions(structure, &outside.lines[side], users.collect());
        used.into_iter().map(with_print).collect::<Vec<_>>()
    });
    // A definition that has only moved has not changed.
    let mut kept = [(OLD, NEW), (NEW, OLD)].map(|(side, other)| {
        let others: HashSet<_> = used[other].iter().map(|(print, _)| print).collect();
        let changed = used[side].iter().filter(|(print, _)| !others.contains(print));
        changed.flat_map(|(_, lines)| lines).map(|line| *line as u32).collect::<HashSet<_>>()
    });
    for pair in std::mem::take(&mut outside.pairs) {
        for side in [OLD, NEW] {
            kept[side].remove(&outside.keys[side][pair[side] as usize].line);
        }
    }
    for (side, kept) in kept.into_iter().enumerate() {
        let lines = std::mem::take(&mut outside.lines[side]);
        outside.keys[side].retain(|key| kept.contains(&key.line));
        for (index, key) in (0..).zip(&mut outside.keys[side]) {
            outside.lines[side].push(lines[key.line as usize].clone());
            key.line = index;
        }
    }
}

/// The definitions in `lines` of the names that the `users` mention, directly or not.
fn used_definitions<'a>(
    structure: &Structure,
    lines: &'a [Line<'a>],
    mut users: Vec<&'a Line<'a>>,
) -> Vec<Definition> {
    let mut definitions = definitions(structure, lines);
    let mut used = Vec::new();
    while let Some(user) = users.pop().filter(|_| !definitions.is_empty()) {
        for word in structure.lexicon.words(&user.text) {
            let Some(found) = definitions.remove(bare(word.text)) else { continue };
            // A list leads on to loop hints. A record, such as `!DILocation(…)`, would lead to everything.
            let is_annotation = (structure.numbered)(&user.text, word.text)
                .is_some_and(|name| name.reach == Reach::Annotation);
            let leads_on = |line: &&Line| !(is_annotation && line.text.contains('('));
            users.extend(found.iter().map(|index| &lines[*index]).filter(leads_on));
            used.push(found);
        }
    }
    used
}

/// Unless the language has a rule of its own, a line is about its subject, and that of the line
/// which it is indented under.
fn definitions<'a>(structure: &Structure, lines: &'a [Line]) -> HashMap<&'a str, Definition> {
    let mut definitions = HashMap::<_, Definition>::default();
    let (mut own, mut outer) = (None, Vec::new());
    for (index, Line { text, .. }) in lines.iter().enumerate() {
        let mut enclosing = None;
        if let Some(subject) = structure.subject {
            own = subject(text, own);
        } else {
            let indent = indentation(text);
            while outer.pop_if(|(depth, _)| *depth >= indent).is_some() {}
            (own, enclosing) = (subject(structure, text), outer.last().map(|(_, name)| *name));
            outer.extend(own.map(|name| (indent, name)));
        }
        for name in own.into_iter().chain(enclosing) {
            definitions.entry(bare(name)).or_default().push(index);
        }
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
