//! IR with its language.

use std::sync::Arc;

use crate::{Language, host, scope::Span};

#[derive(Clone)]
pub(crate) struct Code {
    pub text: Arc<String>,
    /// The spans, if a printer gave them.
    pub spans: Option<Arc<Vec<Span>>>,
    pub language: Language,
}

/// What [`code`](crate::code) takes as a language: a name, or a [`Language`].
pub trait IntoLanguage {
    /// The language, or `None` to detect it.
    fn into_language(self) -> Option<Language>;
}

impl<S: AsRef<str>> IntoLanguage for S {
    fn into_language(self) -> Option<Language> {
        let name = self.as_ref();
        if name.is_empty() || name.eq_ignore_ascii_case("auto") {
            return None;
        }
        Some(Language::named(name).unwrap_or_else(|| {
            let known: Vec<_> = Language::all().map(|known| known.name().to_owned()).collect();
            host::warn_once(format!(
                "unknown language `{name}`, shown as plain text; the known ones are {}",
                known.join(", ")
            ));
            Language::TEXT
        }))
    }
}

impl IntoLanguage for Language {
    fn into_language(self) -> Option<Language> {
        Some(self)
    }
}

impl IntoLanguage for &Language {
    fn into_language(self) -> Option<Language> {
        Some(self.clone())
    }
}
