//! IR cells: a header, and a body to show or to send through tools.

mod completion;
mod tools;

use std::{collections::BTreeMap, io::Cursor, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use irview::{
    Source, View,
    cells::{Header, PREVIOUS, did_you_mean, near_names},
    session,
};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use crate::outputs::{self, Outputs};

pub struct IrCells {
    /// The named results, and the last one.
    results: BTreeMap<String, View>,
    /// Where Rust cells find the named ones.
    folder: PathBuf,
}

impl IrCells {
    pub fn new(folder: PathBuf) -> Self {
        Self { results: BTreeMap::new(), folder }
    }

    pub async fn run(&mut self, line: &str, body: &str, outputs: &mut Outputs<'_>) -> Result<()> {
        if line.split_whitespace().skip(1).eq(["--help"]) {
            outputs.stream("stdout", &Header::help()).await;
            return Ok(());
        }
        let header = Header::from_line(line)?;
        let input = self.input(&header, body)?;
        let stages = tools::stages(&header);
        let baseline = (header.diff.is_some() && !stages.is_empty())
            .then(|| irview::code(&header.language, &input));
        let mut text = input.into_bytes();
        let mut language = Some(header.language.clone());

        for stage in &stages {
            let mut dumps = Vec::new();
            let outcome = tools::run(stage, text, &mut dumps, outputs).await;
            // If the tool crashed, its dumps say where.
            if !dumps.is_empty() {
                let (header, name) = (header.clone(), format!("the dumps of `{}`", stage.program));
                let render = move || {
                    header
                        .present_log(Source::new(&name, Cursor::new(dumps)).into_view())
                        .to_bundle()
                };
                outputs.display(outputs::data(spawn_blocking(render).await??)).await;
            }
            (text, language) = (outcome?, None);
        }
        if text.is_empty() && !stages.is_empty() {
            return Ok(());
        }

        let origin = stages
            .last()
            .map_or("the cell".into(), |stage| format!("the output of `{}`", stage.program));
        let source =
            language.into_iter().fold(Source::new(&origin, Cursor::new(text)), Source::language);
        let source = header.view.prepare(source)?;
        let (name, earlier) = (header.name.clone(), self.results.clone());
        // A large file takes a while, and heartbeats and interrupts must still be answered.
        let render = move || {
            let result = source.into_view();
            let shown = header.present(result.clone(), baseline, |name| earlier.get(name).cloned());
            shown.to_bundle().map(|bundle| (bundle, result))
        };
        let (bundle, result) = spawn_blocking(render).await??;

        if let Some(name) = name {
            session::save(&self.folder, &name, &result).context("the result could not be kept")?;
            self.results.insert(name, result.clone());
        }
        self.results.insert(PREVIOUS.into(), result);
        outputs.result(outputs::data(bundle)).await;
        Ok(())
    }

    /// The file, the earlier result or the text that a cell starts from.
    fn input(&self, header: &Header, body: &str) -> Result<String> {
        let word = body.trim();
        if let Some(path) = &header.file {
            ensure!(word.is_empty(), "a cell takes a body or --file, not both");
            return Ok(Source::open(path)?.into_text()?);
        }
        if let Some(result) = self.results.get(word) {
            return Ok(result.to_string());
        }
        ensure!(word != PREVIOUS, "`_` is the previous IR cell's result, and there is none yet");
        if session::is_name(word)
            && let Some(hint) = did_you_mean(&near_names(word, self.results.keys()))
        {
            bail!("no result is named `{word}`; {hint}");
        }
        Ok(body.into())
    }
}

pub fn inspect() -> Value {
    json!({ "status": "ok", "found": true, "data": { "text/plain": Header::help() }, "metadata": {} })
}
