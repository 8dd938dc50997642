//! Several stages of one program, side by side.

use std::sync::Arc;

use super::{Kind, Options, Subject, View, listing::Listing};
use crate::{base::Error, page::Item};

/// Shows stages of one program side by side, each under its name. In HTML, a line of source and
/// the instructions that came from it light each other up. Source is known by its file's name.
///
/// ```
/// use irview::code;
///
/// let view = irview::stages([("f.c", code("text", "return 0;")), ("IR", code("llvm", "ret i32 0"))]);
/// assert_eq!(view.to_string(), "f.c\nreturn 0;\n\nIR\nret i32 0");
/// ```
pub fn stages<N: Into<String>>(stages: impl IntoIterator<Item = (N, View)>) -> View {
    of_stages(stages.into_iter().map(|(name, view)| (name.into(), view)).collect())
}

fn of_stages(mut stages: Vec<(String, View)>) -> View {
    for (name, view) in &mut stages {
        match view.kind() {
            Ok(Kind::Listing) => Arc::make_mut(&mut view.options).extras.stage = Some(name.clone()),
            _ => return View::failed(view.wrong_kind("a listing").at(&*name)),
        }
    }
    let theme = stages.iter().find_map(|(_, view)| view.theme.clone());
    View { theme, ..View::of(Subject::Stages(stages.into())) }
}

/// # Stages
#[cfg(feature = "cells")]
impl View {
    /// For a view of [`stages`], each with its name. Any other view has none.
    pub fn stages(&self) -> Vec<(String, Self)> {
        let Subject::Stages(stages) = &self.subject else { return Vec::new() };
        let alone = |view: &Self| view.clone().with(|options| options.extras.stage = None);
        stages.iter().map(|(name, view)| (name.clone(), alone(view))).collect()
    }

    /// Changes each stage that is no program's source, or else this view itself.
    pub fn each_stage(self, change: &dyn Fn(Self) -> Self) -> Self {
        let Subject::Stages(stages) = &self.subject else { return change(self) };
        // Beside other languages Python is source, although TVMScript is written in it too.
        let is_source = |name: &str, view: &Self| {
            !view.language().is_ir() || name.to_lowercase().ends_with(".py")
        };
        let has_ir = stages.iter().any(|(name, view)| !is_source(name, view));
        let changed = self.stages().into_iter().map(|(name, view)| {
            let view = if has_ir && is_source(&name, &view) { view } else { change(view) };
            (name, view)
        });
        let stages = of_stages(changed.collect());
        Self { subject: stages.subject, theme: self.theme.clone().or(stages.theme), ..self }
    }
}

pub(super) struct Stages<'a>(pub Vec<(&'a str, Listing<'a>)>);

impl<'a> Stages<'a> {
    pub fn new(stages: &'a [(String, View)]) -> Result<Self, Error> {
        let listing = |view: &'a View| {
            let options: &Options = &view.options;
            options.check(Kind::Listing)?;
            options.refuse("on one of several stages", &|option| option == "title")?;
            Listing::new(view.module()?, options)
        };
        let named = |(name, view): &'a (String, View)| {
            Ok((&**name, listing(view).map_err(|error| error.at(name))?))
        };
        stages.iter().map(named).collect::<Result<_, _>>().map(Self)
    }

    pub fn items(&'a self) -> Vec<Item<'a>> {
        let columns = self.0.iter().map(|(name, listing)| ((*name).into(), listing.items()));
        vec![Item::Frame(vec![Item::Columns(columns.collect())])]
    }
}
