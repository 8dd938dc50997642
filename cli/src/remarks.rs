//! `irview remarks`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use irview::{
    Language,
    cells::{Kind, ViewOptions},
    files_under,
};

use crate::{Status, destination::Destination, input::Input};

const EXAMPLES: &str = "\
Examples:
  clang -O2 -c main.c -fsave-optimization-record && irview remarks main.opt.yaml --missed
  irview remarks build/ --pass vectorize -o remarks.html
  gcc -O3 -c main.c -fopt-info-vec-all 2>&1 | irview remarks";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("lang", |lang| lang.hide(true)))]
#[command(mut_args(|option| ViewOptions::hide_unless_for(Kind::Remarks, option)))]
pub struct Remarks {
    /// Files of remarks, or folders with *.opt.yaml in them; `-` or none reads standard input
    #[arg(value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Remarks {
    pub fn run(self) -> Result<Status> {
        ensure!(self.view.lang.is_none(), "`--lang` has no effect on remarks");
        let mut files = Vec::new();
        for path in self.paths {
            if !path.is_dir() {
                files.push(path);
                continue;
            }
            let count = files.len();
            let is_record =
                |file: &PathBuf| file.to_string_lossy().to_lowercase().ends_with(".opt.yaml");
            files.extend(
                files_under(&path)?.into_iter().filter(is_record).map(|file| path.join(file)),
            );
            ensure!(
                files.len() > count,
                "{}: there is no *.opt.yaml in this folder",
                path.display()
            );
        }
        let (inputs, mut text) = (Input::all(files)?, String::new());
        for input in &inputs {
            text.extend([&*input.open()?.into_text()?, "\n"]);
        }
        let view = self.view.apply(irview::remarks(irview::code(Language::TEXT, text)));
        self.destination.with(&self.view).show(&inputs, &|sink| sink.write(&self.view, &view))
    }
}
