//! Goes through the dumps of a log, noting who acts on what, and what each dump shows.

use std::{mem, sync::Arc};

use super::{
    Change, History, MODULE,
    finding::Finding,
    ledger::Ledger,
    log::Dump,
    loops::Stretch,
    members::{Identity, Member, members},
    schedule::{Coverage, RunId, Schedule, has_few_passes},
    sighting::Sighting,
    tree::{Actor, NodeId, Tree},
};
use crate::{
    analysis::diff::{Extent, check_size},
    base::{Error, Sides, stop, text::Text},
    model::Module,
    syntax::{
        Language,
        structure::{Event, Form, Level},
    },
};

/// A log in which a pass is repeated as often as once in this many runs has only chosen passes.
const RUNS_PER_REPEAT: usize = 20;

pub(super) fn follow(
    log: &Arc<String>,
    dumps: &[Dump],
    progress: &dyn Fn(usize),
) -> Result<History, Error> {
    let schedule = Schedule::new(log, dumps);
    let language = dumps.first().ok_or(Error::NoDumps)?.language.clone();
    let mut tracker = Tracker::new(log, dumps, &schedule, &language);
    let may_be_chosen = schedule.coverage == Coverage::All && has_few_passes(dumps);
    tracker.run(progress)?;
    // A pipeline seldom runs a pass twice in a row, so others ran in between.
    if may_be_chosen && tracker.repeats * RUNS_PER_REPEAT >= schedule.runs.len() {
        tracker = Tracker { hides_passes: true, ..Tracker::new(log, dumps, &schedule, &language) };
        tracker.run(progress)?;
    }
    Ok(tracker.ledger.into_history(language, log, tracker.is_cut_off))
}

struct Tracker<'a> {
    log: &'a Arc<String>,
    dumps: &'a [Dump<'a>],
    schedule: &'a Schedule,
    ledger: Ledger<'a>,
    tree: Tree,
    findings: Vec<Finding>,
    /// What each run's first dump was of, if that was one thing.
    units: Vec<Option<NodeId>>,
    /// The last dump that had IR, and what it was of if that is certain.
    last: Option<(Arc<Module>, NodeId)>,
    language: Language,
    /// A code generator's loop passes do not name their function.
    latest_function: String,
    /// The last pass over the call graph, whose manager removes dead functions once it is done.
    last_on_group: Option<RunId>,
    /// How often a pass was dumped twice in a row on one unit, and whether others ran unseen.
    repeats: usize,
    hides_passes: bool,
    is_cut_off: bool,
}

/// The dump that is being read.
#[derive(Clone, Copy)]
struct Moment<'a> {
    dump: &'a Dump<'a>,
    run: Option<RunId>,
    /// Whether its run is over, and whether this is the first that the log says of it.
    is_after: bool,
    is_news: bool,
}

impl<'a> Tracker<'a> {
    fn new(
        log: &'a Arc<String>,
        dumps: &'a [Dump],
        schedule: &'a Schedule,
        language: &Language,
    ) -> Self {
        Self {
            log,
            dumps,
            schedule,
            ledger: Ledger::new(log, dumps, schedule),
            tree: Tree::default(),
            findings: Vec::new(),
            units: vec![None; schedule.runs.len()],
            last: None,
            language: language.clone(),
            latest_function: String::new(),
            last_on_group: None,
            repeats: 0,
            hides_passes: false,
            is_cut_off: false,
        }
    }

    fn run(&mut self, progress: &dyn Fn(usize)) -> Result<(), Error> {
        for (index, dump) in self.dumps.iter().enumerate() {
            stop::check();
            check_size(dump.ir.text(self.log))?;
            let run = self.schedule.run_of[index];
            let is_news = run.is_some_and(|run| self.schedule.runs[run].first == index);
            let is_after = !matches!(dump.banner.event, Event::Before | Event::Start);
            self.read(Moment { dump, run, is_after, is_news }, index + 1 == self.dumps.len());
            self.ledger.record(index, mem::take(&mut self.findings));
            if let Some(run) = run.filter(|_| dump.banner.is_adaptor && is_news && is_after) {
                self.hold_inner_runs(run);
            }
            progress(dump.other.end);
        }
        Ok(())
    }

    /// An adaptor that is dumped only at its end holds the latest runs on what is inside its unit.
    fn hold_inner_runs(&mut self, adaptor: RunId) {
        let Some(unit) = self.units[adaptor] else { return };
        for run in (0..adaptor).rev() {
            if !self.units[run].is_some_and(|inner| self.tree.is_inside(inner, unit)) {
                break;
            }
            self.ledger.hold(run, adaptor);
        }
    }

    fn read(&mut self, moment: Moment, is_last: bool) {
        let Moment { dump, .. } = moment;
        let (banner, text) = (&dump.banner, dump.ir.text(self.log));
        if let [function] = banner.symbols[..] {
            function.clone_into(&mut self.latest_function);
        }
        if text.trimmed().is_empty() {
            self.is_cut_off = is_last && matches!(banner.event, Event::After | Event::Before);
            return self.read_banner(moment);
        }
        self.language = dump.language.clone();
        let (module, form) = (
            Arc::new(Module::within(dump.language.clone(), self.log.clone(), dump.ir.clone())),
            banner.form.unwrap_or_else(|| dump.format.form(text)),
        );
        if is_last {
            let earlier = self
                .tree
                .module(&dump.language)
                .map_or("", |root| self.tree.nodes[root].module.text());
            self.is_cut_off = !text.ends_with(['\n', '}'])
                || form != Form::MarkedUp
                    && module.functions().last().is_some_and(|last| !last.is_complete)
                || !dump.format.is_complete(text, earlier);
        }
        match form {
            Form::MarkedUp => self.read_marked_up(moment),
            Form::Loop => self.read_loop(moment, Some(&module)),
            _ => self.read_whole(moment, module, form),
        }
    }

    /// Reads a banner that has no dump.
    fn read_banner(&mut self, moment: Moment) {
        match (moment.dump.banner.event, moment.dump.banner.level) {
            (Event::Ignored, _) => {}
            (_, Level::Loop) | (Event::Deleted, Level::Dumped) => self.read_loop(moment, None),
            (Event::Unchanged, _) => {}
            _ => self.act(moment, &self.named(moment)),
        }
    }

    fn read_marked_up(&mut self, moment: Moment) {
        let Moment { dump, run, .. } = moment;
        for [old, new] in dump.format.unmark(dump.ir.text(self.log)) {
            let [old, new] =
                [old, new].map(|text| Arc::new(Module::new(dump.language.clone(), text)));
            let parts = Sides { old: vec![old.whole.clone()], new: vec![new.whole.clone()] };
            let owner = dump.banner.symbols.first().unwrap_or(&dump.banner.unit);
            let change = Change::within(owner, Sides { old, new }, parts, Extent::Whole);
            self.findings.push(Finding::new(vec![Actor { run, moves_members: false }], change));
        }
    }

    fn read_loop(&mut self, moment: Moment, module: Option<&Arc<Module>>) {
        let (Moment { dump, .. }, name) = (moment, self.latest_function.clone());
        self.ledger.name_unit(moment.run, &format!("loop in function {name}"), &[&name]);
        self.last = None;
        let identity = Identity::of_function(&name);
        let node = match (self.tree.like(&self.language, identity).pop(), module) {
            (Some(node), _) => node,
            (None, None) => return,
            (None, Some(module)) => {
                self.tree.roots.push(self.tree.nodes.len());
                self.tree.add(
                    module,
                    &Member { identity, function: None, parts: Vec::new(), children: Vec::new() },
                )
            }
        };
        let known = &mut self.tree.nodes[node];
        let mut stretch = known.stretch.take().unwrap_or_else(|| Stretch::new(&name, known).into());
        if moment.is_news {
            stretch.begin(&dump.banner.pass);
        }
        if moment.is_after && dump.banner.event != Event::Unchanged {
            self.act(moment, &[node]);
        }
        let actors = &mut self.tree.nodes[node].actors;
        match module {
            Some(module) if !self.is_cut_off => stretch.read(
                module,
                mem::take(actors),
                moment.is_after,
                self.schedule.coverage,
                &mut self.findings,
            ),
            None if dump.banner.event == Event::Deleted => {
                stretch.delete(mem::take(actors), dump.format, &mut self.findings)
            }
            _ => {}
        }
        self.tree.nodes[node].stretch = Some(stretch);
        if !moment.is_after {
            self.act(moment, &[node]);
        }
    }

    /// Reads a dump of a module, a place or some functions.
    fn read_whole(&mut self, moment: Moment, module: Arc<Module>, form: Form) {
        let Moment { dump, run, .. } = moment;
        let is_other_module = matches!(form, Form::Module(name) if dump.banner.event == Event::Start
        || self.tree.module(&dump.language).is_some_and(|root| {
            self.tree.nodes[root].identity != Identity::new(Identity::WHOLE, name)
        }));
        if is_other_module || dump.banner.starts_input {
            (self.tree, self.last, self.last_on_group) = (Tree::default(), None, None);
            self.units.fill(None);
            self.ledger.start_compilation();
        }
        let pass = dump.banner.pass.hashed();
        let repeated = self.last.take().filter(|(last, _)| last.text() == module.text());
        let module = repeated.as_ref().map_or(module, |(last, _)| last.clone());
        let trees = if repeated.is_some() { Vec::new() } else { members(&module, form) };
        let opened = run.and_then(|run| self.units[run]).filter(|node| {
            // The dump after a loop has been deleted is of the module, though that before was not.
            let node = &self.tree.nodes[*node];
            matches!(&trees[..], [tree] if tree[0].function.is_some() == node.function.is_some())
                && !node.is_gone
        });
        let mut tops = Vec::from_iter(repeated.map(|(_, node)| (Some(node), true)));
        tops.extend(trees.iter().map(|members| {
            opened.map_or_else(
                || self.tree.identify(&module, members, pass),
                |node| (Some(node), false),
            )
        }));

        // The banner says what a pass ran on, if its dump is of the whole module all the same.
        let units =
            |tracker: &Self, tops: &[(Option<NodeId>, bool)]| match (form, dump.banner.level) {
                (Form::Module(_), Level::Function | Level::Loop) => tracker.named(moment),
                _ => tops.iter().filter_map(|(top, _)| *top).collect(),
            };
        if moment.is_after {
            self.act(moment, &units(self, &tops));
        } else {
            self.act_around(moment, &units(self, &tops));
        }
        for (members, (top, _)) in trees.iter().zip(&mut tops) {
            if let Some(top) = *top {
                self.suspect_unseen(moment, top, members, &module);
            }
            *top = Some(self.sight(moment, *top, members, &module, form));
        }
        for node in tops.iter().filter_map(|(top, _)| *top) {
            if trees.is_empty() {
                for node in self.tree.subtree(node) {
                    self.tree.nodes[node].actors.clear();
                }
            }
            let passes = &mut self.tree.nodes[node].passes;
            let is_own = matches!(form, Form::Functions | Form::Place)
                && dump.banner.level != Level::Nested
                || dump.banner.symbols.is_empty();
            // A pass that holds others, such as an inliner, may well run them again.
            let is_held = run.is_some_and(|run| self.schedule.runs[run].holder.is_some());
            self.repeats += usize::from(
                moment.is_news
                    && is_own
                    && !is_held
                    && passes.is_some_and(|[_, last]| last == pass),
            );
            *passes = Some([passes.map_or(pass, |[first, _]| first), pass]);
        }
        if let [(Some(node), is_certain)] = tops[..] {
            if let Some(run) = run {
                self.units[run] = Some(node);
            }
            self.last = is_certain.then(|| (module.clone(), node));
        }
        if !trees.is_empty() && !self.is_cut_off {
            let is_module = |id: NodeId| {
                let node = &self.tree.nodes[id];
                node.parent.is_none() && node.function.is_none() && !node.is_gone
            };
            self.ledger.keep(
                &module,
                run,
                moment.is_after,
                tops.iter().any(|(top, _)| top.is_some_and(is_module)),
            );
        }
        self.name_unit(moment, &module, tops.first().and_then(|(top, _)| *top));
        if !moment.is_after {
            self.act(moment, &units(self, &tops));
        } else if dump.banner.changes_callers
            && self.findings.iter().any(|finding| !finding.change.stat().is_empty())
        {
            self.act_on_callers(moment);
        }
    }

    /// Takes note of the signs that something with no dump has changed `top`.
    fn suspect_unseen(&mut self, moment: Moment, top: NodeId, members: &[Member], module: &Module) {
        let (Moment { dump, .. }, node) = (moment, &self.tree.nodes[top]);
        // Where the whole pipeline starts again, it may be on another input.
        let ends = [dump, &self.dumps[self.dumps.len() - 1]].map(|dump| dump.banner.pass.hashed());
        if moment.is_news && node.parent.is_none() && node.passes == Some(ends) {
            return self.touch(None, &[top]);
        }
        // The manager of passes over the call graph removes dead functions when it is done.
        let is_on_one = matches!(dump.banner.level, Level::Function | Level::Loop);
        if is_on_one && members.len() <= node.children.len() {
            for run in self.last_on_group.into_iter().map(Some).chain([None]) {
                self.tree.act(top, Actor { run, moves_members: true });
            }
        } else if self.schedule.coverage == Coverage::All
            && dump.format.shows_unseen_work(node.module.text(), module.text())
        {
            self.tree.act(top, Actor { run: None, moves_members: false });
        }
    }

    fn sight(
        &mut self,
        moment: Moment,
        top: Option<NodeId>,
        members: &[Member],
        module: &Arc<Module>,
        form: Form,
    ) -> NodeId {
        let root = top.is_none().then(|| self.tree.module(&module.language)).flatten();
        // A module with nothing in it, beside a known one, is a pipeline's scratch. The log does
        // not show what the pass was given.
        let is_scratch = root.is_some()
            && moment.is_after
            && matches!(form, Form::Module(_))
            && members.len() == 1;
        // A function that is new to a known module was made since that was dumped.
        let root = root.filter(|_| members[0].function.is_some());
        let creators = match is_scratch {
            true => Some([moment.run, None].map(|run| Actor { run, moves_members: true }).into()),
            false => root.map(|root| self.tree.movers(root)),
        };
        let sighting = Sighting {
            module,
            members,
            is_cut_off: self.is_cut_off,
            has_aliases: form == Form::Place,
            creators,
            author: moment.run.filter(|_| moment.is_after && !moment.dump.banner.is_adaptor),
        };
        let node = self.tree.sight(top, &sighting, &mut self.findings);
        self.tree.nodes[node].is_gone |= is_scratch;
        if let Some(root) = root.filter(|_| form == Form::Functions) {
            self.tree.roots.pop();
            self.tree.nodes[root].children.push(node);
            self.tree.nodes[node].parent = Some(root);
        }
        node
    }

    /// Where the banner does not say what a pass ran on, the dump does.
    fn name_unit(&mut self, moment: Moment, module: &Module, top: Option<NodeId>) {
        let Some(node) = top.map(|top| &self.tree.nodes[top]) else { return };
        if node.function.is_some() {
            let names: Vec<_> = module.functions().iter().map(|function| &*function.name).collect();
            self.ledger.name_unit(moment.run, &names.join(", "), &names);
            if let Some(name) = names.last() {
                self.latest_function = name.to_string();
            }
            return;
        }
        let is_module = node.parent.is_none() && !module.functions().is_empty()
            || node.identity.kind == Identity::WHOLE;
        let unit = match (!is_module).then(|| module.places().all.first()).flatten() {
            Some(place) if !place.name.is_empty() => &place.name,
            Some(place) if node.parent.is_some() => {
                module.structure().lexicon().first(place.opening.text(self.log))
            }
            _ => MODULE,
        };
        self.ledger.name_unit(moment.run, unit, &[]);
    }

    /// The functions that a banner names, or else the module.
    fn named(&self, moment: Moment) -> Vec<NodeId> {
        let function =
            |name: &&str| self.tree.like(&self.language, Identity::of_function(name)).pop();
        match (moment.dump.banner.level, &moment.dump.banner.symbols[..]) {
            (Level::Loop, []) => Vec::from_iter(function(&&*self.latest_function)),
            (_, []) => Vec::from_iter(self.tree.module(&self.language)),
            (_, symbols) => symbols.iter().filter_map(function).collect(),
        }
    }

    /// Takes note that a run has acted on some `units`, or is about to.
    fn act(&mut self, moment: Moment, units: &[NodeId]) {
        let Some(run) = moment.run else { return };
        if !self.schedule.runs[run].has_both_dumps() {
            self.act_around(moment, units);
        }
        if !moment.dump.banner.is_adaptor {
            self.touch(Some(run), units);
        }
        let Some(root) =
            self.tree.module(&self.language).filter(|_| !moment.dump.format.isolates_passes())
        else {
            return;
        };
        let is_on_group = moment.dump.banner.level == Level::Group;
        if units == [root] && !is_on_group {
            if let Some(earlier) = self.last_on_group.take() {
                self.tree.act(root, Actor { run: Some(earlier), moves_members: true });
            }
        } else {
            // It may have declared a function, or added a constant.
            self.tree.act(root, Actor { run: Some(run), moves_members: is_on_group });
            self.last_on_group = is_on_group.then_some(run).or(self.last_on_group);
        }
    }

    /// The same for whoever may act just before or after a run.
    fn act_around(&mut self, moment: Moment, units: &[NodeId]) {
        let schedule = self.schedule;
        for holder in moment.run.into_iter().flat_map(|run| schedule.holders(run)) {
            if !self.dumps[schedule.runs[holder].first].banner.is_adaptor {
                self.touch(Some(holder), units);
            }
        }
        if self.hides_passes || moment.dump.banner.follows_unseen {
            self.touch(None, units);
        }
    }

    fn touch(&mut self, run: Option<RunId>, units: &[NodeId]) {
        for unit in units {
            for node in self.tree.subtree(*unit) {
                self.tree.act(node, Actor { run, moves_members: true });
            }
        }
    }

    fn act_on_callers(&mut self, moment: Moment) {
        let functions = self
            .tree
            .module(&self.language)
            .map(|root| self.tree.subtree(root))
            .unwrap_or_default();
        for id in functions {
            let node = &self.tree.nodes[id];
            let is_own = node.module.whole.bytes == moment.dump.ir.bytes;
            if !is_own
                && node
                    .parts
                    .iter()
                    .any(|part| part.text(self.log).has_any(&moment.dump.banner.symbols))
            {
                self.tree.act(id, Actor { run: moment.run, moves_members: true });
            }
        }
    }
}
