//! Debug information, and the other metadata and attributes.

use super::structure::LEXICON;
use crate::syntax::structure::*;

const DEBUG_ATTACHMENTS: [&str; 3] = ["!dbg", "!DIAssignID", "!heapallocsite"];
const DEBUG_FLAGS: [&str; 4] = [
    "\"Dwarf Version\"",
    "\"Debug Info Version\"",
    "\"CodeView\"",
    "\"debug-info-assignment-tracking\"",
];

pub(super) fn hide(line: &str, hiding: &mut Hiding) {
    let (code, hides_all) = (line.trimmed(), hiding.hides_clutter());
    let definition = code.starts_with('!').then(|| code.cut(" = ")).flatten();
    hiding.is_whole_line = match definition {
        Some((name, node)) => {
            hides_all || is_debug_node(node) || name == "!llvm.dbg.cu" || hiding.is_debug_name(name)
        }
        None if is_record(code) => true,
        None => {
            // This call takes nothing but metadata, which would be left undefined.
            let declares_scope = || code.has("void @llvm.experimental.noalias.scope.decl(");
            hides_all
                && (code.starts_with_any(&["attributes #", "; Function Attrs:"])
                    || declares_scope())
        }
    };
    if hiding.is_whole_line || !(line.has("!") || hides_all && line.has("#")) {
        return;
    }
    let tokens = LEXICON.split(line);
    for (at, token) in tokens.iter().enumerate() {
        let is_node = token.is_numbered("!");
        match &tokens[..at] {
            [.., before] if hides_all && token.is_numbered("#") => {
                hiding.cut_after(line, before, token)
            }
            // A list may hold debug information among other things.
            [.., before, separator] if definition.is_some() => {
                if !is_node || !hiding.is_debug_name(token) {
                    continue;
                }
                let is_after_cut =
                    hiding.parts.last().is_some_and(|cut| cut.end == line.offset_of(token));
                match tokens.get(at + 1..) {
                    _ if *separator == "," && !is_after_cut => {
                        hiding.cut_after(line, before, token)
                    }
                    Some([",", next, ..]) => {
                        hiding.parts.push(line.offset_of(token)..line.offset_of(next))
                    }
                    _ => hiding
                        .parts
                        .push(line.offset_of(token)..line.offset_of(token) + token.len()),
                }
            }
            [.., kept, before, kind] if is_node && is_attachment(kind) => {
                let is_debug = DEBUG_ATTACHMENTS.contains(kind)
                    || *kind == "!llvm.loop" && hiding.is_debug_name(token);
                if hides_all || is_debug {
                    hiding.cut_after(line, if *before == "," { kept } else { before }, token);
                }
            }
            [before, kind] if is_node && *kind == "!dbg" => hiding.cut_after(line, before, token),
            _ => {}
        }
    }
}

fn is_attachment(word: &str) -> bool {
    word.len() > 1 && word.starts_with('!') && !word.is_numbered("!")
}

fn is_record(code: &str) -> bool {
    code.starts_with("#dbg_") || code.has("@llvm.dbg.") && code.has_any(&["call ", "declare "])
}

fn is_debug_node(node: &str) -> bool {
    node.starts_with_any(&["!DI", "distinct !DI"])
}

#[derive(Clone, Copy, Default)]
struct Node<'a> {
    name: &'a str,
    /// What follows its `=`.
    text: &'a str,
    is_mentioned: bool,
    /// Whether something other than debug information leads to it.
    is_needed: bool,
}

/// The lists that only debug information leads to, and the debug nodes that other lists hold.
pub(super) fn debug_names(text: &str) -> Table {
    let (mut nodes, mut needed) = (Vec::<Node>::new(), Vec::new());
    for line in text.whole_lines() {
        let code = line.trimmed();
        if code.starts_with("#dbg_") {
            continue;
        }
        let definition = code.starts_with('!').then(|| code.cut(" = ")).flatten();
        let own = definition.and_then(|(name, _)| number(&name[1..], text));
        let may_need = own.is_none() && !code.starts_with("!llvm.dbg.cu") && !is_record(code);
        // Locations, like the records above, are many, and lead only to more debug information.
        let is_location = |(_, node): &(&str, &str)| node.starts_with("!DILocation(");
        let naming = definition.filter(is_location).map_or(code, |(name, _)| name);
        references(naming, text, &mut |number, before| {
            nodes.resize(nodes.len().max(number + 1), Node::default());
            nodes[number].is_mentioned |= own != Some(number);
            if may_need && !before.trimmed().ends_with_any(&DEBUG_ATTACHMENTS) {
                needed.push(number);
            }
        });
        if let (Some(own), Some(definition)) = (own, definition) {
            (nodes[own].name, nodes[own].text) = definition;
        }
    }

    let mut names = Table::default();
    while let Some(number) = needed.pop() {
        let node = nodes[number];
        if std::mem::replace(&mut nodes[number].is_needed, true) {
            continue;
        }
        // A loop with no hints has a node only to hold its place in the source.
        let (mut places, mut others) = (0, 0);
        references(node.text, text, &mut |inner, _| match is_debug_node(nodes[inner].text) {
            true => places += 1,
            false => others += usize::from(inner != number),
        });
        let is_bare_loop = places > 0 && others == 0 && node.text.starts_with("distinct !{");
        if is_debug_node(node.text) || is_bare_loop || node.text.has_any(&DEBUG_FLAGS) {
            names.insert(node.name.hashed(), 0);
        } else {
            references(node.text, text, &mut |inner, _| needed.push(inner));
        }
    }
    for node in &nodes {
        if node.is_mentioned && !node.is_needed && !is_debug_node(node.text) {
            names.insert(node.name.hashed(), 0);
        }
    }
    names
}

/// The number that `digits` starts with, unless it is more than `text` could have nodes.
fn number(digits: &str, text: &str) -> Option<usize> {
    let number = digits[..digits.len() - digits.after_digits().len()].parse().ok()?;
    (number < text.len().max(1 << 16)).then_some(number)
}

/// Reports the number of each node that `code` names, and what comes before it.
fn references(code: &str, text: &str, found: &mut dyn FnMut(usize, &str)) {
    let mut rest = code;
    while let Some((_, after)) = rest.cut("!") {
        if let Some(number) = number(after, text) {
            found(number, &code[..code.offset_of(after) - 1]);
        }
        rest = after;
    }
}
