//! Optimisation remarks, on their source or at their instructions.

use std::sync::Arc;

use super::caption;
use crate::{
    analysis::{
        diff::Stat,
        remarks::{self, Place, Remark},
        source::{Sources, is_library},
    },
    base::{
        Error,
        text::Text,
        words::{counted, with_commas},
    },
    model::{Line, Location, Look, Module, symbols::Symbols},
    syntax::{highlight, remarks::Outcome, structure::SourceFile},
    view::{
        Kind, Options, Printable, Subject, View,
        marks::Note,
        report::{Lists, Report},
        source::prefixed_with_spans,
    },
};

/// The remarks in `new`, or only those that it misses and `old` does not.
pub(crate) fn remarks(old: Option<View>, new: View) -> View {
    let old = old.map(|old| old.module().cloned()).transpose();
    let report = old.and_then(|old| Ok(OnSource { old, new: new.module()?.clone() }));
    new.reporting(report)
}

/// # Remarks
impl View {
    /// Shows each of these optimisation remarks at its instruction. In a diff, that is on the new side.
    pub fn remarks(self, remarks: impl Printable) -> Self {
        let module = match &self.subject {
            Subject::Listing(module) | Subject::Graph(module) => Ok(module),
            Subject::Diff(modules, _) => Ok(&modules.new),
            _ => Err(self.refusal("remarks")),
        };
        match module.and_then(|module| notes(module, remarks.to_view().module()?.text())) {
            Ok((notes, notice)) => self.with(|options| {
                options.extras.notes = notes.into();
                options.extras.notices.extend(notice);
            }),
            Err(error) => self.turned_into(Err(error)),
        }
    }

    /// Whether this is a listing of a text that starts with optimisation remarks, and is not IR.
    pub fn is_remarks(&self) -> bool {
        let start = self
            .module()
            .map_or("", |module| &module.text()[..module.text().floor_char_boundary(4096)]);
        (start.starts_with("--- !") || self.language().is_text())
            && !remarks::read(start).is_empty()
    }

    /// For a view of remarks: only what was missed, with the notes that say why.
    pub fn missed(self) -> Self {
        self.with(|options| options.missed = true)
    }
}

/// The notes, in the order of their lines, and a notice of the remarks that have no line.
fn notes(module: &Module, text: &str) -> Result<(Vec<Note>, Option<String>), Error> {
    let all = remarks::read(text);
    if all.is_empty() {
        return Ok((Vec::new(), Some("The file of remarks has none.".into())));
    }
    let lines = remarks::place(module, &all)?;
    let unplaced = lines.iter().filter(|line| line.is_none()).count();
    let mut placed: Vec<_> =
        lines.into_iter().zip(all).filter_map(|(line, remark)| Some((line?, remark))).collect();
    placed.sort_by_key(|(line, remark)| (*line, remark.outcome));
    let (mut notes, mut symbols) = (Vec::new(), Symbols::default());
    for run in placed.chunk_by(|a, b| a.0 == b.0) {
        let own = remarks::merged(run.iter().map(|(_, remark)| remark.clone()).collect());
        let Place { line, is_doubtful } = run[0].0;
        let doubt = if is_doubtful { " (here, or in another function with this code)" } else { "" };
        notes.extend(own.iter().map(|(remark, count)| Note {
            line,
            text: remark.describe(*count, &mut symbols) + doubt,
        }));
    }
    Ok((
        notes,
        (unplaced > 0).then(|| {
            format!(
                "{} with no instruction left here; `irview remarks` shows all.",
                counted(unplaced, "remark")
            )
        }),
    ))
}

struct OnSource {
    old: Option<Arc<Module>>,
    new: Arc<Module>,
}

impl Report for OnSource {
    fn kind(&self) -> Kind {
        Kind::Remarks
    }

    fn make(&self, options: &Options) -> Result<Lists, Error> {
        let mut all = remarks::read(self.new.text());
        if all.is_empty() && self.old.is_none() {
            return Err(Error::NoRemarks);
        }
        remarks::filter(&mut all, &options.passes, &options.functions)?;
        let (mut lists, total) = (Lists::default(), all.len());
        let groups = if let Some(old) = &self.old {
            let missed = remarks::newly_missed(remarks::read(old.text()), all);
            lists.verdict = Some((
                Stat { added: missed.len(), removed: 0 },
                Some("Not compared: all but what is newly missed.".into()),
            ));
            vec![("Newly missed", missed)]
        } else {
            let (missed, rest) = remarks::split_missed(all);
            [("Missed", missed), ("Other remarks", rest)]
                .into_iter()
                .take(if options.missed { 1 } else { 2 })
                .collect()
        };
        let missed = groups[0].1.iter().filter(|own| own.outcome == Outcome::Missed).count();
        lists.headings.push(caption(
            format!(
                "{}: {} {}",
                counted(total, "remark"),
                with_commas(missed),
                groups[0].0.to_lowercase()
            ),
            Look::Faint,
        ));
        let (sources, mut symbols) = (options.sources(), Symbols::default());
        for (title, group) in groups {
            let mut group = remarks::merged(group);
            // The user's own files come first.
            group.sort_by_cached_key(|(own, _)| {
                let rank = (own.file.is_empty(), is_library(own.file));
                (rank, own.file, own.line, own.outcome, own.column)
            });
            for of_file in group.chunk_by(|(a, _), (b, _)| a.file == b.file) {
                let (lines, why) = self.lines(of_file, &sources, &mut symbols);
                let file = Some(of_file[0].0.file).filter(|file| !file.is_empty());
                let mut heading = caption(
                    format!("{title} in {}", file.unwrap_or("no known place")),
                    Look::Strong,
                );
                heading.extend(
                    why.filter(|_| file.is_some())
                        .map(|why| (format!("  ({why})"), Some(Look::Note))),
                );
                lists.lists.push((heading, lines));
            }
        }
        Ok(lists)
    }
}

impl OnSource {
    /// The remarks of one file under their lines, and why the text of those is lacking, if it is.
    fn lines(
        &self,
        remarks: &[(Remark, usize)],
        sources: &Sources,
        symbols: &mut Symbols,
    ) -> (Vec<Line<'static>>, Option<&'static str>) {
        /// Further in, the words would be off the screen.
        const FURTHEST_CARET: usize = 50;
        /// Where a remark goes on to the next line.
        const WIDTH: usize = 116;
        let (runs, mut text, mut language, mut why) =
            (remarks.chunk_by(|(a, _), (b, _)| a.line == b.line), String::new(), None, None);
        for Remark { file, line, .. } in runs.clone().map(|run| &run[0].0) {
            let location = Location {
                file: SourceFile { path: file, ..<_>::default() },
                line: *line,
                column: 0,
            };
            match sources.line(location, self.new.input.as_ref()) {
                Ok((line, own)) => (text, language) = (text + &line.replace('\t', " "), Some(own)),
                Err(cause) => why = (*line > 0).then_some(cause).or(why),
            }
            text.push('\n');
        }
        let spans =
            highlight::spans(language.as_ref().and_then(|language| language.grammar()), &text);
        let (digits, mut lines) = (remarks[remarks.len() - 1].0.line.to_string().len(), Vec::new());
        for (run, code) in runs.zip(text.whole_lines()) {
            let number = format!("{:digits$}  ", run[0].0.line);
            let line = prefixed_with_spans(&number, code.content(), &spans, text.offset_of(code));
            lines.extend((run[0].0.line > 0).then_some(line));
            for (remark, count) in run {
                let column = remark.column.saturating_sub(1);
                let pointer = if column < code.content().len().min(FURTHEST_CARET) {
                    format!("{:column$}^ ", "")
                } else {
                    "  ".into()
                };
                let look = [Look::Removed, Look::Note, Look::Added][remark.outcome as usize];
                let (mut line, indent) =
                    (format!("{:digits$}  {pointer}", ""), digits + 2 + pointer.len());
                for word in remark.describe(*count, symbols).split_inclusive(' ') {
                    if line.len() > indent && line.len() + word.len() > WIDTH {
                        lines.push(Line::remark(line.trim_end().into(), look));
                        line = " ".repeat(indent);
                    }
                    line += word;
                }
                lines.push(Line::remark(line, look));
            }
        }
        (lines, why)
    }
}
