//! Sends a cell's text through its tools, and shows the passes that they dump on the way.

use std::io::Cursor;

use super::{Dumping, Header, Host, Kind, Ran, Role, Session};
use crate::{
    base::Error,
    callers::files::{Dumps, Source},
    syntax::remarks::Remark,
    view::View,
};

/// What a cell's tools came to.
pub(super) struct Outcome {
    /// The last one's output.
    pub text: Vec<u8>,
    /// Whether any had a log to show.
    pub has_log: bool,
    /// The lines of their diagnostics that are optimisation remarks.
    pub remarks: String,
    /// What `--after` took from a log, if there is no output.
    pub point: Option<View>,
}

impl Session {
    pub(super) fn run_tools(
        &self,
        header: &Header,
        mut text: Vec<u8>,
        host: &mut dyn Host,
    ) -> Result<Outcome, Error> {
        let (mut has_log, mut remarks, mut point) = (false, String::new(), None);
        for (index, tool) in header.tools.iter().enumerate() {
            let dumping = if header.kind() == Kind::Passes {
                Dumping::of(tool, &mut |tool| host.run(tool, Vec::new()))?
            } else {
                Dumping::as_given(tool)
            };
            let Ran { output, log, diagnostics, failure } = host.run(&dumping.tool, text);
            remarks.extend(
                diagnostics.split_inclusive('\n').filter(|line| Remark::printed(line).is_some()),
            );
            let is_last = index + 1 == header.tools.len();
            let name = format!("the dumps of `{}`", tool.program);
            let dumped = dumping.into_dumps().map(Dumps::into_passes).or_else(|| {
                (!log.is_empty())
                    .then(|| Source::new(&name, Cursor::new(log)).into_passes(|_, _| {}))
            });
            let has_dumped = dumped.is_some();
            if let Some(passes) = dumped {
                let is_all =
                    header.kind() == Kind::Passes || (output.is_empty() && failure.is_none());
                let options = if is_all { &header.view } else { &header.view.for_log() };
                match self.show(options, passes.clone(), Role::Log, host) {
                    // The dumps say where the tool crashed or hung, whatever the options were.
                    Err(_) if failure.is_some() => _ = host.show(passes.clone(), Role::Log),
                    shown => shown?,
                }
                if let Some(index) =
                    options.after.filter(|_| output.is_empty() && failure.is_none())
                {
                    point = Some(passes.after(index));
                }
            }
            if let Some(failure) = failure {
                return Err(failure);
            }
            // A tool may be run for what it says, as with `opt -disable-output`.
            let is_enough = has_dumped
                || !diagnostics.is_empty()
                    && (header.shows_text_as_it_is() || header.kind() == Kind::Remarks);
            let needs_output = !is_last
                || header.name.is_some() && point.is_none()
                || matches!(header.kind(), Kind::Diff | Kind::Graph | Kind::Dataflow);
            if output.is_empty() && (needs_output || !is_enough) {
                return Err(tool.error("wrote nothing to standard output, which is where a cell takes its result from; most compilers need `-o -`"));
            }
            (text, has_log) = (output, has_log || has_dumped);
        }
        Ok(Outcome { text, has_log, remarks, point })
    }
}
