//! `irview print`: parses IR, and prints it from its tree.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use irview::{
    Error, IrDisplay, Language, View,
    accelerate::ast::Program,
    cells::{Kind, ViewOptions},
    doc, sil,
};

use crate::{Status, destination::Destination, input::Input};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  irview print dump.sil\n  irview print --lang accelerate --width 60 program.json"
)]
#[command(mut_arg("lang", |lang| lang.help("sil or accelerate [default: accelerate for JSON, or else sil]")))]
#[command(mut_args(|option| ViewOptions::hide_unless_for(Kind::Listing, option)))]
#[command(mut_arg("width", |width| width.short('w').hide(false).help_heading(None).help("The line width, for Accelerate [default: 100]")))]
pub struct Print {
    /// SIL, or Accelerate as {"kind", "program"} JSON; `-` or none reads standard input
    file: Option<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

type Printer = fn(&str, Option<u16>) -> Result<View, Error>;

impl Print {
    pub fn run(mut self) -> Result<Status> {
        let width = self.view.take_width();
        let print: Printer =
            match self.view.lang.as_deref().map(|name| (name, Language::named(name))) {
                None => print_either,
                Some((_, Some(language))) if language.name() == "sil" => print_sil,
                Some((_, Some(language))) if language.name() == "accelerate" => print_accelerate,
                Some((name, _)) => {
                    bail!("`print` has models of sil and accelerate, but none of `{name}`")
                }
            };
        self.destination.with(&self.view).show_each(&Input::all(self.file)?, |input, sink| {
            let view = print(&input.open()?.into_text()?, width);
            let view = view.and_then(|view| view.check().map(|()| view));
            sink.write(&self.view, &self.view.apply(view.map_err(|error| error.at(input.name()))?))
        })
    }
}

fn print_either(text: &str, width: Option<u16>) -> Result<View, Error> {
    if text.trim_start().starts_with('{') {
        print_accelerate(text, width)
    } else {
        print_sil(text, width)
    }
}

fn print_sil(text: &str, width: Option<u16>) -> Result<View, Error> {
    if width.is_some() {
        return Err(Error::UnusedOption {
            option: "width",
            place: "on SIL, which has one instruction to a line",
        });
    }
    Ok(text.parse::<sil::Module>()?.view())
}

fn print_accelerate(text: &str, width: Option<u16>) -> Result<View, Error> {
    let mut doc = Program::from_json(text)?.doc().width(width.unwrap_or(100).into());
    doc.put(doc::line());
    Ok(doc.view())
}
