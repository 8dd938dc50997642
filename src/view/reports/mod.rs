//! The views that say why: remarks, blame, summaries, and where two pipelines part.

mod history;
mod remarks;
mod summary;

use std::sync::Arc;

pub(crate) use self::remarks::remarks;
pub use self::summary::summary;
use super::{Subject, View, report::Report};
use crate::{analysis::history::History, base::Error, model::Look, page::Caption};

impl View {
    /// The same options and theme, on another subject.
    fn turned_into(self, subject: Result<Subject, Error>) -> Self {
        Self { subject: subject.unwrap_or_else(Subject::Failed), verdict: <_>::default(), ..self }
    }

    fn reporting(self, report: Result<impl Report + 'static, Error>) -> Self {
        self.turned_into(report.map(|report| Subject::Report(Arc::new(report))))
    }

    /// The error for an option that this view has no use for.
    fn refusal(&self, option: &'static str) -> Error {
        self.kind()
            .map_or_else(|error| error, |kind| Error::UnusedOption { option, place: kind.place() })
    }

    pub(crate) fn history(&self, option: &'static str) -> Result<Arc<History>, Error> {
        match &self.subject {
            Subject::Passes(history) => Ok(history.clone()),
            _ => Err(self.refusal(option)),
        }
    }
}

fn caption(text: impl Into<String>, look: Look) -> Caption {
    vec![(text.into(), Some(look))]
}
