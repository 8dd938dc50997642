use irview::{Error, IrDisplay, doc::*};
use proptest::prelude::*;

use crate::{properties::seeded, support::annotate};

fn at(width: usize, content: impl Print) -> String {
    Doc::of(content).width(width).ribbon(usize::MAX).to_string()
}

#[test]
fn the_text_after_a_group_counts_up_to_the_next_break() {
    let content = sep(((sep(["aa", "bb"]), ")))"), "cccccc"));
    assert_eq!(at(8, &content), "aa bb)))\ncccccc");
    assert_eq!(at(7, &content), "aa\nbb)))\ncccccc");
}

#[test]
fn the_ribbon_leaves_out_only_indentation() {
    let content = hang("a long head", sep(["1234", "6789"]));
    assert_eq!(Doc::of(&content).ribbon(9).to_string(), "a long head\n  1234 6789");
    assert_eq!(Doc::of(&content).ribbon(8).to_string(), "a long head\n  1234\n  6789");
}

#[test]
fn width_is_in_display_columns() {
    assert_eq!(at(7, ("漢字(", sep(["a", "b"]))), "漢字(a\n     b");
    assert_eq!(at(3, sep(["e\u{301}", "τ"])), "e\u{301} τ");
}

#[test]
fn a_hard_line_breaks_what_holds_it_and_blank_lines_stay_empty() {
    assert_eq!(at(80, hang("f", ("a\n\nb", line(), cat(["c", "d"])))), "f\n  a\n\n  b\n  cd");
}

#[test]
fn scopes_nest_and_never_hold_a_line_break() {
    let content =
        (comment(sep(("a", number(1), "b c"))), token(irview::Scope::Label, ("^", number(2))));
    assert_eq!(
        annotate(&Doc::of(content).width(1).view()),
        "‹comment a›\n‹number 1›\n‹comment b c›‹label ^2›"
    );
}

#[test]
fn a_long_document_keeps_its_scopes_across_chunks() {
    let doc = Doc::of(lines((0..20_000).map(|n| (keyword("ret"), " ", number(n)))));
    let expected: Vec<_> = (0..20_000).map(|n| format!("‹keyword ret› ‹number {n}›")).collect();
    assert!(annotate(&doc.view()) == expected.join("\n"));
}

struct Nested(usize);

impl Print for Nested {
    fn print(&self, doc: &mut Doc) {
        match self.0 {
            0 => doc.put("x"),
            depth => doc.put(list("(", [Nested(depth - 1)], ")")),
        }
    }
}

#[test]
fn any_depth_prints() {
    assert_eq!(Doc::of(Nested(100_000)).to_string().len(), 200_001);
}

#[test]
fn a_failure_is_carried() {
    let doc = Doc::of(("a", from_fn(|doc| doc.fail(Error::InvalidTree("no".into())))));
    assert_eq!(doc.to_string(), "irview: error: no");
    assert!(doc.view().check().is_err());
}

#[derive(Clone, Debug)]
enum Tree {
    Word(String),
    Sep(Vec<Tree>),
    Hang(Box<Tree>, Box<Tree>),
}

impl Print for Tree {
    fn print(&self, doc: &mut Doc) {
        match self {
            Self::Word(word) => doc.put(keyword(word)),
            Self::Sep(items) => doc.put(parens(sep(items))),
            Self::Hang(head, body) => doc.put(hang(head, body)),
        }
    }
}

fn tree() -> impl Strategy<Value = Tree> {
    "[a-zé]{1,6}".prop_map(Tree::Word).prop_recursive(5, 60, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Tree::Sep),
            (inner.clone(), inner).prop_map(|(head, body)| Tree::Hang(head.into(), body.into())),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn layout_only_turns_spaces_into_breaks_and_fits_where_it_can(tree in tree(), width in 1..60usize) {
        let (flat, text) = (at(usize::MAX, &tree), at(width, &tree));
        prop_assert_eq!(text.split_whitespace().collect::<Vec<_>>().join(" "), &*flat);
        prop_assert_eq!(flat.chars().count() <= width || !flat.contains(' '), text == flat);
        for line in text.lines() {
            prop_assert!(line.chars().count() <= width || !line.trim().contains(' '));
        }
    }
}
