//! The whole HTML page that goes around listings.

use maud::{DOCTYPE, html};

const STYLE: &str = "\
:root{color-scheme:light dark}\
body{margin:1rem}\
h2{margin:1.5rem 0 .5rem;font:600 1rem system-ui,sans-serif}\
pre{font-size:13px}";

/// What goes before the content, and what goes after.
pub fn shell(title: &str) -> (String, String) {
    let page = html! {
        (DOCTYPE)
        html {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (STYLE) }
            }
            body {}
        }
    };
    let mut start = page.into_string();
    let end = start.split_off(start.rfind("</body>").unwrap_or(start.len()));
    (start, end + "\n")
}

pub fn heading(name: &str) -> String {
    html! { h2 { (name) } }.into_string()
}
