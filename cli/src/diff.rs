//! `irview diff`

use std::{collections::BTreeSet, env, mem, path::PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use irview::{
    Language, View,
    cells::{Kind, ViewOptions},
    files_under,
};

use crate::{
    Status,
    destination::{Destination, terminal_width},
    input::Input,
    is_closed_pipe,
};

const EXAMPLES: &str = "\
The exit status is 0 if nothing changed, 1 if something did, and 2 for an error.

Examples:
  irview diff before.ll after.ll
  opt -passes=licm -S main.ll | irview diff main.ll - --side-by-side
  irview diff O1.ll O2.ll --function parse --no-debug -o parse.html
  GIT_EXTERNAL_DIFF='irview diff' git diff -- '*.ll'
  irview diff old/ new/ --summary --to json";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(|option| ViewOptions::hide_unless_for(Kind::Diff, option)))]
pub struct Diff {
    /// The earlier IR or remarks, or with --summary a folder; `-` reads standard input
    old: PathBuf,

    /// The later ones; `-` reads standard input
    new: PathBuf,

    /// The rest of what git gives an external diff.
    #[arg(hide = true)]
    from_git: Vec<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Diff {
    pub fn run(mut self) -> Result<Status> {
        let is_for_git = self.take_from_git()?;
        let (inputs, view) = if self.old.is_dir() && self.new.is_dir() {
            self.of_folders()?
        } else {
            self.of_files()?
        };
        self.view.fit_to(terminal_width());
        let mut view = self.view.apply(view);
        // git's difftool names the file in `BASE`, and gives us copies.
        let name = is_for_git
            .clone()
            .or(env::var("BASE").ok().filter(|_| env::var_os("GIT_DIFF_PATH_TOTAL").is_some()));
        if let Some(name) = name {
            view = self.view.title_unless_summed(view, &name);
        } else if let [old, new] = &inputs[..] {
            self.destination.comparing([old, new].map(Input::name));
        }

        let status = match self
            .destination
            .with(&self.view)
            .show(&inputs, &|sink| sink.write(&self.view, &view))
        {
            // A reader that stops early does not make the two sides equal.
            Err(error) if is_closed_pipe(&error) => Status::Success,
            status => status?,
        };
        // git takes any other status as a crash.
        Ok(if status == Status::Success && is_for_git.is_none() && !view.stat()?.is_empty() {
            Status::Differences
        } else {
            status
        })
    }

    /// git gives a path, then a file, a hash and a mode for each side, and for a renamed file its
    /// new path and a message. Returns the name to show.
    fn take_from_git(&mut self) -> Result<Option<String>> {
        let (new, renamed) = match &self.from_git[..] {
            [] => return Ok(None),
            [_, _, new, _, _] => (new.clone(), String::new()),
            [_, _, new, _, _, path, _] => (new.clone(), format!(" → {}", path.display())),
            _ => bail!("diff takes two files, or the 7 or 9 arguments that git gives"),
        };
        let path = mem::replace(&mut self.old, mem::replace(&mut self.new, new));
        Ok(Some(format!("{}{renamed}", path.display())))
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
