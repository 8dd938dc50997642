use irview::{Theme, code};

const SCRIPT: &str = "import x\n@d\nclass C:\n  def f(): return 1 + 'a' in T.int8 # c";

fn error(json: &str) -> String {
    json.parse::<Theme>().unwrap_err().to_string()
}

#[test]
fn light_and_dark_have_tvms_colours_and_weights() {
    // The token, then its tag and colour in `light` and in `dark`.
    for (token, light, dark) in [
        ("import", "b 008000", "b 4ec9b0"),
        ("@d", "span aa22ff", "i fe4ef3"),
        ("class", "b 008000", "b c586c0"),
        ("C", "b 0000ff", "b 569cd6"),
        ("f", "span 0000ff", "b dcdcaa"),
        ("1", "span 008000", "span b5cea8"),
        ("+", "b aa22ff", "span bbbbbb"),
        ("'a'", "span ba2121", "span ce9178"),
        ("in", "b 008000", "span 569cd6"),
        ("T.int8", "span 008000", "b 82aaff"),
        ("# c", "i 007979", "i 6a9956"),
    ] {
        for (theme, look) in [("light", light), ("dark", dark)] {
            let (tag, color) = look.split_once(' ').unwrap();
            let expected = format!(r#"<{tag} style="color:#{color}">{token}</{tag}>"#);
            assert!(code("tir", SCRIPT).theme(theme).to_html().contains(&expected), "{expected}");
        }
    }
}

#[test]
fn every_chosen_theme_paints_its_background_and_its_text() {
    assert!(Theme::names().len() > 50);
    for name in Theme::names().iter().filter(|name| *name != "notebook") {
        let html = code("tir", SCRIPT).theme(name.to_uppercase()).to_html();
        let frame = html.split_once('>').unwrap().0;
        assert!(frame.contains(";color:#") && frame.contains(";background-color:#"), "{name}");
    }
}

#[test]
fn a_file_inherits_and_a_scope_falls_back_to_its_parent() {
    let file = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    let json = r##"{"inherits": "dark", "background": "#012", "scopes": {"type": "ansired"}}"##;
    std::fs::write(&file, format!("\u{feff}{json}")).unwrap();
    for view in [
        code("llvm", "ret i8").theme(file.path()),
        code("llvm", "ret i8").theme(file.path().to_str().unwrap()),
    ] {
        assert!(view.to_html().contains("color:#d4d4d4;background-color:#001122"));
        assert!(view.to_html().contains("#c586c0\">ret"));
        assert!(view.to_ansi().contains("\x1b[31mi8"));
    }
}

#[test]
fn mistakes_are_named() {
    let unknown = |name| Theme::named(name).unwrap_err().to_string();
    assert!(unknown("drak").contains("did you mean `dark`"));
    assert!(unknown("solarized").contains("`solarized-dark` or `solarized-light`"));
    assert!(unknown("qqq").contains("try `light`"));
    assert!(error("{\n  oops").contains("line 2 column 3"));
    assert!(error(r#"{"scopes": {"keywrod": ""}}"#).contains("did you mean `keyword`"));
    assert!(error(r#"{"scopes": {"type": "blod"}}"#).contains("`blod` is not a colour"));
    assert!(error(r##"{"background": "#12\"><"}"##).contains("is not a colour"));
    assert!(error(r#"{"scope": {}}"#).contains("did you mean `scopes`"));
    assert!(Theme::load("gone.json").unwrap_err().to_string().starts_with("gone.json: "));
}
