//! From the statements of a function to nodes and wires.

use std::collections::VecDeque;

use super::{Dataflow, Node, Role, Wire};
use crate::{
    analysis::graph::pair_key,
    base::text::{Table, Text},
    model::{FunctionId, Mention, Module, NameId, Names, Part, Reading, Resolver},
    syntax::structure::{self, Detail, FunctionKind, Kind, Position, Structure},
};

/// Regions and callees that lie deeper than this are not set apart.
const DEEPEST: usize = 12;

pub(super) fn read(module: &Module, function: FunctionId, hides: Detail) -> Dataflow {
    // A fusion's computation is a part of the operation that names it.
    let mut callees = Table::default();
    for (index, own) in (0..).zip(module.functions()) {
        if matches!(own.kind, FunctionKind::Value(_)) && index as usize != function.0 {
            callees.insert(Names::key(&own.name), index);
        }
    }
    let mut flow = Dataflow::default();
    let mut calls = VecDeque::from(Reader::read(&mut flow, module, function, hides, None));
    while let Some((caller, key)) = calls.pop_front() {
        let Some(index) = callees.get(&key).filter(|_| flow.lineage(caller).count() < 2 * DEEPEST)
        else {
            continue;
        };
        let (callee, region, wires) =
            (FunctionId(*index as usize), flow.nodes.len(), flow.wires.len());
        let opcode = module.function(callee).name.clone();
        flow.nodes.push(Node {
            role: Role::Region,
            opcode,
            holder: Some(caller),
            ..Node::default()
        });
        let inner = Reader::read(&mut flow, module, callee, hides, Some(region));
        // One operation on the elements, as a reduction has, is only worth its name.
        match flow.wires[wires..] {
            [Wire { to, .. }, ref others @ ..]
                if others.iter().all(|wire| wire.to == to)
                    && flow.nodes[to].types != flow.nodes[caller].types =>
            {
                flow.nodes[caller].detail =
                    format!("{{{}}} {}", flow.nodes[to].opcode, flow.nodes[caller].detail);
                flow.nodes.truncate(region);
                flow.wires.truncate(wires);
            }
            _ => {
                callees.remove(&key);
                calls.extend(inner);
            }
        }
    }
    drop_idle(&mut flow);
    flow
}

/// Drops the nodes that no value comes to or from, and a region that is its operation's only one.
fn drop_idle(flow: &mut Dataflow) {
    let mut kept: Vec<_> = flow.nodes.iter().map(|node| !node.results.is_empty()).collect();
    for wire in &flow.wires {
        kept[wire.to] = true;
    }
    let mut regions = vec![0; kept.len()];
    for (index, node) in flow.nodes.iter().enumerate().rev() {
        if let Some(holder) = node.holder.filter(|_| kept[index]) {
            kept[holder] = true;
            regions[holder] += usize::from(node.role == Role::Region);
        }
    }
    for (is_kept, node) in kept.iter_mut().zip(&flow.nodes) {
        *is_kept &=
            node.role != Role::Region || node.holder.is_some_and(|holder| regions[holder] > 1);
    }
    flow.retain(&kept);
}

struct Reader<'r> {
    flow: &'r mut Dataflow,
    structure: &'r dyn Structure,
    names: &'r Names,
    /// For the function and each region that is open: what holds its nodes, and its last operation.
    levels: Vec<(Option<usize>, Option<usize>)>,
    /// What the next region is called, such as `else`.
    region_name: &'r str,
    /// For each name.
    values: Vec<Value<'r>>,
    uses: Vec<(NameId, usize)>,
    /// Each operation that names a symbol, with the symbol's key.
    calls: Vec<(usize, u64)>,
}

#[derive(Clone, Default)]
struct Value<'r> {
    text: &'r str,
    type_name: &'r str,
    definitions: Vec<usize>,
    /// For a label: the parameters of its block.
    parameters: Vec<usize>,
}

impl<'r> Reader<'r> {
    /// Adds a function to the `flow`. Returns its calls.
    fn read(
        flow: &mut Dataflow,
        module: &Module,
        function: FunctionId,
        hides: Detail,
        holder: Option<usize>,
    ) -> Vec<(usize, u64)> {
        let mut resolver = Resolver::new(module, Reading { hides, ..Reading::default() });
        let body = resolver.read(&[Part::of(module.function(function))]);
        let (structure, names) = (module.structure(), resolver.names());
        let (region_name, uses, calls) = <_>::default();
        let (levels, values) = (vec![(holder, None)], vec![Value::default(); names.all.len()]);
        let mut reader =
            Reader { flow, structure, names, levels, region_name, values, uses, calls };
        let mut base = None;
        for instruction in body.instructions.iter().filter(|own| own.position != Position::Outside)
        {
            let line = &*body.line(instruction).text;
            let (mut mentions, mut depth) =
                (names.mentions(instruction), isize::from(instruction.depth as i16));
            let mut is_header = instruction.position == Position::Header;
            for statement in structure.statements(structure.lexicon().code(line).trimmed()) {
                let (own, end) = (mentions, line.offset_of(statement) + statement.len());
                mentions = &own[own.partition_point(|mention| (mention.start as usize) < end)..];
                let level = if is_header { 0 } else { depth - *base.get_or_insert(depth) };
                // A region's parameters may follow its brace, as in `{ lambda ; a:f32[].`
                let level = match statement.as_bytes() {
                    [b'}', ..] => level - 1,
                    [b'{', _, ..] if !is_header => level + 1,
                    _ => level,
                };
                let level = level.clamp(0, DEEPEST as isize);
                reader.statement(
                    line,
                    statement,
                    &own[..own.len() - mentions.len()],
                    level as usize,
                    is_header,
                );
                depth += structure.lexicon().depth_change(statement, *b"{}");
                is_header = false;
            }
        }
        reader.wire(holder);
        reader.calls
    }

    fn add(&mut self, node: Node) -> usize {
        self.flow.nodes.push(node);
        self.flow.nodes.len() - 1
    }

    /// Opens or closes regions, until `level` of them are open.
    fn go_to(&mut self, level: usize) {
        self.levels.truncate(level + 1);
        while let Some(&(outer, operation)) =
            self.levels.last().filter(|_| self.levels.len() <= level)
        {
            let opcode = std::mem::take(&mut self.region_name).into();
            let region = operation.map(|_| {
                self.add(Node { role: Role::Region, opcode, holder: operation, ..Node::default() })
            });
            self.levels.push((region.or(outer), None));
        }
    }

    fn statement(
        &mut self,
        line: &'r str,
        code: &'r str,
        mentions: &[Mention],
        level: usize,
        is_header: bool,
    ) {
        self.go_to(level);
        let operation = self.structure.operation(code).filter(|_| !is_header);
        if let Some(own) = operation {
            let start = own.opcode.as_ptr().addr().wrapping_sub(line.as_ptr().addr());
            let is_operand =
                |own: &Mention| own.role == structure::Role::Use && (own.start as usize) < start;
            let rest = match start < line.len()
                && !own.opcode.is_empty()
                && !mentions.iter().any(is_operand)
            {
                true => code.around(own.opcode).1,
                // It stands between its operands, or is not written at all.
                false => code.cut(" = ").map_or(code, |(_, rest)| rest),
            };
            let detail = rest
                .cut(" : ")
                .map_or(rest, |(operands, _)| operands)
                .trim_start_matches('"')
                .trim_end_matches(['{', ';'])
                .trimmed()
                .into();
            let node = Node {
                opcode: own.opcode.into(),
                detail,
                holder: self.levels[level].0,
                ..Node::default()
            };
            self.levels[level].1 = Some(self.add(node));
        }
        let name = code.strip_suffix(" {").map(|rest| rest.trim_start_matches("} "));
        self.region_name = name
            .filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .unwrap_or_default();

        let (holder, current) = self.levels[level];
        let (mut label, mut has_uses) = (None::<NameId>, false);
        for mention in mentions {
            let (name, id) =
                (&self.names[mention.name], &line[mention.start as usize..mention.end as usize]);
            let start = line[..mention.start as usize].trim_end_matches(['%', '$']).len();
            let (index, text) = (mention.name.0 as usize, &line[start..mention.end as usize]);
            let defines = mention.role == structure::Role::Definition || mention.is_definition;
            // SPIR-V's results have one scope, the module.
            let is_value = name.kind == Kind::Value
                || name.kind == Kind::Symbol && defines && operation.is_some();
            if defines && (mention.is_label || name.kind == Kind::Block) {
                label = Some(mention.name);
            } else if is_value && (defines || mention.role == structure::Role::Declaration) {
                let value = &mut self.values[index];
                if value.type_name.is_empty() {
                    (value.text, value.type_name) =
                        (text, self.structure.type_of(line, id).unwrap_or_default());
                }
                let is_bound = mention.role == structure::Role::Binding;
                let node = match current {
                    _ if !defines => continue,
                    Some(own) if operation.is_some() && !is_bound => own,
                    _ => self.add(Node {
                        role: Role::Input,
                        holder: current.filter(|_| is_bound).or(holder),
                        ..Node::default()
                    }),
                };
                self.values[index].definitions.push(node);
                if let Some(label) = label {
                    self.values[label.0 as usize].parameters.push(node);
                }
            } else if let Some(current) = current.filter(|_| !is_header && label.is_none()) {
                has_uses |= name.kind == Kind::Value;
                self.calls.extend((name.kind == Kind::Symbol).then_some((current, name.key)));
                self.uses.push((mention.name, current));
            }
        }
        // The operands, or the type, may come after an operation's regions or attributes.
        if let Some(node) = current
            .filter(|_| operation.is_none() && label.is_none())
            .map(|own| &mut self.flow.nodes[own])
        {
            if has_uses {
                node.detail.extend(["…", code]);
            }
            if code.starts_with('}')
                && let Some(closing) = self.structure.type_of(code, &code[..1])
            {
                node.types = closing.into();
            }
        }
    }

    fn wire(&mut self, holder: Option<usize>) {
        let (mut sources, mut seen) = (Vec::new(), Table::default());
        let mut join = |flow: &mut Dataflow, from, to| {
            if from != to && seen.insert(pair_key(from, to), 0).is_none() {
                flow.wires.push(Wire { from, to });
            }
        };
        for Value { text, type_name, definitions, .. } in &self.values {
            let variable = (definitions.len() > 1).then(|| {
                self.flow.nodes.push(Node { role: Role::Variable, holder, ..Node::default() });
                self.flow.nodes.len() - 1
            });
            for own in definitions.iter().chain(&variable) {
                let node = &mut self.flow.nodes[*own];
                node.results.push(text.to_string());
                if !type_name.is_empty() && (node.results.len() > 1 || node.types.is_empty()) {
                    node.types.extend([if node.types.is_empty() { "" } else { ", " }, type_name]);
                }
                if let Some(variable) = variable {
                    join(self.flow, *own, variable);
                }
            }
            sources.push(variable.or(definitions.first().copied()));
        }
        for (name, user) in &self.uses {
            if let Some(source) = sources[name.0 as usize] {
                join(self.flow, source, *user);
            }
            // A branch gives its operands to the parameters of a block.
            for parameter in &self.values[name.0 as usize].parameters {
                join(self.flow, *user, *parameter);
            }
        }
    }
}
