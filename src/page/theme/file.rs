//! Theme files. The built-in themes are written in the same format as a user's.

use serde_json::{Map, Value};

use super::{Theme, style::parse_color};
use crate::{
    base::{
        Error,
        words::{did_you_mean, near_names},
    },
    syntax::Scope,
};

const OURS: [(&str, &str); 4] = [
    ("notebook", include_str!("builtin/notebook.json")),
    ("ansi", include_str!("builtin/ansi.json")),
    ("light", include_str!("builtin/light.json")),
    ("dark", include_str!("builtin/dark.json")),
];

const KEYS: [&str; 4] = ["inherits", "foreground", "background", "scopes"];

/// Pygments' styles by name, from `scripts/pygments_themes.py`.
fn pygments() -> Map<String, Value> {
    serde_json::from_str(include_str!("builtin/pygments.json")).expect("the tests load every theme")
}

pub(super) fn built_in_names() -> Vec<String> {
    let ours = OURS.iter().map(|(name, _)| name.to_string());
    ours.chain(pygments().into_iter().map(|(name, _)| name)).collect()
}

pub(super) fn built_in(name: &str) -> Result<Theme, Error> {
    let key = name.to_ascii_lowercase();
    if let Some((_, json)) = OURS.iter().find(|(ours, _)| *ours == key) {
        return parse(json);
    }
    match pygments().get(&key) {
        Some(theme) => from_value(theme),
        None => Err(Error::UnknownTheme {
            name: name.into(),
            near: near_names(name, &built_in_names()),
        }),
    }
}

pub(super) fn parse(json: &str) -> Result<Theme, Error> {
    let value = serde_json::from_str(json.trim_start_matches('\u{feff}'));
    from_value(&value.map_err(|error| Error::InvalidTheme(error.to_string()))?)
}

fn from_value(value: &Value) -> Result<Theme, Error> {
    let fields = object("a theme", value)?;
    let mut theme = match fields.get("inherits") {
        Some(parent) => built_in(string("inherits", parent)?)?,
        None => Theme::default(),
    };
    for (key, value) in fields {
        let color = || match value {
            Value::Null => Ok(None),
            _ => parse_color(string(key, value)?).map(Some).map_err(Error::InvalidTheme),
        };
        match key.as_str() {
            "inherits" => {}
            "foreground" => theme.foreground = color()?,
            "background" => theme.background = color()?,
            "scopes" => {
                for (name, style) in object("`scopes`", value)? {
                    let scope = Scope::named(name).ok_or_else(|| {
                        unknown("scope", name, Scope::ALL.iter().map(|s| s.name()))
                    })?;
                    theme = theme.with(scope, string(name, style)?)?;
                }
            }
            _ => return Err(unknown("key", key, KEYS)),
        }
    }
    Ok(theme)
}

fn object<'a>(what: &str, value: &'a Value) -> Result<&'a Map<String, Value>, Error> {
    value.as_object().ok_or_else(|| Error::InvalidTheme(format!("{what} must be an object")))
}

fn string<'a>(key: &str, value: &'a Value) -> Result<&'a str, Error> {
    value.as_str().ok_or_else(|| Error::InvalidTheme(format!("`{key}` must be a string")))
}

fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = &'static str>) -> Error {
    let known: Vec<_> = known.into_iter().map(String::from).collect();
    let hint = did_you_mean(&near_names(name, &known))
        .unwrap_or_else(|| format!("the {what}s are {}", known.join(", ")));
    Error::InvalidTheme(format!("unknown {what} `{name}`; {hint}"))
}
