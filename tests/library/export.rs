use std::fs;

use irview::{
    Error,
    export::{Notebook, Options},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{properties::seeded, support::html_text};

fn notebook(cells: Value) -> String {
    json!({ "nbformat": 4, "metadata": { "kernelspec": { "language": "rust" } }, "cells": cells })
        .to_string()
}

fn main_of(page: &str) -> String {
    page.split_once("<main>").unwrap().1.rsplit_once("</main>").unwrap().0.into()
}

fn export_with(cells: Value, options: Options) -> String {
    main_of(&Notebook::from_json(&notebook(cells)).unwrap().to_html(&options))
}

fn export(cells: Value) -> String {
    export_with(cells, Options::default())
}

fn markdown(source: &str) -> String {
    export(json!([{ "cell_type": "markdown", "source": source }]))
}

fn code(source: &str, outputs: Value) -> Value {
    json!({ "cell_type": "code", "source": source, "outputs": outputs })
}

fn display(data: Value) -> Value {
    json!([code("", json!([{ "output_type": "display_data", "data": data }]))])
}

#[track_caller]
fn assert_has(html: &str, parts: &[&str]) {
    for part in parts {
        assert!(html.contains(part), "no {part} in {html}");
    }
}

#[test]
fn markdown_as_jupyter_shows_it() {
    let html = markdown(
        "# A `b`\n# A b\n|x|\n|-|\n|1|\n\n```llvm\nret $a$\n```\n<b>raw</b> https://a.org/x_y_z.",
    );
    assert_has(
        &html,
        &[r#"<h1 id="A-b">"#, r#"id="A-b-2""#, "<td>1</td>", r#"#009200">ret</b>"#, "<b>raw</b>"],
    );
    assert_has(&html, &[r#"<a href="https://a.org/x_y_z""#, "$a$"]);
}

#[test]
fn maths_is_mathml_or_else_its_source() {
    for formula in [
        "$ a_1 * b_2 * c $",
        "$$\na\n- b\n$$",
        r"\begin{align} a &= b \\ c &= d \end{align}",
        r"\\(a\\)",
    ] {
        let html = markdown(formula);
        assert!(
            html.contains("<mi>a</mi>") && !html.contains("<em>") && !html.contains("<li>"),
            "{html}"
        );
    }
    assert_has(
        &markdown(r"$\nope{<b>}$ and \$1, `$a$`"),
        &[r"<code>$\nope{&lt;b&gt;}$</code> and $1, <code>$a$</code>"],
    );
    assert_has(&export(display(json!({ "text/latex": "$\\frac{a}{b}$" }))), &["<mfrac>"]);
    assert_has(&markdown(&format!("${}a{}$", "{".repeat(9000), "}".repeat(9000))), &["a"]);
    assert_has(&markdown(r"$\def\a{\a\a}\a$"), &[r"<code>$\def"]);
}

#[test]
fn maths_takes_what_people_write_and_leaves_the_rest_alone() {
    for formula in [
        "> $$\n> a\n> $$",
        r"$\text{if $x$} a$",
        r"$\newcommand{\b}{a}\b$",
        r"$${a \over 2} \tag{1}\label{x}$$",
    ] {
        let html = markdown(formula);
        assert!(
            html.contains("<mi>a</mi>") && !html.contains("&gt;") && !html.contains("<code>"),
            "{html}"
        );
    }
    assert_has(&markdown("$5 and $10, [a](f$1) [b](g$2)"), &["$5 and $10", r#""f$1""#, r#""g$2""#]);
}

#[test]
fn odd_markup_hides_nothing() {
    assert_eq!(
        markdown("[![badge](https://a.org/b.svg)](https://a.org)").matches("<a ").count(),
        1
    );
    assert_has(&markdown("The <title> tag.\n\nMore."), &["&lt;title&gt; tag", "<p>More."]);
    assert_has(&markdown(&format!("{} deep", ">".repeat(50_000))), &["nests too deeply", "deep"]);
}

#[test]
fn json_as_python_writes_it_is_read() {
    let text = notebook(display(json!({ "application/json": "here" })));
    let text = text.replace(r#""here""#, r#"{"z": NaN, "a": "NaN \\ud800 \ud800 \ud83e\udd80"}"#);
    let html = Notebook::from_json(&text).unwrap().to_html(&Options::default());
    assert_has(&html, &["\"z\": \"NaN\",\n  \"a\": \"NaN \\\\ud800 � 🦀\""]);
}

#[test]
fn only_attachments_and_images_in_the_folder_are_embedded() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir_all(root.path().join("book/img")).unwrap();
    for (name, content) in [("book/img/a b.PNG", "in"), ("out.png", "out"), ("book/key.txt", "key")]
    {
        fs::write(root.path().join(name), content).unwrap();
    }
    let source = "![](img/a%20b.PNG) ![](attachment:c.png) ![](../out.png) <img src=key.txt> ![far](https://a.org/d.png)";
    let cell = json!({ "cell_type": "markdown", "source": source, "attachments": { "c.png": { "image/png": "Yw==" } } });
    let path = root.path().join("book/n.ipynb");
    fs::write(&path, notebook(json!([cell, code("%%llvm --file ../out.png", json!([]))]))).unwrap();

    let html = main_of(&Notebook::open(&path).unwrap().to_html(&Options::default()));
    assert_has(
        &html,
        &[
            "data:image/png;base64,aW4=",
            "data:image/png;base64,Yw==",
            ">far</a>",
            "../out.png: export reads only a file of IR that lies beside the notebook",
        ],
    );
    assert_eq!((html.matches("<img").count(), html.matches("not embedded").count()), (2, 3));
}

#[test]
fn inputs_are_in_their_own_language() {
    let html = export(json!([
        code(":dep a = \"1\"\nlet x = 1;", json!([])),
        code("%%c | cc\nreturn 1;", json!([]))
    ]));
    assert_has(
        &html,
        &[
            r#"#b53fff">:dep</span> a = "1""#,
            ">let</b>",
            r#"#b53fff">%%c</span> | cc"#,
            ">return</b>",
        ],
    );
}

#[test]
fn an_ir_cell_is_shown_once_whether_or_not_it_ran() {
    let result =
        |text| json!([{ "output_type": "execute_result", "data": { "text/plain": text } }]);
    let shown =
        |cells, no_input| html_text(&export_with(cells, Options { no_input, trusted: false }));
    assert_eq!(shown(json!([code("%%llvm\nret a", result("ret a"))]), false), "%%llvmret a");
    assert_eq!(shown(json!([code("%%llvm\nret a", result("stale"))]), false), "%%llvm\nret astale");
    let unrun = json!([code("%%llvm --name n\nret a", json!([])), code("%%llvm\nn", json!([]))]);
    assert_eq!(shown(unrun, true), "ret aret a");
    let unknowable =
        json!([code("%%c --name n | cc\nint x;", json!([])), code("%%llvm\nn", json!([]))]);
    assert_eq!(shown(unknowable, true), "Not shown: this cell has not been run.".repeat(2));

    let in_python =
        notebook(json!([code("%%python\nsecret", json!([]))])).replace("rust", "python");
    assert!(
        !Notebook::from_json(&in_python)
            .unwrap()
            .to_html(&Options { no_input: true, trusted: false })
            .contains("secret")
    );
}

#[test]
fn streams_are_merged_and_resolved() {
    let stream = |name, text| json!({ "output_type": "stream", "name": name, "text": text });
    let outputs = json!([
        stream("stdout", "10%\r"),
        stream("stdout", "99%\r\x1b[K\x1b[1;31mok\n<\x1b[0m\r\n"),
        stream("stderr", "ab\x08c")
    ]);
    let html = export(json!([code("", outputs)]));
    assert_eq!((html_text(&html), html.matches("<pre>").count()), ("ok\n<\nac".into(), 2));
    assert_eq!(html.matches("<b style=\"color:#").count(), 2);
}

#[test]
fn the_richest_type_shows_and_nothing_vanishes() {
    assert_eq!(
        html_text(&export(display(json!({ "text/plain": "p", "text/markdown": "*m*" })))).trim(),
        "m"
    );
    assert_has(&export(display(json!({ "application/json": { "a": [1] } }))), &["\"a\": ["]);
    assert_has(
        &export(display(json!({ "text/plain": "p", "application/x-new": 1 }))),
        &[">p<", "application/x-new"],
    );
    assert_has(
        &export(display(json!({ "text/html": "<script></script>" }))),
        &["&lt;script&gt; is left out"],
    );
    let sized = json!({ "output_type": "display_data", "data": { "image/png": "Yw==\n" }, "metadata": { "image/png": { "width": 7 } } });
    assert_has(&export(json!([code("", json!([sized]))])), &[r#"base64,Yw==" width="7""#]);
    assert_has(
        &export(
            json!([{ "cell_type": "new", "source": "s" }, code("", json!([{ "output_type": "odd" }]))]),
        ),
        &["“new”", "“odd”"],
    );
}

#[test]
fn trusted_keeps_scripts() {
    let cells = display(json!({ "text/html": "<script>plot()</script>" }));
    assert_has(
        &export_with(cells, Options { trusted: true, no_input: false }),
        &["<script>plot()</script>"],
    );
}

#[test]
fn tags_remove_and_hide() {
    let tagged = |tag: &str| {
        let mut cell = code("in", json!([{ "output_type": "stream", "text": "out" }]));
        cell["metadata"] = json!({ "tags": [tag] });
        html_text(&export(json!([cell])))
    };
    let shown =
        ["remove-cell", "remove_input", "remove-output", "hide-input", "hide-cell"].map(tagged);
    assert_eq!(shown, ["", "out", "in", "Show inputinout", "Show cellinout"]);
}

#[test]
fn what_is_not_a_notebook_is_refused_with_the_cause() {
    assert!(matches!(
        Notebook::from_json("{\n \"cells\": [,]}"),
        Err(Error::Syntax { line: 2, column: 12, .. })
    ));
    assert!(
        Notebook::from_json(r#"{"worksheets": []}"#)
            .unwrap_err()
            .to_string()
            .contains("--nbformat 4")
    );
    assert!(Notebook::from_json("[]").unwrap_err().to_string().contains("not a notebook"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_markup_runs_or_leaves_its_cell(
        source in "(</?(script|style|svg|foreignObject|h1|math|div|section|main|template|table|a|img|mtext|title|noscript|plaintext)( on(load|error)=x| href=javascript:x| src=//a)?>|<!--|-->|\\$|`|\"|\n|\\\\|x|!\\[|\\]\\(|\\)){0,14}"
    ) {
        for html in [markdown(&source), export(display(json!({ "text/html": source })))] {
            // What is inside a style sheet is not markup.
            let parts = html.split("<style>").map(|part| part.split_once("</style>").map_or(part, |(_, after)| after));
            let html: String = parts.collect();
            let tags: Vec<_> = html.split('<').skip(1).filter_map(|tag| Some(tag.split_once('>')?.0)).collect();
            let count = |start: &str| tags.iter().filter(|tag| tag.starts_with(start)).count();
            prop_assert_eq!((count("script"), count("div"), count("section")), (0, count("/div"), count("/section")));
            let is_live = |tag: &&str| [" onload=\"", " onerror=\"", "href=\"javascript:", "src=\"//"].iter().any(|bad| tag.contains(bad));
            prop_assert!(!tags.iter().any(is_live), "{}", html);
        }
    }
}

#[test]
fn a_cell_that_was_never_run_reads_only_ir_files() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.ll", "define void @shown() {\n}"),
        (".env", "secret"),
        ("a.py", "def secret():"),
        ("b.ll", "secret"),
    ];
    let cell = |(name, text): (&str, &str)| {
        fs::write(folder.path().join(name), text).unwrap();
        code(&format!("%%llvm --file {name}"), json!([]))
    };
    let path = folder.path().join("a.ipynb");
    fs::write(&path, notebook(files.map(cell).into())).unwrap();
    let page = Notebook::open(path).unwrap().to_html(&Options::default());
    assert!(page.contains("@shown") && !page.contains("secret"));
}

#[test]
fn a_cell_that_was_never_run_has_its_options() {
    let cells = [
        "%%llvm --name a\nret i8 1",
        "%%llvm --diff a\nret i8 2",
        "%%llvm --cfg\ndefine void @f() {\n  ret void\n}",
    ];
    let page = export(cells.map(|source| code(source, json!([]))).into());
    assert!(
        html_text(&page).contains("-ret i8 1\n+ret i8 2") && page.contains("data:image/svg+xml")
    );
}

#[test]
fn a_form_keeps_its_contents_but_cannot_be_sent() {
    let page = markdown("<form action=\"https://example.org\"><b>kept</b></form>");
    assert!(page.contains("<b>kept</b>") && !page.contains("<form"));
}

#[test]
fn formulas_keep_their_meaning_and_macros_last_for_the_notebook() {
    assert_has(&markdown(r"$n\log_2 n$"), &["<msub>"]);
    assert_has(&markdown(r"$$\begin{array}{c} a \\ \hline b \end{array}$$"), &["border-"]);
    assert_has(&markdown(r"$\cancel{2}$"), &["menclose-updiagonalstrike"]);
    assert_has(
        &markdown(r"\begin{eqnarray} a &=& b \end{eqnarray} $\mbox{c}$"),
        &["<mtable", ">c</mtext>"],
    );
    assert_eq!(markdown(r"$$a \\ b$$").matches("<mtr>").count(), 2);
    assert!(!markdown("$E[x](t)$").contains("<a "));
    assert_has(&markdown("![$x$](data:,)"), &[r#"alt="$x$""#]);
    let cells = [r"$\newcommand{\v}{q} \DeclareMathOperator{\dom}{dom}$", r"$\dom \v$"];
    let page =
        export(cells.map(|source| json!({ "cell_type": "markdown", "source": source })).into());
    assert_has(&page, &[">dom<", "<mi>q</mi>"]);
    assert_has(&export(display(json!({ "text/latex": r"a \(x^2\) b" }))), &["a <math", "<msup>"]);
}

#[test]
fn every_heading_has_an_id_of_its_own() {
    let source = "# Task\n# Task\n# Task 2\n<h2>A &amp; <i>b</i></h2><h2 id=own>C</h2>\n\n# $x^2$";
    let cells = json!([{ "cell_type": "markdown", "source": source }]);
    let page = Notebook::from_json(&notebook(cells)).unwrap().to_html(&Options::default());
    let ids: Vec<_> =
        page.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(ids, ["Task", "Task-2", "Task-2-2", "A-&amp;-b", "own", "$x^2$"]);
    assert_has(page.split_once("</nav>").unwrap().0, &["<msup>"]);
}

#[test]
fn what_is_missing_is_said_on_the_page_and_reported() {
    let cells = json!([
        { "cell_type": "markdown", "source": r"![](gone.png) $\nope$" },
        code("%%llvm --file gone.ll", json!([])),
        code("%%lvm\nret void", json!([])),
        code("%%c | clang\nint x;", json!([])),
    ]);
    let reports = std::cell::RefCell::new(String::new());
    let report = |problem| *reports.borrow_mut() += &format!("{problem}\n");
    let page = Notebook::from_json(&notebook(cells))
        .unwrap()
        .to_html_reporting(&Options::default(), report);
    assert_has(
        &page,
        &["not embedded", "gone.ll: export reads", "did you mean `llvm`", "not been run"],
    );
    let expected = [
        "1: the image gone.png",
        "1: a formula",
        "2: gone.ll",
        "3: unknown language",
        "4: this cell",
    ];
    assert_has(&reports.borrow(), &expected);
}

#[test]
fn metadata_and_pictures_are_taken_as_jupyter_takes_them() {
    let mut cell = code(
        "",
        json!([{ "output_type": "display_data", "data": { "image/svg+xml": "<svg/>" }, "metadata": { "image/svg+xml": { "width": "50%", "alt": "cat" } } }]),
    );
    cell["metadata"] = json!({ "collapsed": true });
    // The data is `<svg xmlns=`.
    assert_has(
        &export(json!([cell])),
        &["Show output", "base64,PHN2ZyB4bWxucz0", r#"width="50%" alt="cat""#],
    );
    assert_eq!(
        export(
            json!([{ "cell_type": "raw", "source": "x", "metadata": { "format": "text/latex" } }])
        ),
        ""
    );
    assert_has(
        &export(display(
            json!({ "text/html": "<svg><foreignObject><div>label</div></foreignObject></svg>" }),
        )),
        &["<foreignObject><div>label"],
    );
    assert_has(
        &markdown("www.a.org b@a.org main.rs"),
        &["\"http://www.a.org", "mailto:b@a.org", " main.rs</p>"],
    );
}
