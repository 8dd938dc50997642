//! `irview passes`

use std::{
    io::{self, Cursor},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use irview::{
    Dumps, Error, Format, Language, Source, View,
    cells::{Dumping, Kind, Ran, Tool, ViewOptions},
};

use crate::{
    Status,
    destination::{Destination, terminal_width},
    input::Input,
    interrupts::Relay,
    report, tell, tools,
};

const EXAMPLES: &str = "\
Examples:
  irview passes --function sum -- clang -O2 -c main.c
  irview passes xla-dump/ --list
  irview passes main.log --list
  irview passes main.log --function sum --pass vectorize
  irview passes main.log --adding '<4 x i32>'
  mlir-opt --canonicalize --cse --mlir-print-ir-after-all a.mlir 2>&1 >/dev/null | irview passes -o a.html";

/// A smaller log is read before a bar could be seen.
const BYTES_FOR_A_BAR: usize = 8 << 20;

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("lang", |lang| lang.help("The language of the files, or a .json file that describes the log's")))]
#[command(mut_args(|option| ViewOptions::hide_unless_for(Kind::Passes, option)))]
pub struct Passes {
    /// A compiler's log, a folder of dumps, or several files; `-` or none reads standard input
    #[arg(value_name = "LOG|DIR")]
    paths: Vec<PathBuf>,

    /// A compiler to run. clang, opt, llc, rustc, gcc, mlir-opt and iree-compile get the options that dump passes
    #[arg(last = true, conflicts_with = "paths")]
    command: Vec<String>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Passes {
    pub fn run(mut self) -> Result<Status> {
        self.view.fit_to(terminal_width());
        let language = self.view.language(&mut |path| Source::open(path)?.into_text())?;
        let (inputs, view, failure) = if let [program, arguments @ ..] = &self.command[..] {
            let (view, failure) = self.of_compiler(
                &Tool { program: program.clone(), arguments: arguments.into() },
                language,
            )?;
            self.destination.titled(&self.command.join(" "));
            (
                arguments
                    .iter()
                    .map(PathBuf::from)
                    .filter(|path| path.is_file())
                    .map(Input::File)
                    .collect(),
                view,
                failure,
            )
        } else if self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir()) {
            let dumps = Dumps::open_as(&self.paths, language.as_ref())?;
            if dumps.skipped() > 0 && !self.paths.iter().any(|path| path.is_dir()) {
                tell(&format!("skipped {} of these files, as no dumps of passes", dumps.skipped()));
            }
            let inputs = Input::all(
                self.paths.iter().map(PathBuf::as_path).chain(dumps.paths()).map(PathBuf::from),
            )?;
            self.destination.titled(&inputs[0].name());
            (inputs, dumps.into_passes(), None)
        } else {
            let inputs = Input::all(self.paths.clone())?;
            let view = self.of_log(inputs[0].open()?, language)?;
            (inputs, view, None)
        };
        let view = self.view.apply(view);
        let shown =
            self.destination.with(&self.view).show(&inputs, &|sink| sink.write(&self.view, &view));
        let failed = failure.map(|failure| report(&failure.into()));
        shown.map(|status| failed.unwrap_or(status))
    }

    fn of_log(&self, log: Source, language: Option<Language>) -> Result<View> {
        if language.as_ref().is_some_and(|own| Language::named(own.name()).is_some()) {
            return Err(Error::UnusedOption {
                option: "lang",
                place: "on a log, whose banners tell the language",
            }
            .into());
        }
        // It is drawn on standard error, and only if that is a terminal.
        let style =
            ProgressStyle::with_template("Comparing dumps {wide_bar} {bytes}/{total_bytes}")?;
        let bar = ProgressBar::no_length().with_style(style);
        let view = log.language_if_any(language).into_passes(|done, total| {
            if total >= BYTES_FOR_A_BAR {
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
        });
        if bar.length().is_some() {
            bar.finish_and_clear();
        }
        Ok(view)
    }

    /// What a compiler dumped, and why it did not get to its end.
    fn of_compiler(
        &self,
        tool: &Tool,
        language: Option<Language>,
    ) -> Result<(View, Option<Error>)> {
        let relay = Relay::start()?;
        let dumping = Dumping::of(tool, &mut tools::run)?;
        let Ran { log, failure, .. } = tools::compile(&dumping, &relay);
        let dumps = dumping.into_dumps();
        drop(relay);

        let name = format!("the output of `{}`", tool.program);
        let (is_in_log, output) = (dumps.is_none(), || Source::new(&name, Cursor::new(&log[..])));
        let view = match dumps {
            Some(dumps) => dumps.into_passes(),
            None => self.of_log(output(), language)?,
        };
        let has_dumps = view.kind().is_ok();
        // A log shows the compiler's diagnostics among its dumps.
        if !is_in_log || !has_dumps {
            _ = output().language(Language::TEXT).write(Format::Monochrome, &mut io::stderr());
        }
        match failure {
            Some(failure) if !has_dumps => Err(failure.into()),
            failure => Ok((view, failure)),
        }
    }
}
