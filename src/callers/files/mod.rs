//! IR from files and streams, as people save it.

mod decode;
mod dumps;

use std::{
    fs::File,
    io::{Read, Write},
    iter, mem,
    path::Path,
};

use self::decode::Decoder;
pub use self::dumps::{Dumps, files_under};
use crate::{
    Error, Format, IntoLanguage, IntoTheme, Language, Theme, View,
    analysis::history::{Condenser, History},
    base::parallel,
    syntax::{Detector, highlight::pieces},
    view::is_patch,
};

/// A view of a file, in the language that its name or else its content suggests.
/// It reads the file as [`Source`] does.
///
/// ```no_run
/// irview::cprint(irview::open("kernel.mlir"));
/// ```
pub fn open(path: impl AsRef<Path>) -> View {
    Source::open(path).map_or_else(View::failed, Source::into_view)
}

/// IR that is still to be read, and can be shown as it arrives, in bounded memory.
///
/// It takes UTF-8, or UTF-16 with a byte-order mark. It may be gzipped. CRLF becomes LF, and
/// colour codes are removed.
///
/// ```
/// use irview::{Format, Source};
///
/// let mut html = Vec::new();
/// Source::new("example", &b"ret i32 0\r\n"[..]).theme("dark")?.write(Format::Html, &mut html)?;
/// # Ok::<(), irview::Error>(())
/// ```
pub struct Source<'a> {
    decoder: Decoder<'a>,
    /// The languages that it could be in. If there are none, it could be in any.
    candidates: Vec<Language>,
    theme: Option<Theme>,
}

impl<'a> Source<'a> {
    /// A stream, with the name to give it in errors.
    pub fn new(name: &str, reader: impl Read + Send + 'a) -> Self {
        Self { decoder: Decoder::new(name, reader), candidates: Vec::new(), theme: None }
    }

    /// A file. Its extension may choose the language.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let unreadable = |error| Error::read(error).at(&name);
        let file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        let candidates = Language::all_for_path(path).collect();
        #[cfg(feature = "language-files")]
        let candidates = Language::installed_for_path(path)?.map_or(candidates, |own| vec![own]);
        let mut source = Self { candidates, ..Self::new(&name, file) };
        source.decoder.size =
            metadata.is_file().then(|| metadata.len().try_into().unwrap_or(usize::MAX));
        Ok(source)
    }

    /// Chooses the language.
    pub fn language(self, language: impl IntoLanguage) -> Self {
        let candidates = language.into_language().map_or(self.candidates, |chosen| vec![chosen]);
        Self { candidates, ..self }
    }

    /// The same, unless there is none.
    pub fn language_if_any(self, language: Option<Language>) -> Self {
        language.into_iter().fold(self, Self::language)
    }

    /// Chooses the theme.
    pub fn theme(self, theme: impl IntoTheme) -> Result<Self, Error> {
        Ok(Self { theme: Some(theme.into_theme()?), ..self })
    }

    /// Reads it all, as text.
    pub fn into_text(self) -> Result<String, Error> {
        let mut text = String::with_capacity(self.decoder.capacity());
        for piece in self.decoder {
            text += &piece?;
        }
        Ok(text)
    }

    /// Reads it all, as a view.
    pub fn into_view(mut self) -> View {
        let (candidates, theme) = (mem::take(&mut self.candidates), self.theme.take());
        let view = self.into_text().and_then(|text| {
            if candidates.is_empty() {
                return Ok(View::new(None, text));
            }
            let language = choose(&candidates, || Ok(Language::detect(&text)))?;
            Ok(View::new(Some(language), text))
        });
        let view = view.unwrap_or_else(View::failed);
        theme.into_iter().fold(view, View::theme)
    }

    /// Reads it as a log, of up to [`MAX_LOG`](crate::MAX_LOG) bytes, for a view of
    /// [`passes`](crate::passes). A dump that repeats the one before takes no memory. `progress` is
    /// told how many bytes of how many have been compared.
    pub fn into_passes(mut self, progress: impl Fn(usize, usize)) -> View {
        let language = self.candidates.pop().unwrap_or(Language::TEXT);
        self.decoder.is_log = true;
        let mut condenser = Condenser::new(&language, self.decoder.capacity());
        let read = self.decoder.try_for_each(|piece| piece.map(|piece| condenser.push(&piece)));
        let history = read.and_then(|()| {
            let log = condenser.finish();
            let total = log.len();
            History::of_log(&language, log.into(), &|done| progress(done, total))
                .map_err(|error| error.at(&self.decoder.name))
        });
        self.theme.into_iter().fold(View::of_history(history), View::theme)
    }

    /// Writes each part as soon as it is read and rendered.
    pub fn write(mut self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        if format != format.for_text() {
            return Err(format.unavailable());
        }
        let renderer = format.renderer(self.theme.as_ref())?;
        // A file that cannot be read fails here, before anything is written.
        let mut head = self.decoder.next().transpose()?.unwrap_or_default();
        if self.candidates.is_empty() && renderer.shows_scopes() && is_patch(&head) {
            self.decoder.try_for_each(|piece| piece.map(|piece| head += &piece))?;
            return View::new(None, head).write_with(format, renderer, out);
        }
        let language = choose(&self.candidates, || match format {
            Format::Text | Format::Monochrome => Ok(Language::TEXT),
            _ => detect(&mut head, &mut self.decoder),
        })?;
        let head: Vec<_> = pieces(&head).map(|piece| piece.map(String::from)).collect();
        let workers = parallel::worker_count(self.decoder.size.unwrap_or(usize::MAX));
        renderer.write(&language, None, iter::chain(head, self.decoder), workers, out)
    }
}

/// Content decides, unless there is one candidate. If it suggests none of several, the first wins.
fn choose(
    candidates: &[Language],
    detect: impl FnOnce() -> Result<Language, Error>,
) -> Result<Language, Error> {
    if let [only] = candidates {
        return Ok(only.clone());
    }
    let detected = detect()?;
    let agreed = candidates.iter().find(|candidate| candidate.name() == detected.name());
    Ok(agreed.or(candidates.first()).cloned().unwrap_or(detected))
}

/// Reads on into `head` until the language is clear.
fn detect(head: &mut String, rest: &mut Decoder) -> Result<Language, Error> {
    let mut detector = Detector::default();
    loop {
        if let Some(language) = detector.read(head) {
            return Ok(language);
        }
        match rest.next() {
            Some(piece) => head.push_str(&piece?),
            None => return Ok(detector.finish(head)),
        }
    }
}
