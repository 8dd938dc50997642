//! Follows functions and modules through the dumps of a log.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{
    Change, Excerpt, Run, Unit,
    caveats::{self, AFTER_LOOPS, AFTER_OTHERS},
    ending,
    identity::{Key, Keys, ModuleId, ModuleIds},
    log::Dump,
    loops::{self, Loops},
    marked_up::{self, is_marked_up},
};
use crate::{
    diff::Rules,
    listing::Part,
    structure::{Event, Function, bare_name},
    view::Code,
};

const MODULE: &str = "[module]";

pub(super) struct Tracker<'a> {
    log: &'a Arc<String>,
    runs: Vec<Run>,
    functions: HashMap<Key, State>,
    modules: HashMap<ModuleId, Module>,
    keys: Keys,
    module_ids: ModuleIds,
    /// The runs that have had a dump before them and none after yet.
    open: Vec<usize>,
    /// A code generator's loop passes do not name their function.
    latest_function: Option<Arc<str>>,
    /// Whether the log has dumps that show no change. In one that has none, every dump is of a change.
    has_idle_dumps: bool,
    /// How many times a function has changed on its own, which renumbers and adds metadata.
    lone_changes: usize,
    ending: Option<String>,
}

#[derive(Default)]
struct State {
    latest: Option<Excerpt>,
    loops: Loops,
    /// A run that began on this state, and after which nothing was dumped.
    running: Option<usize>,
    /// Its first dump, if that came before a pass and no run has been credited with it.
    unexplained: Option<Excerpt>,
}

struct Module {
    outside: Excerpt,
    members: Vec<Key>,
    running: Option<usize>,
    whole: Excerpt,
    /// The tracker's count when it was dumped.
    lone_changes: usize,
}

/// When a dump was made.
#[derive(Clone, Copy)]
enum Moment {
    Before(Option<usize>),
    After(usize),
}

impl Moment {
    /// The run that made what has changed since the last dump. With no dumps after passes, that
    /// is the one that was `running`.
    fn author(self, running: &mut Option<usize>) -> Option<usize> {
        match self {
            Self::Before(run) => std::mem::replace(running, run),
            Self::After(run) => {
                *running = None;
                Some(run)
            }
        }
    }
}

impl<'a> Tracker<'a> {
    pub fn new(log: &'a Arc<String>) -> Self {
        Self {
            log,
            runs: Vec::new(),
            functions: <_>::default(),
            modules: <_>::default(),
            keys: <_>::default(),
            module_ids: <_>::default(),
            open: Vec::new(),
            latest_function: None,
            has_idle_dumps: false,
            lone_changes: 0,
            ending: None,
        }
    }

    pub fn finish(mut self) -> (Vec<Run>, Option<String>) {
        let functions = self.functions.keys().map(|key| &key.1).collect();
        caveats::mark_side_effects(&mut self.runs, &functions);
        (self.runs, self.ending)
    }

    pub fn read(&mut self, dump: &Dump, is_last: bool) {
        let moment = match dump.banner.event {
            Event::Start | Event::Ignored => Moment::Before(None),
            Event::Before => Moment::Before(Some(self.begin(dump))),
            Event::After | Event::Unchanged | Event::Deleted => Moment::After(self.end(dump)),
        };
        let ir = &self.log[dump.ir.clone()];
        let mut is_whole = !is_last || ir.is_empty() || ir.ends_with(['\n', '}']);
        match (dump.banner.event, moment) {
            (Event::Deleted, Moment::After(run)) if ir.trim().is_empty() => {
                self.read_deletion(dump, run)
            }
            (_, Moment::After(run)) if is_marked_up(ir) => {
                is_whole &= !is_last || marked_up::is_whole(ir);
                self.read_marked_up(dump, run)
            }
            _ if !ir.trim().is_empty() => is_whole &= self.read_ir(dump, moment, is_last),
            (event, _) => is_whole &= event != Event::After,
        }

        if !self.log[dump.other.clone()].trim().is_empty() {
            if self.runs.is_empty() {
                self.runs.push(Run { pass: "Start".into(), unit: MODULE.into(), ..Run::default() });
            }
            self.runs.last_mut().into_iter().for_each(|run| run.other.push(dump.other.clone()));
        }
        if is_last {
            self.ending =
                self.runs.last().and_then(|run| ending::describe(self.log, dump, run, !is_whole));
        }
    }

    fn begin(&mut self, dump: &Dump) -> usize {
        let unit = dump.banner.unit.unwrap_or_default();
        let named = dump.banner.owner.unwrap_or(unit).trim_matches(['(', ')']).split(", ");
        let functions = named.filter(|name| !["", MODULE].contains(name)).map(Arc::from).collect();
        self.runs.push(Run {
            pass: dump.banner.pass.into(),
            unit: unit.into(),
            functions,
            ..Run::default()
        });
        self.open.push(self.runs.len() - 1);
        self.runs.len() - 1
    }

    /// Passes nest, and one that changed nothing may have no dump after it.
    fn end(&mut self, dump: &Dump) -> usize {
        const DEEPEST: usize = 64;
        let depth = self
            .open
            .iter()
            .rev()
            .take(DEEPEST)
            .position(|run| self.runs[*run].pass == dump.banner.pass);
        if depth.is_none() {
            self.begin(dump);
        }
        let at = self.open.len() - 1 - depth.unwrap_or(0);
        self.open.drain(at..).next().unwrap_or_default()
    }

    /// Returns false if the dump is cut off.
    fn read_ir(&mut self, dump: &Dump, moment: Moment, is_last: bool) -> bool {
        let (log, language) = (self.log, &dump.language);
        let ir = &log[dump.ir.clone()];
        let module = (dump.format.module)(ir);
        let source = match module.and_then(|_| (dump.format.normalise)(ir)) {
            Some(text) => Excerpt::of_text(text, language),
            None => Excerpt {
                code: Code { text: log.clone(), spans: None, language: language.clone() },
                parts: vec![Part { bytes: dump.ir.clone(), first_line: dump.first_line }],
            },
        };
        let whole = &source.parts[0];
        let text = &source.code.text[whole.bytes.clone()];
        let functions = (language.structure().functions)(text);
        let excerpt = |parts: Vec<Part>| Excerpt {
            code: source.code.clone(),
            parts: parts.iter().map(|part| part.inside(whole)).collect(),
        };

        let outside = Part { bytes: 0..text.len(), first_line: 1 }.outside(&functions);
        let latest = |key: &Key| self.functions.get(key)?.latest.as_ref();
        let members = self.keys.of(language, text, &outside, &functions, &latest);
        let outside = excerpt(outside);
        if let Moment::Before(Some(run)) | Moment::After(run) = moment {
            self.name_unit(run, module, &functions);
        }
        let module = module.map(|name| self.module_ids.identify(name, &members, &dump.banner));
        let last_module = module.and_then(|id| self.modules.get(&id));
        let pins_annotations = last_module.is_some_and(|old| {
            old.lone_changes == self.lone_changes && old.outside.is_identical(&outside)
        });
        let stops_short = || last_module.is_some_and(|old| ending::stops_short(text, &old.whole));
        let is_cut_off = is_last
            && (!text.ends_with(['\n', '}'])
                || functions.last().is_some_and(|last| !last.is_complete)
                || stops_short());
        if functions.is_empty() && module.is_none() {
            let is_cut_off = is_cut_off || is_last && !(dump.format.is_whole_fragment)(text);
            self.read_fragment(dump, moment, source.clone(), is_cut_off);
            return !is_cut_off;
        }

        let is_nested =
            !self.modules.is_empty() && members.iter().all(|key| self.functions.contains_key(key));
        let mut has_changed = false;
        for (index, (function, key)) in functions.iter().zip(&members).enumerate() {
            let is_cut_off = is_cut_off && index + 1 == functions.len();
            let rules = Rules { pins_annotations, is_cut_off, ..Rules::default() };
            has_changed |=
                self.read_function(key, excerpt(vec![Part::of(function)]), moment, rules);
            self.latest_function = Some(key.1.clone());
        }
        match module {
            Some(id) => {
                let new = Module {
                    outside,
                    members,
                    running: None,
                    whole: source.clone(),
                    lone_changes: self.lone_changes,
                };
                self.read_module(id, new, moment, is_cut_off, is_nested);
            }
            None => {
                self.has_idle_dumps |= !has_changed && matches!(moment, Moment::After(_));
                self.lone_changes += usize::from(has_changed);
            }
        }
        !is_cut_off
    }

    /// Where the banner does not say what a pass ran on, the dump does.
    fn name_unit(&mut self, run: usize, module: Option<&str>, functions: &[Function]) {
        let run = &mut self.runs[run];
        if !run.unit.is_empty() {
            return;
        }
        run.functions = match (module, functions) {
            (Some(_), _) => Vec::new(),
            (_, []) => self.latest_function.iter().cloned().collect(),
            _ => functions.iter().map(|function| function.name.into()).collect(),
        };
        run.unit = match (module, functions) {
            (Some(symbol), []) if symbol.starts_with(['@', '"']) => bare_name(symbol).into(),
            (Some(_), _) => MODULE.into(),
            (_, []) => format!("loop in function {}", run.functions.join("")),
            _ => run.functions.join(", "),
        };
    }

    /// Returns whether the text differs.
    fn read_function(&mut self, key: &Key, new: Excerpt, moment: Moment, rules: Rules) -> bool {
        let state = self.functions.entry(key.clone()).or_default();
        let old = state.latest.replace(new.clone()).unwrap_or_else(|| new.nothing());
        let (author, loops) = (moment.author(&mut state.running), std::mem::take(&mut state.loops));
        if old.is_identical(&new) {
            // One copy of a text that had to be rewritten is enough.
            state.latest = Some(old);
            return false;
        }
        let Some(author) = author else {
            state.unexplained = state.unexplained.take().or(old.parts.is_empty().then_some(new));
            return true;
        };
        let mut change = Change::new(Unit::Function(key.1.clone()), old, new, rules);
        match loops.author() {
            // Nothing is dumped between the last loop pass and the next function pass. If the loop
            // is still just as the former left it, the latter is taken to have done nothing.
            Some(run) if self.has_idle_dumps && loops.is_intact_in(&change.new) => {
                change.is_summary =
                    self.runs[run].changes.iter().any(|change| !change.stat.is_empty());
                self.runs[run].changes.push(change);
            }
            loop_pass => {
                self.runs[author].caveat =
                    self.runs[author].caveat.or(loop_pass.map(|_| AFTER_LOOPS));
                self.runs[author].changes.push(change);
            }
        }
        true
    }

    fn read_module(
        &mut self,
        id: ModuleId,
        mut new: Module,
        moment: Moment,
        is_cut_off: bool,
        is_nested: bool,
    ) {
        let old = self.modules.remove(&id);
        new.running = old.as_ref().and_then(|old| old.running);
        let mut changes = Vec::new();
        let members: HashSet<_> = new.members.iter().collect();
        for key in old
            .iter()
            .flat_map(|old| &old.members)
            .filter(|key| !is_cut_off && !members.contains(key))
        {
            if let Some(removed) = self.functions.remove(key).and_then(|state| state.latest) {
                changes.push(Change::new(
                    Unit::Function(key.1.clone()),
                    removed.clone(),
                    removed.nothing(),
                    Rules::default(),
                ));
            }
        }
        for key in &new.members {
            let first = self.functions.get_mut(key).and_then(|state| state.unexplained.take());
            if let Some(first) = first.filter(|_| old.is_some()) {
                let unit = Unit::Function(key.1.clone());
                changes.push(Change::new(unit, first.nothing(), first, Rules::default()));
            }
        }
        let rules = Rules {
            is_cut_off,
            skips_annotations: old.as_ref().is_some_and(|old| old.lone_changes < new.lone_changes),
            ..Rules::default()
        };
        // A module whose functions have been seen was itself seen, inside another.
        let unseen = if is_nested { new.outside.clone() } else { new.outside.nothing() };
        let old_outside = old.map_or(unseen, |old| old.outside);
        if !old_outside.is_identical(&new.outside) {
            changes.push(Change::new(Unit::Outside, old_outside, new.outside.clone(), rules));
        }
        if let Some(author) = moment.author(&mut new.running) {
            self.runs[author].changes.extend(changes);
        }
        self.modules.insert(id, new);
    }

    /// The function that a loop pass ran in, and its state.
    fn owner(&mut self, dump: &Dump) -> (Arc<str>, &mut State) {
        let name =
            dump.banner.owner.map(Arc::from).or(self.latest_function.clone()).unwrap_or_default();
        (name.clone(), self.functions.entry((dump.language.name().into(), name, 0)).or_default())
    }

    fn read_fragment(&mut self, dump: &Dump, moment: Moment, new: Excerpt, is_cut_off: bool) {
        let (name, state) = self.owner(dump);
        let is_after = matches!(moment, Moment::After(_));
        let is_same_loop = state.running.is_some() && is_after;
        let author = moment.author(&mut state.running);
        let rules = Rules { is_headless: true, is_fragment: true, is_cut_off, ..Rules::default() };
        let fragment =
            loops::Fragment { ir: new, pass: dump.banner.pass, author, is_same_loop, is_after };
        let change = state.loops.read(state.latest.as_ref(), fragment, &|old, new| {
            Change::new(Unit::Function(name.clone()), old, new, rules)
        });
        if let (Some(author), Some((change, is_in_doubt))) = (author, change) {
            self.runs[author].caveat = is_in_doubt.then_some(AFTER_OTHERS);
            self.runs[author].changes.push(change);
        }
    }

    fn read_deletion(&mut self, dump: &Dump, run: usize) {
        self.name_unit(run, None, &[]);
        let (name, state) = self.owner(dump);
        if let Some(removed) = state.loops.delete(run) {
            self.runs[run].changes.push(Change::new(
                Unit::Function(name),
                removed.clone(),
                removed.nothing(),
                Rules::default(),
            ));
        }
    }

    fn read_marked_up(&mut self, dump: &Dump, run: usize) {
        let run = &mut self.runs[run];
        let name = run.functions.first().cloned().unwrap_or_else(|| run.unit.as_str().into());
        for [old, new] in marked_up::states(&self.log[dump.ir.clone()], &dump.language) {
            run.changes.push(Change::new(
                Unit::Function(name.clone()),
                old,
                new,
                Rules { is_headless: true, ..Rules::default() },
            ));
        }
    }
}
