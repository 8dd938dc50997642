//! The history in some files, whose names take the place of banners.

use std::sync::Arc;

use super::{History, log::Dump, tracker};
use crate::{
    base::Error,
    model::{Module, Part},
    syntax::{
        Language,
        dump_files::{Content, DumpFile},
        structure::{Banner, Form, Level, LogFormat, Verdict},
    },
};

/// A file is all IR.
struct Whole;

impl LogFormat for Whole {
    fn judge(&self, _: &str, _: &str, _: &mut isize) -> Verdict {
        Verdict::Ir
    }

    fn form<'a>(&self, _: &'a str) -> Form<'a> {
        Form::Functions
    }
}

impl History {
    /// Each of the `files` is a part of the `text`.
    pub fn of_files(
        text: &Arc<String>,
        files: &[(DumpFile, Language, Part)],
    ) -> Result<Self, Error> {
        // A file may have no function, and so no dump.
        let (mut dumps, mut starts_input) = (Vec::new(), false);
        for (file, language, whole) in files {
            let banner = Banner {
                follows_unseen: file.follows_unseen,
                ..Banner::new(file.event, &*file.pass)
            };
            let module = Module::within(language.clone(), text.clone(), whole.clone());
            let (banner, parts) = match &file.content {
                // Each function has a run of its own, as in a log.
                Content::Functions => (banner, module.functions().iter().map(Part::of).collect()),
                Content::Module(name) => (
                    Banner { form: Some(Form::Module(name)), level: Level::Module, ..banner },
                    vec![whole.clone()],
                ),
                Content::Log | Content::Unknown => {
                    (Banner { form: Some(Form::Module("")), ..banner }, vec![whole.clone()])
                }
            };
            starts_input |= file.starts_input;
            for ir in parts {
                let (start, other) =
                    (if dumps.is_empty() { 0 } else { ir.bytes.start }, ir.bytes.end..ir.bytes.end);
                let starts_input = std::mem::take(&mut starts_input);
                let (banner, language) =
                    (Banner { starts_input, ..banner.clone() }, language.clone());
                dumps.push(Dump {
                    banner,
                    start,
                    language,
                    format: &Whole,
                    ir,
                    noise: Vec::new(),
                    other,
                });
            }
        }
        tracker::follow(text, &dumps, &|_| {})
    }
}
