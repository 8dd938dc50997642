//! Runs IR cells, and keeps their results for later ones.

use std::{
    collections::BTreeMap,
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Binary, Header, Kind, Ran, Summary, Tool, ViewOptions, pipeline::Outcome};
use crate::{
    base::{Error, words::near_names},
    callers::files::{Dumps, Source},
    host::{Folders, session::is_name},
    model::Module,
    syntax::Language,
    view::{View, code, diff, remarks},
};

/// What running a cell needs from outside.
pub trait Host {
    /// The text of the file that `--file` names.
    fn read(&mut self, path: &Path) -> Result<String, Error>;

    /// The dumps in the folder that `--file` names, if it is one and may be read.
    fn read_dumps(&mut self, _path: &Path) -> Option<Result<Dumps, Error>> {
        None
    }

    /// Runs a tool with `input` on its standard input.
    fn run(&mut self, tool: &Tool, input: Vec<u8>) -> Ran;

    /// Shows a view, or says why it cannot be shown.
    fn show(&mut self, view: View, role: Role) -> Result<(), Error>;

    /// Tells the user something that is no failure.
    fn notify(&mut self, text: String);

    /// To confine the reading of source files: the one folder that they may be in, if any.
    fn confinement(&self) -> Option<Option<PathBuf>> {
        None
    }
}

/// What a view is to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The passes that a tool dumped on the way.
    Log,
    /// What the cell came to. It is shown last.
    Result,
}

/// The results of the cells so far. Cloning is cheap.
#[derive(Clone, Default)]
pub struct Session {
    named: BTreeMap<String, View>,
    last: Option<View>,
    before_last: Option<View>,
}

/// What a cell has come to, before it is shown.
struct Made {
    result: View,
    /// For `--diff`, which alone makes it an error to have none.
    baseline: Result<Baseline, Error>,
    /// The optimisation remarks that its tools printed.
    remarks: View,
    /// Whether its tools' passes have been shown.
    has_log: bool,
}

/// The name of the last result.
const LAST: &str = "_";

impl Session {
    /// Runs a cell. One that fails leaves the results as they were.
    pub fn run(&mut self, header: &Header, body: &str, host: &mut dyn Host) -> Result<(), Error> {
        let chosen = header.view.language(&mut |path| host.read(path))?;
        if let Some(folder) = header
            .file
            .as_ref()
            .filter(|_| header.kind() == Kind::Passes && header.tools.is_empty())
            && let Some(dumps) = host.read_dumps(folder)
        {
            return self.show(&header.view, dumps?.into_passes(), Role::Result, host);
        }
        let (input, language) = match (self.input(header, body, host), &header.file) {
            (Err(Error::In { cause, .. }), Some(path))
                if matches!(*cause, Error::Binary(_))
                    && let Some(binary) = Binary::open(path) =>
            {
                disassembled(binary, header, host)?
            }
            (input, _) => (input?, header.language.clone()),
        };
        let baseline = self.baseline(header, body, &input);
        let compiled = match self.result(body.trim()) {
            Some(earlier) => earlier.module()?.input.clone(),
            None => (!header.tools.is_empty())
                .then(|| Arc::new(Module::new(header.language.clone(), input.clone()))),
        };
        let Outcome { text, has_log, remarks: said, point } =
            self.run_tools(header, input.into_bytes(), host)?;
        let said = View::new(Some(Language::TEXT), said).compiled_from(compiled.clone());
        let source = match header.tools.last() {
            None => Source::new("the cell", Cursor::new(text)).language(language),
            Some(_) if text.is_empty() && header.kind() == Kind::Remarks => {
                return self.show(&header.view, remarks(None, said), Role::Result, host);
            }
            Some(_) if text.is_empty() => {
                if let Some(point) = point {
                    self.keep(header, body, point.compiled_from(compiled));
                }
                return Ok(());
            }
            Some(last) => {
                let name = format!("the output of `{}`", last.program);
                match Binary::of_bytes(&name, &text) {
                    // The log is what was asked for.
                    Some(_)
                        if has_log && header.kind() == Kind::Passes && header.name.is_none() =>
                    {
                        return Ok(());
                    }
                    Some(binary) => {
                        let (text, language) = disassembled(binary?, header, host)?;
                        Source::new(&name, Cursor::new(text)).language(language)
                    }
                    None => Source::new(&name, Cursor::new(text)),
                }
            }
        };
        let result = source.language_if_any(chosen).into_view().compiled_from(compiled);
        self.conclude(header, body, Made { result, baseline, remarks: said, has_log }, host)
    }

    /// Shows a cell's result as its header says, and keeps it.
    fn conclude(
        &mut self,
        header: &Header,
        body: &str,
        made: Made,
        host: &mut dyn Host,
    ) -> Result<(), Error> {
        let Made { result, baseline, remarks: said, has_log } = made;
        let has_remarks = !said.module()?.text().is_empty();
        let view = match header.kind() {
            Kind::Diff => diff(comparable(baseline?, &result)?, &result),
            Kind::Graph => result.clone().cfg(),
            Kind::Dataflow => result.clone().dataflow(),
            Kind::Passes if has_log => {
                return result.check().map(|()| self.keep(header, body, result));
            }
            Kind::Passes => result.clone().into_history(),
            Kind::Remarks => remarks(None, if has_remarks { said.clone() } else { result.clone() }),
            _ => result.clone(),
        };
        let options = if has_log { &header.view.beside_log(header.kind()) } else { &header.view };
        let mut view = self.apply(options, view, host);
        // A tool's own remarks go in place, where the IR has the locations for that.
        if has_remarks && options.remarks.is_none() && !options.options.outline {
            view = Some(view.clone().remarks(said))
                .filter(|placed| placed.kind().is_ok())
                .unwrap_or(view);
        }
        // The IR at one point of a log is a result in its own right.
        let point = view
            .module()
            .ok()
            .filter(|_| options.after.is_some())
            .map(|module| code(&module.language, module.text()));
        match present(options, view, Role::Result, host) {
            // The log has shown it, so it was inlined or deleted.
            Err(Error::UnknownFunction { name, .. }) if has_log => {
                host.notify(format!("`{name}` is in the passes above, but not in the result"));
            }
            shown => shown?,
        }
        self.keep(header, body, point.unwrap_or(result));
        Ok(())
    }

    /// Where an option takes a file, the name of a result will do.
    fn apply(&self, options: &ViewOptions, view: View, host: &mut dyn Host) -> View {
        let folders = host.confinement().map_or(Folders::Usual, Folders::Only);
        options.apply_with(view, folders, &mut |path| match self.result(&path.to_string_lossy()) {
            Some(result) => result.clone(),
            None => host
                .read(path)
                .map_or_else(View::failed, |text| View::new(Some(Language::TEXT), text)),
        })
    }

    pub(super) fn show(
        &self,
        options: &ViewOptions,
        view: View,
        role: Role,
        host: &mut dyn Host,
    ) -> Result<(), Error> {
        present(options, self.apply(options, view, host), role, host)
    }

    /// The result with this name, which may be `_`.
    pub fn result(&self, name: &str) -> Option<&View> {
        if name == LAST { self.last.as_ref() } else { self.named.get(name) }
    }

    /// Keeps IR from outside under a name, as `--name` does, or forgets the name.
    pub fn define(&mut self, name: &str, result: Option<View>) {
        match result {
            Some(result) => self.named.insert(name.into(), result),
            None => self.named.remove(name),
        };
    }

    /// What a body can be, to stand for an earlier result.
    pub fn names(&self) -> Vec<String> {
        self.named.keys().cloned().chain(self.last.iter().map(|_| LAST.into())).collect()
    }

    pub(crate) fn keep(&mut self, header: &Header, body: &str, result: View) {
        if !self.repeats_last(header, body) {
            self.before_last = self.last.take();
        }
        self.named.extend(header.name.clone().map(|name| (name, result.clone())));
        self.last = Some(result);
    }

    /// Whether a cell only takes another look at the last result.
    fn repeats_last(&self, header: &Header, body: &str) -> bool {
        let [named, last] =
            [body.trim(), LAST].map(|name| Some(self.result(name)?.module().ok()?.text()));
        header.tools.is_empty() && named.is_some() && named == last
    }

    /// The file, the earlier result or the text that a cell starts from.
    fn input(&self, header: &Header, body: &str, host: &mut dyn Host) -> Result<String, Error> {
        let name = body.trim();
        match (&header.file, self.result(name)) {
            (Some(path), _) if name.is_empty() => host.read(path),
            (Some(_), _) => {
                Err(Error::InvalidCell("a cell takes a body or --file, not both".into()))
            }
            (_, Some(result)) => Ok(result.module()?.text().into()),
            _ if name == LAST => Err(Error::InvalidCell(
                "`_` is the previous IR cell's result, and there is none yet".into(),
            )),
            _ if is_name(name) => {
                Err(Error::UnknownBody { name: name.into(), near: near_names(name, &self.names()) })
            }
            _ => Ok(body.into()),
        }
    }

    /// What `--diff` compares with.
    fn baseline(&self, header: &Header, body: &str, input: &str) -> Result<Baseline, Error> {
        let earlier = if self.repeats_last(header, body) { &self.before_last } else { &self.last };
        Ok(match &header.diff {
            None => Baseline::FirstComparable(Vec::new()),
            Some(Some(name)) if name != LAST => Baseline::Named(
                self.result(name).ok_or_else(|| Error::UnknownResult(name.clone()))?.clone(),
            ),
            Some(name) => {
                let input = (name.is_none() && !header.tools.is_empty())
                    .then(|| code(&header.language, input));
                Baseline::FirstComparable(input.into_iter().chain(earlier.clone()).collect())
            }
        })
    }
}

fn disassembled(
    binary: Binary,
    header: &Header,
    host: &mut dyn Host,
) -> Result<(String, Language), Error> {
    let view = binary
        .disassemble(header.view.wants_locations(), &mut |tool| host.run(tool, Vec::new()))?
        .into_view();
    Ok((view.module()?.text().into(), view.language().clone()))
}

enum Baseline {
    Named(View),
    /// A compiler's input is in another language than its output.
    FirstComparable(Vec<View>),
}

fn comparable(baseline: Baseline, result: &View) -> Result<View, Error> {
    let language = result.language();
    let is_comparable = |old: &View| {
        language.is_text() || old.kind().is_err() || old.language().name() == language.name()
    };
    match baseline {
        Baseline::Named(old) => Ok(old),
        Baseline::FirstComparable(candidates) => candidates.into_iter().find(is_comparable).ok_or_else(|| {
            Error::InvalidCell(format!(
                "--diff has no earlier {} to compare with; keep some with --name, and give that name",
                language.title()
            ))
        }),
    }
}

/// Shows a view that the `options` have been applied to, or the summary that they ask for.
fn present(
    options: &ViewOptions,
    view: View,
    role: Role,
    host: &mut dyn Host,
) -> Result<(), Error> {
    let Some(Summary { view, remarks }) = options.summary(&view)? else {
        return host.show(view, role);
    };
    for remark in remarks {
        host.notify(remark);
    }
    host.show(view, role)
}
