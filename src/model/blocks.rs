//! A function's blocks, and the branches between them.

use std::ops::Range;

use super::{Body, Instruction, Module, Names, Part, jumps};
use crate::{
    base::text::{Table, Text},
    syntax::structure::{Flow, Lexicon, Position, Statement},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BlockId(pub usize);

#[derive(Default)]
pub(crate) struct Blocks {
    /// The entry is the first.
    pub all: Vec<Block>,
    /// One for each branch target, even if a block has the same one twice. They are in the order
    /// of their blocks.
    pub edges: Vec<Edge>,
}

#[derive(Default)]
pub(crate) struct Block {
    pub name: String,
    /// Where its label ends in its first piece, unless it has none.
    pub label_end: Option<usize>,
    /// The index of each instruction, and the bytes of its line. Blocks can share a line.
    pub pieces: Vec<(usize, Range<usize>)>,
    pub exits: Vec<Exit>,
    pub(super) key: u64,
}

/// A way out of a block that has no edge.
#[derive(PartialEq)]
pub(crate) enum Exit {
    /// To a label that the function lacks, as when it is cut off.
    Missing(String),
    /// To an address that the text does not give.
    Computed,
    /// To a block that a graph leaves out.
    Folded(String),
}

#[derive(Clone)]
pub(crate) struct Edge {
    pub from: BlockId,
    pub to: BlockId,
    /// When it is taken, such as `true` or `unwind`.
    pub label: String,
}

impl Blocks {
    /// The blocks of a `body` that was read from `part`, which is a function or a fragment of one.
    /// `None` if the language has none.
    pub fn new(module: &Module, part: &Part, body: &Body, names: &Names) -> Option<Self> {
        if let Some(steps) = module.structure().steps() {
            return Some(jumps::blocks(module, steps, part, body));
        }
        let (flow, lexicon) = (module.structure().flow()?, module.structure().lexicon());
        let function = module.function_at(part.bytes.start);
        let header = function.map_or("", |function| &module.source[function.header.clone()]);
        let last_line =
            function.filter(|function| function.is_complete).map(|function| function.lines.end);
        let mut blocks = Self::default();
        let mut entry = flow.entry(header);
        // The highest number that a name has had, and the block that a terminator has ended.
        let (mut number, mut ended) =
            (entry.as_ref().and_then(|id| id.parse().ok()).unwrap_or(0u64), None);
        for (index, instruction) in body.instructions.iter().enumerate() {
            let line = &*body.line(instruction).text;
            // More may follow the closing brace, as in `}) : () -> () loc(#loc)`.
            if Some(body.line(instruction).number) == last_line && line.trimmed().starts_with('}') {
                continue;
            }
            let Some(mut rest) = extent(line, instruction, header, flow, lexicon) else { continue };
            for label in names.mentions(instruction).iter().filter(|mention| mention.is_label) {
                let id = &line[label.start as usize..label.end as usize];
                let start = line[..label.start as usize].trim_end_matches(flow.label_sigil()).len();
                let before = rest.start..start.max(rest.start);
                if !lexicon.code(&line[before.clone()]).trimmed().is_empty()
                    && !flow.leads_label(&line[before.clone()])
                {
                    blocks.push(index, before, &mut entry, flow);
                    rest.start = start;
                }
                let (name, label_end) =
                    (flow.label_sigil().to_owned() + id, Some(label.end as usize));
                blocks.all.push(Block { name, label_end, key: Names::key(id), ..<_>::default() });
            }
            let code = lexicon.code(&line[rest.clone()]).trimmed();
            let statement = flow.statement(code);
            if statement != Statement::Continuation && ended == Some(blocks.all.len()) {
                number = number.saturating_add(1);
                let name = flow.unlabelled(blocks.all.last().map_or("", |last| &last.name), number);
                blocks.all.push(Block { key: Names::key(&name), name, ..<_>::default() });
            }
            for defined in
                names.mentions(instruction).iter().filter(|mention| mention.is_definition)
            {
                number = number
                    .max(line[defined.start as usize..defined.end as usize].parse().unwrap_or(0));
            }
            if !blocks.all.is_empty() || !(code.is_empty() || flow.is_preamble(code)) {
                blocks.push(index, rest, &mut entry, flow);
            }
            ended = (statement == Statement::Terminator).then_some(blocks.all.len()).or(ended);
        }
        // The name that an entry with no label would have may be another block's.
        if let [first, others @ ..] = &mut blocks.all[..]
            && first.label_end.is_none()
            && others.iter().any(|other| other.key == first.key)
        {
            (first.name, first.key) = ("(entry)".into(), 0);
        }
        for block in &mut blocks.all {
            block.trim(body, lexicon);
        }
        blocks.link(body, header, flow, lexicon);
        Some(blocks)
    }

    /// Code before the first label is the `entry`, in a language that lets it go without one.
    fn push(
        &mut self,
        instruction: usize,
        bytes: Range<usize>,
        entry: &mut Option<String>,
        flow: &dyn Flow,
    ) {
        if let Some(id) = entry.take().filter(|_| self.all.is_empty()) {
            let name = flow.label_sigil().to_owned() + &id;
            self.all.push(Block { name, key: Names::key(&id), ..<_>::default() });
        }
        if let Some(block) = self.all.last_mut() {
            block.pieces.push((instruction, bytes));
        }
    }

    fn link(&mut self, body: &Body, header: &str, flow: &dyn Flow, lexicon: &Lexicon) {
        let mut indices = Table::default();
        for (index, block) in (0..).zip(&self.all) {
            indices.entry(block.key).or_insert(index);
        }
        let count = self.all.len();
        for (from, block) in self.all.iter_mut().enumerate() {
            let mut lines = Vec::new();
            for piece in
                block.pieces.iter().filter(|(index, _)| body.instructions[*index].depth <= 1)
            {
                lines.push(lexicon.code(text(body, piece)).trimmed());
            }
            for branch in flow.branches(header, &lines) {
                let to = match branch.target {
                    Some(target) => indices.get(&Names::key(target)).map(|to| *to as usize),
                    None => Some(from + 1).filter(|next| *next < count),
                };
                if let (None, Some(target)) = (to, branch.target) {
                    block.exits.push(Exit::Missing(flow.label_sigil().to_owned() + target));
                }
                self.edges.extend(to.map(|to| Edge {
                    from: BlockId(from),
                    to: BlockId(to),
                    label: branch.label,
                }));
            }
        }
    }
}

impl Block {
    /// Drops the comments after its last instruction, and a brace that only closes it.
    fn trim(&mut self, body: &Body, lexicon: &Lexicon) {
        while let [_, .., last] = &self.pieces[..] {
            let code = lexicon.code(text(body, last)).trimmed();
            let is_closing = code == "}" && body.instructions[last.0].depth <= 1;
            if !code.is_empty() && !is_closing {
                break;
            }
            self.pieces.pop();
        }
    }
}

fn text<'b>(body: &'b Body, (index, bytes): &(usize, Range<usize>)) -> &'b str {
    &body.line(&body.instructions[*index]).text[bytes.clone()]
}

/// The bytes of a line that are in the function's body.
fn extent(
    line: &str,
    instruction: &Instruction,
    header: &str,
    flow: &dyn Flow,
    lexicon: &Lexicon,
) -> Option<Range<usize>> {
    match instruction.position {
        Position::Outside if !header.is_empty() => None,
        Position::Header => {
            // The body starts at the last brace that opens outside all brackets.
            let (mut start, mut end, mut depth) = (None, line.len(), 0);
            for token in lexicon.tokens(line) {
                match token.text {
                    // MLIR's generic form has its regions in parentheses.
                    "(" if line.around(token.text).1.trimmed() == "{" => {}
                    "{" if depth <= 0 => {
                        (start, end, depth) = (Some(line.offset_of(token.text) + 1), line.len(), 1)
                    }
                    "{" | "(" => depth += 1,
                    "}" if depth == 1 => (end, depth) = (line.offset_of(token.text), 0),
                    "}" | ")" => depth -= 1,
                    _ => {}
                }
            }
            let is_last = header.trimmed().ends_with(line.trimmed()) || depth > 0;
            start.filter(|_| is_last).map(|start| start..end)
        }
        _ if flow.is_closing(line) => None,
        _ => Some(0..line.len()),
    }
}
