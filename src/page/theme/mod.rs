//! Themes: data that gives each scope a style, for HTML and terminals alike.

mod file;
mod style;

use std::{fs, path::Path, str::FromStr};

use anstyle::{Color, Style};

pub(crate) use self::style::{legible_on, to_rgb};
use crate::{base::Error, syntax::Scope};

/// The colours and weights to show IR in.
///
/// ```
/// use irview::{Scope, Theme};
///
/// let mine = Theme::named("dark")?.with(Scope::Keyword, "bold #ff8800")?;
/// irview::cprint(irview::code("llvm", "ret i32 0").theme(mine));
/// # Ok::<(), irview::Error>(())
/// ```
///
/// A theme also parses from the JSON of a theme file:
///
/// ```
/// let mine: irview::Theme = r##"{"scopes": {"comment": "italic #888"}}"##.parse()?;
/// # Ok::<(), irview::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    foreground: Option<Color>,
    background: Option<Color>,
    styles: [Option<Style>; Scope::ALL.len()],
}

/// The theme that styles nothing.
impl Default for Theme {
    fn default() -> Self {
        Self { foreground: None, background: None, styles: [None; Scope::ALL.len()] }
    }
}

impl Theme {
    /// A built-in theme: `notebook`, `light`, `dark`, `ansi`, or any Pygments style.
    pub fn named(name: &str) -> Result<Self, Error> {
        file::built_in(name)
    }

    /// The names of the built-in themes.
    pub fn names() -> Vec<String> {
        file::built_in_names()
    }

    /// The theme in a JSON file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let json = fs::read_to_string(path).map_err(Error::read);
        json.and_then(|json| json.parse()).map_err(|error| error.at(path.display()))
    }

    /// The theme in a file if `choice` looks like a path, or else the built-in one of that name.
    pub fn load(choice: impl AsRef<str>) -> Result<Self, Error> {
        let choice = choice.as_ref();
        if choice.contains(['.', '/', '\\']) {
            Self::from_file(choice)
        } else {
            Self::named(choice)
        }
    }

    /// This theme with another style for `scope`. A style is any of `bold`, `italic`,
    /// `underline`, a colour and `bg:` with a colour. A colour is `#rgb`, `#rrggbb`, or one of
    /// the terminal's, from `ansiblack` to `ansibrightwhite`.
    pub fn with(mut self, scope: Scope, style: &str) -> Result<Self, Error> {
        self.styles[scope as usize] = Some(style::parse(style).map_err(Error::InvalidTheme)?);
        Ok(self)
    }

    /// The colour of plain text and the background, if the theme paints its own.
    pub(crate) fn canvas(&self) -> Style {
        // The host's text colour could be invisible on our background.
        let foreground = self.foreground.or(self.background.map(legible_on));
        Style::new().fg_color(foreground).bg_color(self.background)
    }

    /// The background that the theme is made for. A theme of the terminal's own colours is made for any.
    pub(crate) fn assumed_background(&self) -> Option<Color> {
        let is_literal = matches!(self.style(Scope::Keyword).get_fg_color(), Some(Color::Rgb(_)));
        self.background.filter(|_| is_literal)
    }

    /// What sets `scope` apart from plain text.
    pub(crate) fn style(&self, scope: Scope) -> Style {
        let style = scope.fallbacks().find_map(|scope| self.styles[scope as usize]);
        let style = style.unwrap_or_default();
        style
            .fg_color(style.get_fg_color().filter(|color| Some(*color) != self.foreground))
            .bg_color(style.get_bg_color().filter(|color| Some(*color) != self.background))
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        file::parse(json)
    }
}

/// What [`View::theme`](crate::View::theme) takes: a [`Theme`], a name, or the path of a file.
pub trait IntoTheme {
    /// Finds the theme.
    fn into_theme(self) -> Result<Theme, Error>;
}

macro_rules! into_theme {
    ($($type:ty),* => $convert:expr) => {$(
        impl IntoTheme for $type {
            fn into_theme(self) -> Result<Theme, Error> {
                $convert(self)
            }
        }
    )*};
}

into_theme!(Theme => Ok);
into_theme!(&Theme => |theme: &Theme| Ok(theme.clone()));
into_theme!(Result<Theme, Error> => std::convert::identity);
into_theme!(&str, &&str, &String, String => Theme::load);
into_theme!(&Path, &std::path::PathBuf, std::path::PathBuf => Theme::from_file);
