//! The blocks of code that runs from line to line, as assembly does. One starts at each label that
//! something jumps to, and ends with a run of jumps.

use std::ops::Range;

use super::{Block, Blocks, Body, Edge, Exit, Module, Part, blocks::BlockId};
use crate::{
    base::text::{Table, Text, mix},
    syntax::structure::{Action, Step, Steps},
};

/// Bounds the lines that are looked at to trace a function's jumps to their tables.
const MOST_TRACED: usize = 4_000_000;

/// How many instructions a table's address may pass through on its way to a jump.
const LONGEST_TRACE: usize = 8;

struct Code<'a> {
    module: &'a Module,
    language: &'a dyn Steps,
    /// One for each line.
    steps: Vec<Step<'a>>,
    /// The line of each label, by its hash.
    labels: Table,
    /// The lines of each block, with its name.
    blocks: Vec<(Range<usize>, &'a str)>,
    /// The lines of calls that unwind, and the line that they unwind to.
    handlers: Vec<(Range<usize>, usize)>,
}

pub(super) fn blocks(module: &Module, language: &dyn Steps, part: &Part, body: &Body) -> Blocks {
    let lines: Vec<_> = body.lines.iter().map(|line| &*line.text).collect();
    let steps: Vec<_> = (0..lines.len()).map(|at| language.step(&lines, at)).collect();
    let mut labels = Table::default();
    for (at, step) in (0..).zip(&steps) {
        if let Some(label) = step.label {
            labels.entry(label.hashed()).or_insert(at);
        }
    }
    let mut code =
        Code { module, language, steps, labels, blocks: Vec::new(), handlers: Vec::new() };
    code.find_handlers(part);

    // Tracing a jump needs the edges, and the labels in its table start blocks. So it is done twice.
    let is_computed = |at: &usize| matches!(code.steps[*at].action, Action::Computed { .. });
    let computed: Vec<_> = (0..lines.len()).filter(is_computed).collect();
    let mut tables = vec![Vec::new(); lines.len()];
    code.split(&tables);
    if !computed.is_empty() {
        let (sources, mut budget) = (code.sources(&computed, &tables), MOST_TRACED);
        for jump in &computed {
            tables[*jump] = code.table_of(*jump, &sources, &mut budget);
        }
        code.split(&tables);
    }

    let mut all = Vec::new();
    let (mut instructions, mut named) =
        (body.instructions.iter().enumerate().peekable(), ("entry", 0));
    for (index, (range, name)) in code.blocks.iter().enumerate() {
        let mut pieces = Vec::new();
        while let Some((piece, own)) =
            instructions.next_if(|(_, own)| (own.line as usize) < range.end)
        {
            let (line, shown) = (lines[own.line as usize], code.steps[own.line as usize].code);
            if !shown.is_empty() {
                pieces.push((piece, line.offset_of(shown)..line.offset_of(shown) + shown.len()));
            }
        }
        named = if name.is_empty() { named } else { (name, index) };
        let name = match index - named.1 {
            0 => language.block_name(named.0),
            later => format!("{}+{later}", language.block_name(named.0)),
        };
        let exits = range.clone().filter_map(|at| code.exit(at, &tables)).collect();
        all.push(Block { name, pieces, exits, ..<_>::default() });
    }
    Blocks { all, edges: code.edges(&tables) }
}

impl<'a> Code<'a> {
    /// The line that a jump from the line `at` goes to, if that is in the function.
    fn target(&self, label: &str, at: usize) -> Option<usize> {
        let is_named = |number, other: &usize| self.steps[*other].label == Some(number);
        // An assembler's `1b` and `1f` are the nearest `1:` back and forward.
        self.labels.get(&label.hashed()).map(|line| *line as usize).or_else(|| {
            let number = &label[..label.len() - label.after_digits().len()];
            self.labels.get(&number.hashed())?;
            match label.after_digits() {
                "b" => (0..=at).rfind(|other| is_named(number, other)),
                "f" => (at + 1..self.steps.len()).find(|other| is_named(number, other)),
                _ => None,
            }
        })
    }

    /// A jump to a symbol is a tail call. One to a local label may be to the function's cold part.
    fn exit(&self, at: usize, tables: &[Vec<(usize, usize)>]) -> Option<Exit> {
        match &self.steps[at].action {
            Action::Computed { .. } if tables[at].is_empty() => Some(Exit::Computed),
            Action::Jump { branches, .. } => {
                let mut targets = branches.iter().filter_map(|branch| branch.target);
                let lost =
                    targets.find(|own| own.starts_with(".L") && self.target(own, at).is_none());
                Some(Exit::Missing(lost?.into()))
            }
            _ => None,
        }
    }

    /// After a function comes a table of rows: where some calls start, their length, and their handler.
    fn find_handlers(&mut self, part: &Part) {
        let (module, mut data) = (self.module, Vec::new());
        let functions = module.functions();
        let next = functions.get(functions.partition_point(|own| own.bytes.start < part.bytes.end));
        let end = next.map_or(module.whole.bytes.end, |next| next.bytes.start);
        for line in module.source[part.bytes.start..end].whole_lines() {
            if let Action::Data { labels, base } = self.language.step(&[line.content()], 0).action {
                data.push((labels.first().copied().unwrap_or_default(), base));
            }
        }
        for [(start, base), (end, from), (handler, same)] in data.array_windows() {
            // In a jump table, every base is the same.
            if start == from
                && start != base
                && base == same
                && let [Some(start), Some(end), Some(handler)] =
                    [start, end, handler].map(|label| self.target(label, 0))
            {
                self.handlers.push((start..end, handler));
            }
        }
    }

    /// Finds the blocks, given the lines that each computed jump goes to.
    fn split(&mut self, tables: &[Vec<(usize, usize)>]) {
        let mut is_target = vec![false; self.steps.len()];
        for (at, step) in self.steps.iter().enumerate() {
            if let Action::Jump { branches, .. } = &step.action {
                let targets = branches.iter().filter_map(|branch| self.target(branch.target?, at));
                for line in targets {
                    is_target[line] = true;
                }
            }
            for (_, line) in &tables[at] {
                is_target[*line] = true;
            }
        }
        for (_, handler) in &self.handlers {
            is_target[*handler] = true;
        }

        self.blocks = vec![(0..0, "")];
        // The last instruction of the block so far, whether anything jumps to it, and whether its name is settled.
        let (mut last, mut is_reached, mut is_named) = (None, false, false);
        for (at, step) in self.steps.iter().enumerate() {
            let is_leader = is_target[at] || step.starts_block;
            let is_instruction = !matches!(step.action, Action::Nothing | Action::Data { .. });
            let is_cut = match (last, &step.action) {
                (None, _) => is_named && step.starts_block && self.language.has_empty_blocks(),
                _ if is_leader => true,
                // Nothing runs on to here, so the label is what some table names.
                (Some(&Action::Jump { may_go_on: false, .. }), _) if step.label.is_some() => true,
                (Some(&Action::Jump { may_go_on: true, .. }), Action::Jump { branches, .. }) => {
                    branches.is_empty()
                }
                (Some(&Action::Jump { .. } | &Action::Computed { .. }), _) => is_instruction,
                _ => false,
            };
            if is_cut {
                self.blocks.push((at..at, ""));
                (last, is_reached, is_named) = (None, false, false);
            }
            if let Some((lines, name)) = self.blocks.last_mut() {
                lines.end = at + 1;
                if last.is_none()
                    && (step.starts_block
                        || name.is_empty() && (is_cut || is_leader || is_instruction)
                        || is_target[at] && !is_named)
                {
                    (*name, is_named) = (step.label.unwrap_or(name), is_leader);
                }
            }
            is_reached |= is_target[at];
            last = if is_instruction { Some(&step.action) } else { last };
        }
        if last.is_none() && !is_reached && self.blocks.len() > 1 {
            self.blocks.pop();
        }
    }

    fn block_of(&self, line: usize) -> usize {
        self.blocks.partition_point(|(lines, _)| lines.start <= line) - 1
    }

    fn edges(&self, tables: &[Vec<(usize, usize)>]) -> Vec<Edge> {
        let mut edges = Vec::new();
        for (from, (lines, _)) in self.blocks.iter().enumerate() {
            let mut add = |line: usize, label: &str| {
                let to = BlockId(self.block_of(line));
                edges.push(Edge { from: BlockId(from), to, label: label.into() });
            };
            // When it goes on to the next block, if it can.
            let (mut goes_on, mut handlers) = (Some(""), Vec::new());
            for at in lines.clone() {
                match &self.steps[at].action {
                    Action::Nothing | Action::Data { .. } => continue,
                    Action::Plain => goes_on = Some(""),
                    Action::Call => goes_on = Some("if it returns"),
                    Action::Jump { branches, may_go_on } => {
                        for branch in branches {
                            let is_other_way = goes_on == Some("false") && branch.label.is_empty();
                            if let Some(line) = branch.target.and_then(|own| self.target(own, at)) {
                                add(line, if is_other_way { "false" } else { &branch.label });
                            }
                        }
                        goes_on = may_go_on.then_some("false");
                    }
                    Action::Computed { may_go_on } => {
                        for (case, line) in &tables[at] {
                            add(*line, &case.to_string());
                        }
                        goes_on = may_go_on.then_some("false");
                    }
                }
                let next = self.handlers.partition_point(|(calls, _)| calls.end <= at);
                if let Some((calls, handler)) = self.handlers.get(next)
                    && calls.contains(&at)
                    && !handlers.contains(handler)
                    && match &self.steps[at].action {
                        Action::Jump { branches, .. } => branches.is_empty(),
                        action => matches!(action, Action::Call),
                    }
                {
                    handlers.push(*handler);
                }
            }
            if let (Some(label), Some((next, _))) = (goes_on, self.blocks.get(from + 1)) {
                add(next.start, label);
            }
            for handler in handlers {
                add(handler, "unwind");
            }
        }
        edges
    }

    /// For each block, the lines that may run just before it. One that nothing is known to lead to
    /// may follow any of the `computed` jumps.
    fn sources(&self, computed: &[usize], tables: &[Vec<(usize, usize)>]) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.blocks.len()];
        for edge in self.edges(tables) {
            sources[edge.to.0].push(self.blocks[edge.from.0].0.end - 1);
        }
        const MOST_JUMPS: usize = 64;
        for (own, (lines, _)) in sources.iter_mut().zip(&self.blocks).skip(1) {
            if own.is_empty() {
                let nearest = computed.partition_point(|jump| *jump < lines.start);
                own.extend(
                    computed.iter().skip(nearest.saturating_sub(MOST_JUMPS / 2)).take(MOST_JUMPS),
                );
            }
        }
        sources
    }

    /// The index and the line of each entry in the table of the computed jump at the line `jump`.
    fn table_of(
        &self,
        jump: usize,
        sources: &[Vec<usize>],
        budget: &mut usize,
    ) -> Vec<(usize, usize)> {
        // GCC, and LLVM for ARM, put it straight after the jump.
        let after = (jump + 1..self.steps.len())
            .find(|at| !matches!(self.steps[*at].action, Action::Nothing));
        let entries = self.entries(
            &mut self.steps[after.unwrap_or(jump)..].iter().map(|step| step.action.clone()),
        );
        if !entries.is_empty() {
            return entries;
        }
        // Each is a place whose value before some line the jump depends on.
        let mut wanted: Vec<_> = self
            .language
            .transfer(self.steps[jump].code)
            .from
            .into_iter()
            .map(|place| (jump, place))
            .collect();
        let mut seen = Table::default();
        for _ in 0..LONGEST_TRACE {
            let mut earlier = Vec::new();
            for (line, place) in wanted {
                let entries = self.table_named(&place);
                if !entries.is_empty() {
                    return entries;
                }
                let mut stack = vec![line];
                while let Some(line) = stack.pop().filter(|_| *budget > 0) {
                    let block = self.block_of(line);
                    let is_first = self.blocks[block].0.start == line;
                    let above = [line.saturating_sub(1)];
                    for at in if is_first { &sources[block][..] } else { &above } {
                        if seen.insert(mix(*at as u64, place.hashed()), 0).is_some() {
                            continue;
                        }
                        *budget = budget.saturating_sub(1);
                        let transfer = self.language.transfer(self.steps[*at].code);
                        if transfer.to == place {
                            earlier.extend(transfer.from.into_iter().map(|place| (*at, place)));
                        } else {
                            stack.push(*at);
                        }
                    }
                }
            }
            wanted = earlier;
        }
        Vec::new()
    }

    fn table_named(&self, label: &str) -> Vec<(usize, usize)> {
        let read = |steps: &mut dyn Iterator<Item = Step<'a>>| {
            self.entries(&mut steps.enumerate().map_while(|(index, step)| {
                (index == 0 || step.label.is_none()).then_some(step.action)
            }))
        };
        // In PTX, every function numbers its own tables from 0.
        if let Some(own) = self.labels.get(&label.hashed()).map(|at| &self.steps[*at as usize..])
            && matches!(own[0].action, Action::Data { .. })
        {
            return read(&mut own.iter().cloned());
        }
        let Some(start) = self.module.tables().get(&label.hashed()) else { return Vec::new() };
        let lines = self.module.source[*start as usize..].whole_lines();
        read(&mut lines.map(|line| self.language.step(&[line.content()], 0)))
    }

    /// Reads a table, if that is what some `actions` start with.
    fn entries(&self, actions: &mut dyn Iterator<Item = Action<'a>>) -> Vec<(usize, usize)> {
        let mut all = Vec::new();
        for action in actions {
            match action {
                Action::Data { labels, .. } => all.extend(labels),
                _ => break,
            }
        }
        all.iter()
            .enumerate()
            .filter_map(|(case, label)| Some((case, self.target(label, 0)?)))
            .collect()
    }
}

/// Where the data starts that each label in a module names, if it is addresses.
pub(super) fn tables(module: &Module, language: &dyn Steps) -> Table {
    let (mut tables, mut labels) = (Table::default(), Vec::new());
    for line in module.text().whole_lines() {
        let step = language.step(&[line.content()], 0);
        labels.extend(step.label);
        match step.action {
            Action::Nothing => {}
            Action::Data { .. } => tables.extend(
                labels
                    .drain(..)
                    .map(|label| (label.hashed(), module.source.offset_of(line) as u32)),
            ),
            _ => labels.clear(),
        }
    }
    tables
}
