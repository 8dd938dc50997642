//! The registry of languages. Each folder here holds all that is known of one.

#[cfg(feature = "language-files")]
mod described;
mod detect;

use std::{
    fmt,
    path::Path,
    sync::{Arc, OnceLock},
};

use tree_sitter_language::LanguageFn;

pub(crate) use self::detect::Detector;
use super::{
    highlight::{Enclosure, Grammar, Unit},
    structure::{Lexicon, LogFormat, Structure},
};
use crate::base::Error;

#[cfg(feature = "source-languages")]
mod source;

/// Declares each language's folder, and lists it.
macro_rules! registry {
    ($($(#[$feature:meta])? $folder:ident,)*) => {
        $($(#[$feature])? mod $folder;)*

        static REGISTRY: &[&Definition] = &[
            $($(#[$feature])? &$folder::DEFINITION,)*
            #[cfg(feature = "source-languages")]
            &source::C,
            #[cfg(feature = "source-languages")]
            &source::PYTHON,
            #[cfg(feature = "source-languages")]
            &source::RUST,
            &TEXT,
        ];
    };
}

// When detection ends in a tie, or an extension is shared, the first wins.
registry! {
    llvm,
    mlir,
    sil,
    tvmscript,
    accelerate,
    llvm_mir,
    mir,
    clif,
    wat,
    asm,
    ptx,
    spirv,
    hlo,
    #[cfg(feature = "all-languages")]
    objdump,
    #[cfg(feature = "all-languages")]
    gimple,
    #[cfg(feature = "all-languages")]
    jaxpr,
}

static TEXT: Definition = Definition {
    name: "text",
    title: "Plain text",
    aliases: &["plain", "txt"],
    extensions: &[],
    evidence: |_| detect::NONE,
    structure: &Lexicon::laid_out(""),
    syntax: None,
};

/// A built-in language.
struct Definition {
    name: &'static str,
    title: &'static str,
    aliases: &'static [&'static str],
    extensions: &'static [&'static str],
    /// How strongly one trimmed line suggests this language.
    evidence: fn(&str) -> detect::Evidence,
    structure: &'static dyn Structure,
    syntax: Option<&'static Syntax>,
}

/// A built-in grammar, whose query is compiled on first use.
struct Syntax {
    parser: LanguageFn,
    query: &'static str,
    unit: Unit,
    compiled: OnceLock<Grammar>,
}

const C_COMMENT: Enclosure = Enclosure { open: "/*", close: "*/" };

/// The `Syntax` made of the generated parser `$symbol` and the query beside the calling file.
macro_rules! syntax {
    ($symbol:ident, $enclosure:expr) => {{
        unsafe extern "C" {
            fn $symbol() -> *const ();
        }
        static SYNTAX: $crate::syntax::languages::Syntax = $crate::syntax::languages::Syntax {
            // SAFETY: tree-sitter generated this function, and build.rs compiles it.
            parser: unsafe { tree_sitter_language::LanguageFn::from_raw($symbol) },
            query: include_str!("highlights.scm"),
            unit: $crate::syntax::highlight::Unit::Line($enclosure),
            compiled: std::sync::OnceLock::new(),
        };
        Some(&SYNTAX)
    }};
}
use syntax;

/// A language to highlight: a built-in one, or your own grammar and query. Cloning is cheap.
#[derive(Clone)]
pub struct Language(Kind);

#[derive(Clone)]
enum Kind {
    BuiltIn(&'static Definition),
    Own(Arc<Own>),
}

/// A user's language.
struct Own {
    name: String,
    grammar: OwnGrammar,
    structure: Arc<dyn Structure + Send>,
}

enum OwnGrammar {
    Is(Grammar),
    /// That of another language.
    #[cfg_attr(not(feature = "language-files"), expect(dead_code))]
    Of(Language),
}

impl Language {
    /// Plain text, with nothing highlighted.
    pub const TEXT: Self = Self(Kind::BuiltIn(&TEXT));

    /// A language made of any tree-sitter grammar and a highlight query for it.
    /// A capture takes the closest [`Scope`](crate::Scope); one that has none is ignored.
    ///
    /// ```
    /// use irview::Language;
    /// use tree_sitter_python::{HIGHLIGHTS_QUERY, LANGUAGE};
    ///
    /// let python = Language::new("python", LANGUAGE, HIGHLIGHTS_QUERY)?;
    /// irview::cprint(irview::code(&python, "print(1 + 1)"));
    /// # Ok::<(), irview::Error>(())
    /// ```
    pub fn new(
        name: &str,
        grammar: impl Into<tree_sitter::Language>,
        query: &str,
    ) -> Result<Self, Error> {
        let grammar = Grammar::new(grammar.into(), query, Unit::Document)
            .map_err(|cause| Error::InvalidLanguage { language: name.into(), cause })?;
        let (grammar, structure) = (OwnGrammar::Is(grammar), Arc::new(Lexicon::laid_out("")));
        Ok(Self(Kind::Own(Own { name: name.into(), grammar, structure }.into())))
    }

    /// The built-in languages.
    pub fn all() -> impl Iterator<Item = Self> {
        REGISTRY.iter().map(|definition| Self(Kind::BuiltIn(definition)))
    }

    /// The built-in language with this name, alias or file extension, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|language| {
            contains(&[language.name()], name)
                || contains(language.aliases(), name)
                || contains(language.extensions(), name)
        })
    }

    /// The language that a file's extension stands for.
    pub fn for_path(path: impl AsRef<Path>) -> Option<Self> {
        Self::all_for_path(path.as_ref()).next()
    }

    pub(crate) fn all_for_path(path: &Path) -> impl Iterator<Item = Self> {
        let extension = path.extension().unwrap_or_default().to_str().unwrap_or_default();
        Self::all().filter(move |language| contains(language.extensions(), extension))
    }

    /// The language that `text` appears to be in, or [`Language::TEXT`].
    ///
    /// ```
    /// assert_eq!(irview::Language::detect("%1 = arith.addi %0, %0 : i32").name(), "mlir");
    /// ```
    pub fn detect(text: &str) -> Self {
        let mut detector = Detector::default();
        detector.read(text).unwrap_or_else(|| detector.finish(text))
    }

    /// The name that [`code`](crate::code) takes, such as `llvm`.
    pub fn name(&self) -> &str {
        match &self.0 {
            Kind::BuiltIn(definition) => definition.name,
            Kind::Own(own) => &own.name,
        }
    }

    /// The name for people, such as `LLVM IR`.
    pub fn title(&self) -> &str {
        self.definition().map_or(self.name(), |definition| definition.title)
    }

    /// Other names that select this language.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.definition().map_or(&[], |definition| definition.aliases)
    }

    /// The file extensions that select this language, without the dot.
    pub fn extensions(&self) -> &'static [&'static str] {
        self.definition().map_or(&[], |definition| definition.extensions)
    }

    /// Whether it is a compiler's, and not plain text or one that people write programs in.
    pub fn is_ir(&self) -> bool {
        self.definition()
            .is_none_or(|own| own.syntax.is_some_and(|syntax| matches!(syntax.unit, Unit::Line(_))))
    }

    fn definition(&self) -> Option<&'static Definition> {
        match self.0 {
            Kind::BuiltIn(definition) => Some(definition),
            Kind::Own(_) => None,
        }
    }

    pub(crate) fn is_text(&self) -> bool {
        self.definition().is_some_and(|definition| std::ptr::eq(definition, &TEXT))
    }

    pub(crate) fn structure(&self) -> &dyn Structure {
        match &self.0 {
            Kind::BuiltIn(definition) => definition.structure,
            Kind::Own(own) => &*own.structure,
        }
    }

    /// The built-in languages that have logs, or else this one if it is a user's that has.
    pub(crate) fn log_formats(&self) -> Vec<(Self, &dyn LogFormat)> {
        match self.structure().log().filter(|_| self.definition().is_none()) {
            Some(format) => vec![(self.clone(), format)],
            None => REGISTRY
                .iter()
                .filter_map(|own| Some((Self(Kind::BuiltIn(own)), own.structure.log()?)))
                .collect(),
        }
    }

    /// Whether a line can be highlighted without those before it.
    pub(crate) fn is_by_line(&self) -> bool {
        match &self.0 {
            Kind::BuiltIn(own) => {
                own.syntax.is_none_or(|syntax| matches!(syntax.unit, Unit::Line(_)))
            }
            Kind::Own(_) => self.grammar().is_none_or(Grammar::is_by_line),
        }
    }

    pub(crate) fn grammar(&self) -> Option<&Grammar> {
        match &self.0 {
            Kind::Own(own) => match &own.grammar {
                OwnGrammar::Is(grammar) => Some(grammar),
                OwnGrammar::Of(other) => other.grammar(),
            },
            Kind::BuiltIn(definition) => definition.syntax.map(|syntax| {
                syntax.compiled.get_or_init(|| {
                    Grammar::new(syntax.parser.into(), syntax.query, syntax.unit)
                        .expect("the tests compile every built-in query")
                })
            }),
        }
    }
}

fn contains(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Language({})", self.name())
    }
}
