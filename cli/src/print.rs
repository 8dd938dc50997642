//! `irview print`: parses IR, and prints it from its tree.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Args, ValueEnum};
use irview::{Error, IrDisplay, View, accelerate::ast::Program, doc, sil};

use crate::{destination::Destination, input::Input};

#[derive(Args)]
pub struct Print {
    /// SIL, or Accelerate as {"kind", "program"} JSON; `-` or none reads standard input
    file: Option<PathBuf>,

    /// The language [default: accelerate for JSON, or else sil]
    #[arg(short, long, value_name = "LANGUAGE", ignore_case = true)]
    lang: Option<Model>,

    /// The line width, for Accelerate
    #[arg(short, long, value_name = "COLUMNS", default_value_t = 100)]
    width: usize,

    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    Sil,
    Accelerate,
}

impl Print {
    pub fn run(self) -> Result<ExitCode> {
        self.destination.show_each(&Input::all(self.file)?, |input, sink| {
            let text = input.open()?.into_text()?;
            let view =
                print(&text, self.lang, self.width).map_err(|error| error.at(input.name()))?;
            sink.theme.into_iter().fold(view, View::theme).write(sink.format, sink.out)
        })
    }
}

fn print(text: &str, model: Option<Model>, width: usize) -> Result<View, Error> {
    let is_json = text.trim_start().starts_with('{');
    let view = match model.unwrap_or(if is_json { Model::Accelerate } else { Model::Sil }) {
        Model::Sil => text.parse::<sil::Module>()?.view(),
        Model::Accelerate => {
            let mut doc = Program::from_json(text)?.doc().width(width);
            doc.put(doc::line());
            doc.view()
        }
    };
    view.check().map(|()| view)
}
