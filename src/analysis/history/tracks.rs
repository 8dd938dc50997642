//! Each function's own way through a pipeline.

use std::sync::Arc;

use super::{Change, History, Run, ledger::UNATTRIBUTED};
use crate::{
    analysis::diff::{Comparison, Descent, Extent, Rules, Section},
    base::{
        Error, Sides,
        text::{Table, Text, mix},
    },
    model::{FunctionId, Interval, Module, Part, Reading, pick_names, symbols::caption_name},
    syntax::Language,
};

pub(crate) struct Track<'a> {
    pub name: &'a str,
    /// As for a [`Run`]. There are several if one went on from where another left the function.
    pub compilations: Vec<usize>,
    /// Whether another compilation has a function of this name.
    has_namesake: bool,
    /// Each differs from the one before.
    pub versions: Vec<Version<'a>>,
    /// Whether a dump has two functions of this name, so that it is not known which is which.
    pub is_ambiguous: bool,
    /// Whether the last dump of the whole module still has it, or a later dump does.
    pub is_alive: bool,
}

pub(crate) struct Version<'a> {
    pub module: &'a Arc<Module>,
    pub function: FunctionId,
    /// Tells which of two dumps is the earlier.
    moment: (usize, usize),
    /// The changes to the function since the version before, with their runs.
    changes: Vec<(&'a Run, &'a Change)>,
    /// The lines of the log that show it.
    sightings: Vec<Interval>,
}

/// Who did something to a line.
#[derive(Clone, Copy)]
pub(crate) enum Author<'a> {
    /// It was there in the first dump.
    Input,
    Pass(&'a Run),
    /// The log shows it by this index, and does not prove who did it.
    Unknown(usize),
}

/// The passes behind one line.
#[derive(Clone, Copy)]
pub(crate) struct Blame<'a> {
    pub made: Author<'a>,
    pub changed: Option<Author<'a>>,
}

type Visit<'v, 'a> = dyn FnMut(&Version<'a>, &Comparison<'a>, &[Blame<'a>]) + 'v;

impl History {
    /// The tracks of the functions that `queries` pick, or of all. A backend goes on in a language
    /// of its own, in which a function has another track.
    pub fn tracks(&self, queries: &[String]) -> Result<Vec<Track<'_>>, Error> {
        let mut languages = vec![self.language.name()];
        for name in self.snapshots.iter().map(|own| own.module.language.name()) {
            if !languages.contains(&name) {
                languages.push(name);
            }
        }
        let mut tracks = Vec::from_iter(languages.iter().flat_map(|name| self.tracks_in(name)));
        if tracks.is_empty() {
            return Err(Error::NoWholeDumps);
        }
        let (mut names, mut seen, mut picked) = (Vec::new(), Table::default(), Table::default());
        for track in &tracks {
            names.extend(seen.insert(track.name.hashed(), 0).is_none().then_some((0, track.name)));
        }
        for query in queries {
            picked.extend(
                pick_names(&names, query)?.into_iter().map(|index| (names[index].1.hashed(), 0)),
            );
        }
        tracks.retain(|track| queries.is_empty() || picked.contains_key(&track.name.hashed()));
        Ok(tracks)
    }

    fn tracks_in(&self, language: &str) -> Vec<Track<'_>> {
        // The index of the track of each name in each compilation, and of the latest in any.
        let (mut tracks, mut indices, mut latest) =
            (Vec::<Track>::new(), Table::default(), Table::default());
        let key = |name: &str, compilation: usize| mix(name.hashed(), compilation as u64);
        let moment = |module: &Module, epoch| (epoch, module.whole.bytes.start);
        for snapshot in self.snapshots.iter().filter(|own| own.module.language.name() == language) {
            let (module, compilation) = (&snapshot.module, snapshot.compilation);
            for track in tracks.iter_mut().filter(|_| snapshot.is_module) {
                track.is_alive &= track.compilations.last() != Some(&compilation);
            }
            let mut seen = Table::default();
            for function in module.function_ids() {
                let found = module.function(function);
                let version = Version {
                    module,
                    function,
                    moment: moment(module, snapshot.epoch),
                    changes: Vec::new(),
                    sightings: Vec::new(),
                };
                let index = *indices.entry(key(&found.name, compilation)).or_insert_with(|| {
                    let namesake = latest.get(&found.name.hashed()).map(|index| *index as usize);
                    let index = Track::start(&mut tracks, namesake, &version);
                    tracks[index].compilations.push(compilation);
                    latest.insert(found.name.hashed(), index as u32);
                    index as u32
                }) as usize;
                let track = &mut tracks[index];
                track.is_alive = true;
                track.is_ambiguous |= seen.insert(index as u64, 0).is_some();
                let lines = Interval { first: found.lines.start + 1, last: found.lines.end };
                match track.versions.last_mut().filter(|last| last.text() == version.text()) {
                    Some(last) => last.sightings.push(lines),
                    None => track.versions.push(Version { sightings: vec![lines], ..version }),
                }
            }
        }
        for run in &self.runs {
            for change in run
                .changes
                .iter()
                .filter(|change| !change.is_first && change.modules.new.language.name() == language)
            {
                let track_of = |name| indices.get(&key(name, run.compilation));
                for track in change.own_functions().filter_map(track_of) {
                    let (versions, shown) = (
                        &mut tracks[*track as usize].versions,
                        moment(&change.modules.new, run.epoch),
                    );
                    let next = versions.partition_point(|version| version.moment < shown);
                    // A dump of a whole function that starts no version shows nothing new of it.
                    let is_behind =
                        |version: &&mut Version| change.owner.is_some() || version.moment == shown;
                    if let Some(version) = versions.get_mut(next).filter(is_behind) {
                        version.changes.push((run, change));
                    }
                }
            }
        }
        tracks
    }

    /// The IR after the run with this index, and what must be said of it.
    pub fn state_after(&self, index: usize) -> Result<(Module, Vec<String>), Error> {
        let count = self.runs.last().map_or(0, |last| last.index);
        let earlier = &self.snapshots
            [..self.snapshots.iter().rposition(|own| own.after <= index).map_or(0, |at| at + 1)];
        let Some(last) = earlier.last().filter(|_| index <= count) else {
            return Err(if (1..=count).contains(&index) {
                Error::NoWholeDumps
            } else {
                Error::InvalidRange { unit: "pass", first: index, last: index, count }
            });
        };
        let alike: Vec<_> = earlier
            .iter()
            .filter(|own| own.module.language.name() == last.module.language.name())
            .collect();
        let base = alike.iter().rposition(|own| own.is_module);
        let (mut pieces, mut places, mut ending) = (Vec::new(), Table::default(), "");
        if let Some(module) = base.map(|base| &alike[base].module) {
            for (before, function) in module.outside().iter().zip(module.functions()) {
                places.insert(function.name.hashed(), pieces.len() as u32 + 1);
                pieces
                    .extend([before.text(&module.source), Part::of(function).text(&module.source)]);
            }
            ending = module.outside().last().map_or("", |part| part.text(&module.source));
        }
        let later = &alike[base.map_or(0, |base| base + 1)..];
        for module in later.iter().map(|own| &own.module) {
            for function in module.functions() {
                let place =
                    *places.entry(function.name.hashed()).or_insert(pieces.len() as u32) as usize;
                pieces.resize(pieces.len().max(place + 1), "");
                pieces[place] = Part::of(function).text(&module.source);
            }
        }
        let mut notices = Vec::new();
        if !later.is_empty() {
            notices.push("Put together from the latest dump of each function. What is outside functions may be older, or missing.".into());
        }
        let is_unseen = |run: &&Run| {
            (last.after + 1..=index).contains(&run.index)
                && run.changes.iter().any(|change| !change.stat().is_empty())
        };
        for run in self.runs.iter().filter(is_unseen) {
            notices.push(format!(
                "This lacks the work of {}, which no dump of a whole function shows yet.",
                Author::Pass(run).label()
            ));
        }
        Ok((Module::new(last.module.language.clone(), pieces.concat() + ending), notices))
    }
}

impl<'a> Version<'a> {
    pub fn text(&self) -> &'a str {
        Part::of(self.module.function(self.function)).text(&self.module.source)
    }

    pub fn compare(&self, new: &Version<'a>, reading: Reading) -> Comparison<'a> {
        let modules = Sides { old: &**self.module, new: &**new.module };
        let section = Section::of_functions(
            modules,
            Sides { old: Some(self.function), new: Some(new.function) },
        );
        let rules = Rules {
            extent: Extent::EveryLine,
            reading: Reading { expands_aliases: true, ..reading },
            ..Rules::default()
        };
        Comparison::new(modules, &[section], rules)
    }

    /// The index of the last run that had a hand in it, or 0.
    #[cfg(feature = "pages")]
    pub fn since(&self) -> usize {
        self.changes.last().map_or(0, |(run, _)| run.index)
    }

    /// Who made this version from the one before.
    pub fn author(&self) -> Author<'a> {
        self.author_among(self.changes.iter().map(|(run, _)| *run))
    }

    /// For each line, who gave it a descent that `is_wanted`. Between two dumps of the function,
    /// those of its loops may tell several passes apart.
    fn authors(&self, whole: &Comparison, is_wanted: fn(Descent) -> bool) -> Vec<Author<'a>> {
        let body = &whole.sections[0].bodies.new;
        let mut authors = vec![self.author(); body.lines.len()];
        if self.changes.len() > 1 {
            let counts = |comparison: &Comparison| {
                let mut counts = Table::default();
                for shape in comparison.shapes(is_wanted) {
                    *counts.entry(shape).or_default() += 1;
                }
                counts
            };
            let rules = Rules { reading: whole.rules.reading, ..Rules::default() };
            let of_loops = self.changes.iter().filter(|(_, change)| change.owner.is_some());
            let each: Vec<_> = of_loops
                .map(|(run, change)| (*run, counts(&change.compare(rules, None))))
                .collect();
            let all = counts(whole);
            for own in &body.instructions {
                let least = all.get(&own.shape).or(Some(&1));
                let able = each.iter().filter(|(_, counts)| counts.get(&own.shape) >= least);
                authors[own.line as usize] = self.author_among(able.map(|(run, _)| *run));
            }
        }
        authors
    }

    fn author_among(&self, mut runs: impl Iterator<Item = &'a Run>) -> Author<'a> {
        match runs.next() {
            Some(run) if run.suspects.is_empty() && runs.all(|other| std::ptr::eq(other, run)) => {
                Author::Pass(run)
            }
            _ => Author::Unknown(self.changes.last().map_or(0, |(run, _)| run.index)),
        }
    }
}

impl<'a> Track<'a> {
    /// The index of the track for a function that a compilation `first` has. It is that of its
    /// `namesake` in an earlier one, if that left it just so.
    fn start(tracks: &mut Vec<Self>, namesake: Option<usize>, first: &Version<'a>) -> usize {
        if let Some(index) = namesake {
            if tracks[index].versions.last().is_some_and(|last| last.text() == first.text()) {
                return index;
            }
            tracks[index].has_namesake = true;
        }
        tracks.push(Self {
            name: &first.module.function(first.function).name,
            compilations: Vec::new(),
            has_namesake: namesake.is_some(),
            versions: Vec::new(),
            is_ambiguous: false,
            is_alive: true,
        });
        tracks.len() - 1
    }

    pub fn language(&self) -> &'a Language {
        &self.versions[0].module.language
    }

    /// Its name, and what tells it from other tracks of that name in the `history`.
    pub fn caption(&self, history: &History) -> String {
        let mut caption = caption_name(self.name);
        if self.language().name() != history.language.name() {
            caption += &format!(" in {}", self.language().title());
        }
        if self.has_namesake {
            caption += &format!(" (from pass {})", self.compilations[0] + 1);
        }
        caption
    }

    /// Who made the function, unless it was there from the start.
    pub fn maker(&self) -> Author<'a> {
        let first = &self.versions[0];
        let is_new = |(_, change): &(_, &Change)| change.owner.is_none();
        if first.changes.iter().any(is_new) { first.author() } else { Author::Input }
    }

    /// For each line of the last version that the `reading` leaves, the passes behind it.
    pub fn blame(&self, reading: Reading) -> Vec<Blame<'a>> {
        self.blame_each(reading, &mut |_, _, _| {})
    }

    /// The same, showing `visit` each later version, its comparison with the last, and its blame.
    pub fn blame_each(&self, reading: Reading, visit: &mut Visit<'_, 'a>) -> Vec<Blame<'a>> {
        let mut blames =
            vec![Blame { made: self.maker(), changed: None }; self.versions[0].text().line_count()];
        for [old, new] in self.versions.array_windows() {
            let comparison = old.compare(new, reading);
            let section = &comparison.sections[0];
            let makers = new.authors(&comparison, |own| matches!(own, Descent::New));
            let changers = new.authors(&comparison, |own| !matches!(own, Descent::Kept(_)));
            let blame = |(line, descent)| match descent {
                Descent::Kept(old) => blames[old],
                Descent::Changed(old) => Blame { changed: Some(changers[line]), ..blames[old] },
                Descent::New => Blame { made: makers[line], changed: None },
            };
            blames = comparison.descents(section).into_iter().enumerate().map(blame).collect();
            visit(new, &comparison, &blames);
        }
        blames
    }

    /// The lines of the log in which a value has each of its names, from the first version that
    /// defines it as `name` to the last that has it.
    pub fn follow(&self, name: &str) -> Vec<(Interval, String)> {
        let mut id = name.trim_start_matches(['%', '^']).to_owned();
        let sigil = &name[..name.len() - id.len()];
        let defines = |version: &&Version| {
            let comparison =
                version.text().has(name).then(|| version.compare(version, Reading::default()));
            comparison.is_some_and(|own| own.renamed(&own.sections[0], &id).is_some())
        };
        let first = self.versions.len()
            - self.versions.iter().skip_while(|version| !defines(version)).count();
        let mut names = Vec::new();
        for (at, version) in self.versions.iter().enumerate().skip(first) {
            if at > first {
                let comparison = self.versions[at - 1].compare(version, Reading::default());
                let Some(new) = comparison.renamed(&comparison.sections[0], &id) else { break };
                id = new.into();
            }
            names.extend(version.sightings.iter().map(|lines| (*lines, format!("{sigil}{id}"))));
        }
        names
    }
}

impl Author<'_> {
    /// For a margin: `12 loop-reduce` for `12 Loop Strength Reduction (loop-reduce)`.
    pub fn short_label(self) -> String {
        match self {
            Self::Pass(run) if let Some((_, name)) = run.pass.cut_last(" (") => {
                format!("{} {}", run.index, name.trim_end_matches(')'))
            }
            _ => self.label(),
        }
    }

    /// `12 SROAPass`.
    pub fn label(self) -> String {
        match self {
            Self::Input => "first dump".into(),
            Self::Pass(run) => format!("{} {}", run.index, run.pass),
            Self::Unknown(0) => UNATTRIBUTED.into(),
            Self::Unknown(index) => format!("{index} {UNATTRIBUTED}"),
        }
    }
}
