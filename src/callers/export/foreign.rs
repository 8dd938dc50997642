//! HTML that a notebook wrote, made self-contained and harmless.
//!
//! A first pass embeds images, and leaves a note for each thing that has to go. Then the
//! sanitiser has the last word, so a slip in the first pass can cost looks but not safety.

use std::{borrow::Cow, sync::LazyLock};

use ammonia::Builder;
use lol_html::{
    RewriteStrSettings, element,
    html_content::{ContentType, Element},
    rewrite_str,
};
use maud::{Html, html};

use super::{Context, images, note, page::CONTENT_STYLE, unescaped};

const MORE_TAGS: &str = "font tfoot section input progress meter address big label audio video source \
    svg g defs symbol use path rect circle ellipse line polyline polygon text tspan textPath image \
    marker clipPath mask pattern linearGradient radialGradient stop desc title foreignObject \
    math semantics annotation mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot \
    mover munder munderover mmultiscripts mprescripts mtable mtr mtd mstyle mpadded mphantom merror menclose";

const MORE_ATTRIBUTES: &str = "id name class style align valign width height color bgcolor border face size \
    open checked value max min start controls dir alt \
    viewBox preserveAspectRatio transform x y x1 y1 x2 y2 cx cy r rx ry dx dy d points offset \
    fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset \
    stroke-linecap stroke-linejoin stroke-miterlimit opacity stop-color stop-opacity clip-path clip-rule mask \
    font-family font-size font-weight font-style text-anchor dominant-baseline text-decoration visibility \
    marker-start marker-mid marker-end markerWidth markerHeight markerUnits refX refY orient \
    gradientUnits gradientTransform patternUnits patternTransform clipPathUnits \
    display displaystyle scriptlevel mathvariant mathsize mathcolor stretchy symmetric largeop movablelimits \
    fence separator accent accentunder form lspace rspace minsize maxsize linethickness depth voffset encoding notation tabindex";

/// The HTML of an output. One with style sheets or with SVG's ids gets a shadow root, which keeps
/// them from reaching other cells.
pub(super) fn output(context: Context, source: &str) -> Html {
    let rewritten = rewrite(context, source, true);
    if context.options.trusted {
        return unescaped(rewritten);
    }
    let mut clean = WITH_STYLES.clean(&rewritten).to_string();
    let sheets =
        clean.split("<style").skip(1).map(|rest| rest.split("</style>").next().unwrap_or(rest));
    if { sheets }.any(may_fetch) {
        return prose(context, source);
    }
    // Colours that others chose were chosen for a white page. Ours suit any.
    let is_ours = ["<pre class=\"irview", "<div class=\"irview", "<table class=\"irview"]
        .iter()
        .any(|start| clean.starts_with(start));
    let has_colours =
        !is_ours && ["color:", "color=", "background:"].iter().any(|sign| clean.contains(sign));
    if clean.contains("<style") || clean.contains("<svg") && clean.contains(" id=\"") {
        clean = format!(
            r#"<div><template shadowrootmode="open"><style>{CONTENT_STYLE}</style>{clean}</template></div>"#
        );
    }
    html! { @if has_colours { .on-light { (unescaped(clean)) } } @else { (unescaped(clean)) } }
}

/// The HTML of Markdown, which keeps no style sheets, as in Jupyter.
pub(super) fn prose(context: Context, source: &str) -> Html {
    let rewritten = rewrite(context, source, context.options.trusted);
    unescaped(if context.options.trusted {
        rewritten
    } else {
        WITHOUT_STYLES.clean(&rewritten).to_string()
    })
}

fn rewrite(context: Context, source: &str, keeps_styles: bool) -> String {
    if is_too_deep(source) {
        return html! { (note("HTML that nests too deeply is shown as text.")) pre { (source) } }
            .into_string();
    }
    let replace = |element: &mut Element, with: Html| {
        element.replace(&note(with).into_string(), ContentType::Html)
    };
    let embed = |image: &mut Element, is_in_link: bool| {
        let url = image.get_attribute("src").unwrap_or_default().trim().replace("&amp;", "&");
        if url.starts_with("data:") || image.removed() {
            return Ok(());
        }
        let data = images::embed(context, &url);
        if data.is_none() && !(context.options.trusted && url.contains("//")) {
            (context.report)(&format!("the image {url} is not embedded"));
        }
        match data {
            Some(data) => image.set_attribute("src", &data)?,
            None if context.options.trusted => {}
            None => {
                let alt = image.get_attribute("alt").filter(|alt| !alt.is_empty());
                let name = alt.map_or_else(|| html! { (url) }, unescaped);
                // Links do not nest.
                let name = html! { @if is_in_link { (name) } @else { a href=(url) { (name) } } };
                replace(image, html! { "Image not embedded: " (name) });
            }
        }
        Ok(())
    };
    let mut settings = RewriteStrSettings::new()
        // The page has our script once, and never runs a copy that a notebook offers.
        .append_element_content_handler(element!("script.irview", |script| {
            script.remove();
            Ok(())
        }))
        .append_element_content_handler(element!("a img[src]", |image| embed(image, true)))
        .append_element_content_handler(element!("img[src]", |image| embed(image, false)));
    if !context.options.trusted {
        let unshown = "script, iframe, object, embed, canvas, link, style, video, audio";
        settings = settings.append_element_content_handler(element!(unshown, |element| {
            let (name, url) = (element.tag_name(), element.get_attribute("src").or(element.get_attribute("data")));
            let is_media = ["video", "audio"].contains(&&*name) && url.as_ref().is_none_or(|url| url.starts_with("data:"));
            if !(is_media || element.removed() || name == "style" && keeps_styles) {
                let link = html! { @if let Some(url) = url.filter(|url| url.starts_with("http")) { ": " a href=(url) { (url) } } };
                replace(element, html! { "A <" (name) "> is left out of this text/html" (link) });
            }
            Ok(())
        }));
    }
    rewrite_str(source, settings).unwrap_or_else(|_| source.into())
}

/// Parsing HTML takes time that grows with the square of its depth. Only blocks that are always
/// closed are counted.
fn is_too_deep(html: &str) -> bool {
    const MAX_DEPTH: usize = 500;
    let is_block = |tag: &str| {
        ["div", "blockquote", "ul", "ol", "table"].iter().any(|name| tag.starts_with(name))
    };
    let mut depth = 0usize;
    html.split('<').any(|tag| {
        depth = (depth + usize::from(is_block(tag)))
            .saturating_sub(usize::from(tag.strip_prefix('/').is_some_and(is_block)));
        depth > MAX_DEPTH
    })
}

static WITHOUT_STYLES: LazyLock<Builder> = LazyLock::new(sanitiser);
static WITH_STYLES: LazyLock<Builder> = LazyLock::new(|| {
    let mut builder = sanitiser();
    builder.rm_clean_content_tags(["style"]).add_tags(["style"]);
    builder
});

fn sanitiser() -> Builder<'static> {
    let mut builder = Builder::default();
    builder
        .add_tags(MORE_TAGS.split_whitespace())
        .add_generic_attributes(MORE_ATTRIBUTES.split_whitespace());
    for tag in ["use", "image", "textPath"] {
        builder.add_tag_attributes(tag, ["href"]);
    }
    for tag in ["audio", "video", "source"] {
        builder.add_tag_attributes(tag, ["src"]);
    }
    builder.add_url_schemes(["data"]).attribute_filter(filter_attribute);
    builder.set_tag_attribute_value("input", "disabled", "").add_tag_attribute_values(
        "input",
        "type",
        ["checkbox"],
    );
    builder
}

fn filter_attribute<'v>(tag: &str, name: &str, value: &'v str) -> Option<Cow<'v, str>> {
    let is_data =
        value.trim_start().get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"));
    let is_safe = match (tag, name) {
        ("a" | "area", "href") => !is_data,
        ("use" | "textPath", "href") => value.starts_with('#'),
        (_, "href" | "src") => is_data,
        (_, "alt" | "title" | "id" | "name") => true,
        _ => !may_fetch(value),
    };
    is_safe.then_some(value.into())
}

/// Whether CSS could name something outside the page. An escape could spell anything.
fn may_fetch(css: &str) -> bool {
    let css = css.to_ascii_lowercase();
    let is_inside = |url: &str| {
        let url = url.trim_start_matches([' ', '"', '\'']);
        url.starts_with('#') || url.starts_with("data:image/")
    };
    ["\\", "@import", "image-set", "src("].iter().any(|sign| css.contains(sign))
        || !css.split("url(").skip(1).all(is_inside)
}
