//! Blame, the IR at one point of a log, and where two logs part.

use std::sync::Arc;

use super::caption;
use crate::{
    analysis::history::{Author, Blame, History, Pipelines, Track, parting},
    base::{
        Error, Side, Sides, parallel,
        text::Text,
        words::{counted, some_of},
    },
    model::{
        Look, Module, Part, Reader, Reading,
        symbols::{Symbols, caption_name},
    },
    syntax::{highlight, structure::Detail},
    view::{
        IntoPasses, Kind, Options, Subject, View,
        report::{Lists, Report},
        source::prefixed_with_spans,
    },
};

/// # Why a pass did it
impl View {
    /// For a view of passes: each function's last IR, with the pass that made each line and the
    /// pass that last changed it.
    pub fn blame(self) -> Self {
        let history = self.history("blame");
        self.reporting(history.map(Blamed))
    }

    /// For a view of passes: the IR after the pass with this index, as a listing like any other.
    pub fn after(self, index: usize) -> Self {
        match self.history("after").and_then(|history| history.state_after(index)) {
            Ok((module, notices)) => self
                .turned_into(Ok(Subject::Listing(module.into())))
                .with(|options| options.extras.notices = notices),
            Err(error) => self.turned_into(Err(error)),
        }
    }

    /// For a view of passes: a diff of each function, at the first pass where the `other` log has
    /// it differently. Pick functions, and hide debug information, before this.
    pub fn against(self, other: impl IntoPasses) -> Self {
        let histories = self
            .history("against")
            .and_then(|old| Ok(Sides { old, new: other.into_passes().history("against")? }));
        match histories.and_then(|histories| partings(&histories, &self.options)) {
            Ok((modules, notices)) => {
                self.turned_into(Ok(Subject::Diff(modules, <_>::default()))).with(|options| {
                    (options.functions, options.extras.notices) = (Vec::new(), notices)
                })
            }
            Err(error) => self.turned_into(Err(error)),
        }
    }
}

/// The tracks that can be followed, and a notice of those that cannot.
pub(super) fn clear_tracks<'a>(
    history: &'a History,
    functions: &[String],
) -> Result<(Vec<Track<'a>>, Option<String>), Error> {
    let (unclear, clear): (Vec<_>, _) =
        history.tracks(functions)?.into_iter().partition(|track| track.is_ambiguous);
    let names: Vec<_> = unclear.iter().map(|track| track.caption(history)).collect();
    Ok((
        clear,
        (!names.is_empty()).then(|| {
            format!("Left out, since several functions have the name: {}.", some_of(&names))
        }),
    ))
}

fn partings(
    histories: &Sides<Arc<History>>,
    options: &Options,
) -> Result<(Sides<Arc<Module>>, Vec<String>), Error> {
    let functions = &options.functions;
    let (mut old, unclear) = clear_tracks(&histories.old, functions)?;
    let (mut new, _) = clear_tracks(&histories.new, functions)?;
    // A diff is of one language.
    let is_later = |track: &Track| track.language().name() != histories.old.language.name();
    let later = old
        .iter()
        .chain(&new)
        .find(|track| is_later(track))
        .map(|track| format!("Not compared: the passes on {}.", track.language().title()));
    old.retain(|track| !is_later(track));
    new.retain(|track| !is_later(track));
    new.sort_by_key(|track| track.name);
    let (mut texts, mut notices, mut same) =
        (Sides::<String>::default(), Vec::from_iter(unclear.into_iter().chain(later)), 0);
    let mut alone =
        Sides { old: Vec::new(), new: Vec::from_iter(new.iter().map(|track| Some(track.name))) };
    let pipelines = Sides::each(|side| Pipelines::new(&histories[side]));
    for track in &old {
        // Functions of one name are paired in the order of their compilations.
        let first = new.partition_point(|other| other.name < track.name);
        let mut namesakes = (first..new.len()).take_while(|other| new[*other].name == track.name);
        let Some(other) = namesakes.find(|other| alone.new[*other].is_some()) else {
            alone.old.push(Some(track.name));
            continue;
        };
        alone.new[other] = None;
        let tracks = Sides { old: track, new: &new[other] };
        let Some(parting) = parting(tracks, &pipelines, options.reading()) else {
            same += 1;
            continue;
        };
        let name = track.caption(&histories.old);
        notices.push(match (parting.old.author, parting.new.author) {
            (Some(Author::Input), Some(Author::Input)) => {
                format!("{name} differs from its first dump on.")
            }
            (Some(old), Some(new)) => format!(
                "{name} parts at {} in the first log, and {} in the second.",
                old.label(),
                new.label()
            ),
            (old, new) => format!(
                "{name} parts at {}, in the {} log.",
                old.or(new).map(Author::label).unwrap_or_default(),
                if old.is_some() { "first" } else { "second" }
            ),
        });
        for side in Side::BOTH {
            texts[side] += parting[side].version.text();
        }
    }
    for (side, which) in Side::BOTH.into_iter().zip(["first", "second"]) {
        let names: Vec<_> = alone[side].iter().flatten().map(|name| caption_name(name)).collect();
        notices.extend(
            (!names.is_empty()).then(|| format!("Only in the {which} log: {}.", some_of(&names))),
        );
    }
    notices.extend(
        (same > 0).then(|| format!("The same all the way: {}.", counted(same, "function"))),
    );
    Ok((
        Sides::each(|side| {
            Module::new(histories[side].language.clone(), std::mem::take(&mut texts[side])).into()
        }),
        notices,
    ))
}

struct Blamed(Arc<History>);

impl Report for Blamed {
    fn kind(&self) -> Kind {
        Kind::Blame
    }

    fn make(&self, options: &Options) -> Result<Lists, Error> {
        /// Some passes have template arguments in their names.
        const WIDEST: usize = 40;
        let (mut tracks, unclear) = clear_tracks(&self.0, &options.functions)?;
        tracks.retain(|track| track.is_alive || !options.functions.is_empty());
        let mut lists = Lists {
            headings: vec![caption(
                "Beside each line: the pass that made it, and the pass that last changed or moved it",
                Look::Faint,
            )],
            ..Lists::default()
        };
        lists
            .headings
            .extend(unclear.iter().chain(&self.0.ending).map(|notice| caption(notice, Look::Note)));
        // Debug information is renumbered by every pass, and would only blur the trail.
        let reading =
            Reading { hides: options.reading().hides.max(Detail::Debug), ..Reading::default() };
        let blames =
            parallel::map(self.0.bytes(), tracks.len(), &|index| tracks[index].blame(reading));
        let mut symbols = Symbols::default();
        for (track, blames) in tracks.iter().zip(blames) {
            let labels = |Blame { made, changed }| {
                [made.short_label(), changed.map(Author::short_label).unwrap_or_default()]
            };
            let labels: Vec<_> = blames.into_iter().map(labels).collect();
            let [first, second] = [0, 1].map(|column| {
                labels.iter().map(|own| own[column].len()).max().unwrap_or(0).min(WIDEST)
            });
            let last = &track.versions[track.versions.len() - 1];
            let (part, structure) =
                (Part::of(last.module.function(last.function)), last.module.structure());
            let (mut text, mut margins) = (String::new(), Vec::new());
            Reader::new(last.module, reading.hides).read(&part, &mut |mut line, _| {
                if options.demangle {
                    symbols.demangle(&mut line, structure.lexicon());
                }
                let [made, changed] = if structure.essence(&line.text).trimmed().is_empty() {
                    ["", ""]
                } else {
                    labels[margins.len()].each_ref().map(String::as_str)
                };
                margins.push(format!("{made:first$.first$}  {changed:second$.second$} │ "));
                text.extend([&line.text, "\n"]);
            });
            let spans = highlight::spans(last.module.language.grammar(), &text);
            let lines = margins.iter().zip(text.whole_lines()).map(|(margin, line)| {
                prefixed_with_spans(margin, line.content(), &spans, text.offset_of(line))
            });
            let mut title = caption(track.caption(&self.0), Look::Strong);
            title.extend(
                (!track.is_alive)
                    .then(|| ("  as it was before it was removed".into(), Some(Look::Faint))),
            );
            lists.lists.push((title, lines.collect()));
        }
        Ok(lists)
    }
}
