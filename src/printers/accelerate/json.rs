//! Programs as JSON.

use serde::{Deserialize, de::DeserializeOwned};

use super::ast::Program;
use crate::Error;

impl Program {
    /// Reads `{"kind": "acc" | "exp" | "fun", "program": …}`, nested up to 10,000 levels.
    /// Other keys are ignored.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Kind {
            Acc,
            Exp,
            Fun,
        }
        #[derive(Deserialize)]
        #[serde(expecting = "an object with a `kind` and a `program`")]
        struct Head {
            kind: Kind,
        }
        #[derive(Deserialize)]
        struct Body<T> {
            program: T,
        }

        // Two passes, because the kind may come last, and buffering the program would recurse.
        Ok(match read::<Head>(json)?.kind {
            Kind::Acc => Self::Acc(read::<Body<_>>(json)?.program),
            Kind::Exp => Self::Exp(read::<Body<_>>(json)?.program),
            Kind::Fun => Self::Fun(read::<Body<_>>(json)?.program),
        })
    }
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    let json = json.trim_start_matches('\u{feff}');
    let mut deserializer = serde_json::Deserializer::from_str(json);
    // `Child` has a limit of its own.
    deserializer.disable_recursion_limit();
    let value =
        T::deserialize(&mut deserializer).and_then(|value| deserializer.end().map(|()| value));
    value.map_err(|error| Error::json(json, &error))
}

/// A float is a string, so that it is read at its own precision and can be `NaN` or `inf`.
pub(super) mod float {
    use std::{fmt::Debug, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(float: &impl Debug, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{float:?}"))
    }

    pub fn deserialize<'de, F: FromStr, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<F, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(|_| D::Error::custom(format!("`{text}` is not a float")))
    }
}
