use foldhash::HashSet;

use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| {
        Functions { header, leads: |_| false, extent: Extent::Through(is_last) }.find(text)
    },
    flow: Some(Flow { infer, ..Flow::new(label, edges) }),
    // A `.mir` file is YAML.
    margin_comment: Some("#"),
    numbered,
    essence: |line| LEXICON.without_comment(without_slot(line), &["predecessors:", "%bb."]),
    debug,
    log: Some(LogFormat {
        // The banners are LLVM IR's. With `-print-changed=diff`, each line has a mark before it.
        banner: |_| None,
        claims: |text| text.trim_start_matches([' ', '+', '-']).starts_with("# Machine code"),
        length: |text| {
            let end = lines_at(text)
                .find(|(_, line)| line.trim_start_matches([' ', '+', '-']).starts_with(END));
            end.map_or(text.len(), |(start, line)| start + line.len())
        },
        is_whole_fragment: |_| true,
        module: |_| None,
        normalise: |_| None,
    }),
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new(";", "-.");
const END: &str = "# End machine code";

/// As a dump opens a function, or as a `.mir` file does.
fn header(line: &str) -> Option<&str> {
    match line.strip_prefix("# Machine code for function ") {
        Some(rest) => Some(rest.rsplit_once(':').map_or(rest, |(name, _)| name)),
        None => Some(line.strip_prefix("name:")?.trim().trim_matches('\'')),
    }
}

fn is_last(line: &str) -> bool {
    line.starts_with(END) || line == "..."
}

/// A line without its place among the slot indexes: `16B`.
fn without_slot(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix('B').filter(|_| rest.len() < line.len()).unwrap_or(line)
}

/// The `bb.2` of `bb.2.for.body`, or the `27` of `27.sub_32bit`.
fn through_number(word: &str) -> Option<&str> {
    let digits = word.find(|c: char| c.is_ascii_digit())?;
    Some(&word[..digits + word[digits..].bytes().take_while(u8::is_ascii_digit).count()])
}

fn label(line: &str) -> Option<&str> {
    Some(without_slot(line).trim_start())
        .filter(|line| line.starts_with("bb."))
        .and_then(through_number)
}

fn edges(line: &str) -> Vec<Edge<'_>> {
    let successors = LEXICON.words(line.strip_prefix("successors:").unwrap_or_default());
    Edge::labelled(successors.filter_map(|word| label(word.text.strip_prefix('%')?)), &[])
}

/// A `.mir` file may leave out the successors that a block's instructions imply. A dump never does.
fn infer<'a>(lines: &[&'a str], blocks: &mut [Block<'a>]) {
    if lines.first().is_some_and(|header| header.starts_with('#')) {
        return;
    }
    let body = |block: &Block| {
        let code = |line: &&'a str| LEXICON.without_comment(without_slot(line).trim(), &[""]);
        lines[block.lines.clone()].iter().skip(1).map(code).filter(|line| !line.is_empty())
    };
    let is_listed = |block: &Block| body(block).any(|line| line.starts_with("successors:"));
    let targets = |block: &Block| {
        let branches = body(block).filter(|line| !line.contains("PHI "));
        let words = branches.flat_map(|line| LEXICON.words(line));
        words.filter_map(|word| label(word.text.strip_prefix('%')?))
    };
    for index in 0..blocks.len() {
        let block = &blocks[index];
        if !is_listed(block) {
            let runs_on = !body(block).next_back().is_some_and(is_barrier);
            let next = blocks.get(index + 1).filter(|_| runs_on);
            let next = next.and_then(|next| label(lines[next.lines.start].trim_start()));
            let mut seen = HashSet::default();
            let distinct = targets(block).chain(next).filter(|target| seen.insert(*target));
            blocks[index].edges = Edge::labelled(distinct, &[]);
        }
    }
}

/// Whether an instruction never passes control to the next, on the common targets.
fn is_barrier(line: &str) -> bool {
    const JUMPS: &str = "B BR tB t2B J G_BR PseudoBR S_BRANCH S_ENDPGM BLR BLR8";
    let mut words = LEXICON.words(line).map(|word| word.text);
    // `BLR` returns on PowerPC. On AArch64 it calls, and so has a mask of saved registers.
    words.find(|word| word.contains(char::is_uppercase)).is_some_and(|opcode| {
        contains_any(&opcode.to_uppercase(), &["RET", "JMP"])
            || JUMPS.split(' ').any(|jump| jump == opcode) && !line.contains("csr_")
    })
}

fn numbered<'a>(_: &str, word: &'a str) -> Option<Numbered<'a>> {
    let name = word.strip_prefix('%').unwrap_or(word);
    let is_register = name.len() < word.len() && name.starts_with(|c: char| c.is_ascii_digit());
    if is_numbered(word, "!") {
        Some(Numbered::annotation(word))
    } else if word.starts_with("@.str") {
        Some(Numbered::global(word))
    } else {
        (is_register || name.starts_with("bb.")).then(|| through_number(name))?.map(Numbered::local)
    }
}

fn debug(line: &str, found: &mut DebugInfo) {
    found.is_whole_line = without_slot(line).trim_start().starts_with("DBG_");
    let Some(at) = line.find(" debug-location ") else { return };
    let start = line[..at].trim_end_matches(',').len();
    // Memory operands follow it, and then a comment that gives the same place.
    let comment = LEXICON.without_comment(line, &[""]).len().max(at);
    match line[at..comment].find(" :: ") {
        Some(end) => found.parts.extend([start..at + end, comment..line.len()]),
        None => found.parts.push(start..line.len()),
    }
}
