//! Readies our own outputs for paper.
//!
//! On a screen, a listing scrolls beside its column of numbers. On paper its lines wrap, and that
//! column would fall out of step. So each line gets its own number, which only a printer shows.

use crate::base::text::Text;

/// What the page's writer puts before the numbers, before the lines, and before a tinted line.
const NUMBERS: &str = r#"<pre class="irview-numbers""#;
const LINES: &str = "<span></span>";
const BLOCKS: [&str; 2] = [r#"<span style="display:block"#, r#"<span style="display:inline-block"#];

pub(super) fn with_inline_numbers(html: &str) -> String {
    let mut tables = html.split(NUMBERS);
    let mut out = tables.next().unwrap_or_default().to_owned();
    for table in tables {
        out += NUMBERS;
        out += &numbered(table).unwrap_or_else(|| table.into());
    }
    out
}

fn numbered(table: &str) -> Option<String> {
    let (numbers, rest) = table.cut(LINES)?.1.cut("</pre>")?;
    let lines = rest.cut(LINES)?.1.cut("</pre>")?.0;
    let (before, after) = table.around(lines);
    let (mut out, mut numbers) = (before.to_owned(), numbers.cut(">")?.1.lines());
    for line in lines.whole_lines() {
        // The number goes inside a line's tint, and after that of the line before.
        let mut code = line.trim_start_matches("</span>");
        while code.starts_with_any(&BLOCKS) {
            code = code.cut(">")?.1;
        }
        out += line.around(code).0;
        if let Some(number) = numbers
            .next()
            .filter(|number| number.bytes().all(|byte| b" 0123456789".contains(&byte)))
        {
            out.extend([r#"<span class="printed-number">"#, number, "</span>"]);
        }
        out += code;
    }
    Some(out + after)
}
