//! `irview diff`

use std::{collections::BTreeSet, path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use clap::Args;
use irview::{
    Language, View,
    cells::{Kind, ViewOptions},
    files_under,
};

use crate::{
    destination::{Destination, terminal_width, write},
    input::Input,
    is_closed_pipe,
};

const EXAMPLES: &str = "\
The exit status is 0 if nothing changed, 1 if something did, and 2 for an error.

Examples:
  irview diff before.ll after.ll
  opt -passes=licm -S main.ll | irview diff main.ll - --side-by-side
  irview diff O1.ll O2.ll --function parse --no-debug -o parse.html
  irview diff old/ new/ --summary --to json";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(|option| ViewOptions::hide_unless_for(Kind::Diff, option)))]
pub struct Diff {
    /// The earlier IR or remarks, or with --summary a folder; `-` reads standard input
    old: PathBuf,

    /// The later ones; `-` reads standard input
    new: PathBuf,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Diff {
    pub fn run(mut self) -> Result<ExitCode> {
        let (inputs, view) = if self.old.is_dir() && self.new.is_dir() {
            self.of_folders()?
        } else {
            self.of_files()?
        };
        self.view.fit_to(terminal_width());
        let view = self.view.apply(view);

        let status = match self
            .destination
            .with(&self.view)
            .show(&inputs, &|format, out| write(&self.view, &view, format, out))
        {
            // A reader that stops early does not make the two sides equal.
            Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
            status => status?,
        };
        Ok(if status == ExitCode::SUCCESS && !view.stat()?.is_empty() {
            ExitCode::from(1)
        } else {
            status
        })
    }

    fn read(&self, input: &Input) -> Result<View> {
        Ok(input.prepare(&self.view)?.into_view())
    }

    fn of_files(&self) -> Result<(Vec<Input>, View)> {
        let inputs = Input::all([self.old.clone(), self.new.clone()])?;
        ensure!(
            inputs.iter().any(|input| input.path().is_some()),
            "only one side can be standard input"
        );
        let (old, new) = (self.read(&inputs[0])?, self.read(&inputs[1])?);
        let are_remarks = match [&old, &new].map(View::is_remarks) {
            [true, true] => true,
            // A compiler with nothing to say leaves an empty file.
            [true, false] => new.to_string().is_empty(),
            [false, true] => old.to_string().is_empty(),
            [false, false] => false,
        } && self.view.lang.is_none();
        Ok((
            inputs,
            if are_remarks { irview::newly_missed(old, new) } else { irview::diff(old, new) },
        ))
    }

    /// Files of IR are matched by their paths, and one that a side lacks is empty there.
    fn of_folders(&self) -> Result<(Vec<Input>, View)> {
        ensure!(self.view.summary, "two folders are compared only with --summary");
        let names: BTreeSet<_> =
            files_under(&self.old)?.into_iter().chain(files_under(&self.new)?).collect();
        let is_ir = |name: &PathBuf| Language::for_path(name).is_some_and(|own| own.is_ir());
        let (mut inputs, mut files) = (Vec::new(), Vec::new());
        for name in names.into_iter().filter(is_ir) {
            let mut read = |folder: &PathBuf| {
                let path = folder.join(&name);
                if !path.exists() {
                    return Ok(irview::code(Language::TEXT, ""));
                }
                inputs.push(Input::File(path));
                self.read(&inputs[inputs.len() - 1])
            };
            files.push((name.display().to_string(), read(&self.old)?, read(&self.new)?));
        }
        ensure!(!files.is_empty(), "neither folder has a file with the extension of an IR");
        Ok((inputs, irview::summary(files)))
    }
}
