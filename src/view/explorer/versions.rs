//! Each version of a function: whole with its blame, as a graph, and with the lineage of its names.

use super::{draw, pen};
use crate::{
    analysis::{
        diff::Comparison,
        graph::check_language,
        history::{Author, Blame, History, Track, Version},
    },
    base::{
        Side, Sides, parallel,
        text::{Table, Text, mix},
    },
    model::{Keys, Reading},
    page::{
        self, Drawing, Item, Pen, Theme,
        render::{Medium, Renderer},
        web::{Fragment, Pool, with_blame},
    },
    syntax::Language,
    view::{Options, graph::Cfg, links::scoped, marks::Marks},
};

/// A larger graph would take a page's room and a reader's time, once for every pass.
const MOST_BLOCKS: usize = 150;

pub(super) struct Versions {
    /// One for each compilation that it is in.
    pub keys: Vec<u64>,
    all: Vec<Drawn>,
}

pub(super) struct Drawn {
    text: u64,
    /// The index of the run that made it, or 0.
    since: usize,
    /// The number that each local name has had since it was made, by its key.
    pub lineage: Table,
    pub whole: Option<Fragment>,
    pub graph: Option<Fragment>,
}

struct Artist<'a> {
    options: &'a Options,
    pens: [Pen; 2],
    pool: Pool,
    all: Vec<Drawn>,
    names: u32,
}

impl Versions {
    pub fn key(language: &Language, function: &str, compilation: usize) -> u64 {
        mix(mix(language.name().hashed(), function.hashed()), compilation as u64)
    }

    /// Those of every function that was asked for, in every language that the log has it in.
    pub fn all(history: &History, options: &Options, theme: &Theme) -> Vec<(Self, Pool)> {
        let mut tracks = history.tracks(&options.functions).unwrap_or_default();
        tracks.retain(|track| !track.is_ambiguous);
        // Debug information is renumbered by every pass, and would only blur the trail.
        let plain = Options {
            demangle: options.demangle,
            no_debug: true,
            simplify: options.simplify,
            ..Options::default()
        };
        parallel::map(history.bytes(), tracks.len(), &|index| {
            Self::of(&tracks[index], &plain, theme)
        })
    }

    fn of(track: &Track, options: &Options, theme: &Theme) -> (Self, Pool) {
        let (html, first) = (pen(theme), &track.versions[0]);
        let svg = html.beside(Renderer::markup(theme.clone(), Medium::Svg));
        let mut artist =
            Artist { options, pens: [html, svg], pool: Pool::default(), all: Vec::new(), names: 0 };
        let reading = Reading { hides: options.reading().hides, ..Reading::default() };
        let blames = vec![Blame { made: track.maker(), changed: None }; first.text().line_count()];
        artist.add(first, &first.compare(first, reading), &blames);
        track.blame_each(reading, &mut |version, comparison, blames| {
            artist.add(version, comparison, blames)
        });
        let key = |compilation: &_| Self::key(&first.module.language, track.name, *compilation);
        (Self { keys: track.compilations.iter().map(key).collect(), all: artist.all }, artist.pool)
    }

    /// The version that has this text, as the run with this `index` left it.
    pub fn with_text(&self, text: &str, index: usize) -> Option<&Drawn> {
        let text = text.hashed();
        let mut alike = self.all.iter().filter(|own| own.text == text);
        alike.clone().rfind(|own| own.since <= index).or(alike.next())
    }
}

impl Artist<'_> {
    /// Takes the next version, and its `comparison` with the last.
    fn add(&mut self, version: &Version, comparison: &Comparison, blames: &[Blame]) {
        let lineage = self.lineage(comparison);
        let (whole, graph) = match self
            .all
            .last()
            .filter(|_| comparison.stat().is_empty() && version.since() == 0)
        {
            Some(last) => (last.whole, last.graph),
            None => (
                Some(self.whole(comparison, blames, &lineage)),
                self.graph(version, comparison, &lineage),
            ),
        };
        let since = version.since().max(self.all.last().map_or(0, |last| last.since));
        self.all.push(Drawn { text: version.text().hashed(), since, lineage, whole, graph });
    }

    fn lineage(&mut self, comparison: &Comparison) -> Table {
        let bodies = &comparison.sections[0].bodies;
        let keys = Sides::each(|side| Keys::of(&bodies[side], comparison.names(side)));
        let mut lineage = Table::default();
        for (name, key) in keys.old.in_order() {
            let number = self.all.last().and_then(|last| last.lineage.get(&key));
            let new = comparison.partner(name).and_then(|partner| keys.new.get(partner));
            lineage.extend(new.zip(number.copied()));
        }
        for (_, key) in keys.new.in_order() {
            lineage.entry(key).or_insert_with(|| {
                self.names += 1;
                self.names
            });
        }
        lineage
    }

    fn whole(&mut self, comparison: &Comparison, blames: &[Blame], lineage: &Table) -> Fragment {
        let (module, body, names) = (
            comparison.modules.new,
            &comparison.sections[0].bodies.new,
            comparison.names(Side::New),
        );
        let keys = Keys::of(body, names)
            .map(names, &mut |_, name, key| scoped(name, key, 0, Some(lineage)));
        let (marks, mut lines) = (Marks::plain(self.options), body.lines.clone());
        let mut authors = vec![None; lines.len()];
        for instruction in &body.instructions {
            let at = instruction.line as usize;
            keys.link(&mut lines[at], instruction, names);
            let blame =
                blames.get(at).copied().unwrap_or(Blame { made: Author::Input, changed: None });
            authors[at] = Some(
                [Some(blame.made), blame.changed].map(|author| author.map(Author::short_label)),
            );
        }
        let margin = lines.first().map_or(0, |line| line.text.indentation());
        let rows = lines.into_iter().map(|mut line| {
            line.crop(margin.min(line.text.indentation())..line.text.len());
            marks.row(line, module.structure(), false)
        });
        let table = Item::Table(page::Table::new(&module.language), Box::new(rows));
        let html = draw(vec![table], Sides { old: None, new: Some(module) }, &mut self.pens[0]);
        self.pool.add(&with_blame(&authors, &html), &[])
    }

    fn graph(
        &mut self,
        version: &Version,
        comparison: &Comparison,
        lineage: &Table,
    ) -> Option<Fragment> {
        check_language(version.module).ok()?;
        let mut cfg =
            Cfg::of(version.module, version.function, self.options, Marks::plain(self.options));
        if !(1..=MOST_BLOCKS).contains(&cfg.blocks()) {
            return None;
        }
        cfg.follow(lineage, comparison.changed_lines());
        let svg = cfg.picture().to_svg(&mut self.pens[1], None).ok()?;
        Some(self.pool.add(&svg.markup, &[]))
    }
}
