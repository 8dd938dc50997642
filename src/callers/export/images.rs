//! Images, as `data:` URLs.

use std::{fs, path::Path};

use base64::{Engine, engine::general_purpose::STANDARD};
use percent_encoding::percent_decode_str;

use super::{Context, notebook::text};

/// An image from a notebook, where SVG is text or base64 and all else is base64.
pub(super) fn data_url(mime: &str, content: &str) -> String {
    match content.contains('<') {
        // Inside a page SVG needs no namespace, but as an image it does.
        true if !content.contains("xmlns=") => encode(
            mime,
            content.replacen("<svg", r#"<svg xmlns="http://www.w3.org/2000/svg""#, 1).as_bytes(),
        ),
        true => encode(mime, content.as_bytes()),
        false => {
            format!("data:{mime};base64,{}", content.split_ascii_whitespace().collect::<String>())
        }
    }
}

fn encode(mime: &str, bytes: &[u8]) -> String {
    format!("data:{mime};base64,{}", STANDARD.encode(bytes))
}

/// The attachment or the local image that `source` names.
pub(super) fn embed(context: Context, source: &str) -> Option<String> {
    let decode = |name| percent_decode_str(name).decode_utf8_lossy();
    if let Some(name) = source.strip_prefix("attachment:") {
        let attachments = &context.cell["attachments"];
        let types = attachments.get(name).or(attachments.get(&*decode(name)))?.as_object()?;
        let (mime, content) = types.iter().find(|(mime, _)| mime.starts_with("image/"))?;
        return Some(data_url(mime, &text(content)));
    }
    let file =
        context.notebook.local_file(Path::new(&*decode(source.split(['?', '#']).next()?)))?;
    // Anything but an image could be a secret that lies beside the notebook.
    let mime = match &*file.extension()?.to_str()?.to_lowercase() {
        "svg" => "image/svg+xml".into(),
        "jpg" => "image/jpeg".into(),
        kind @ ("png" | "jpeg" | "gif" | "webp" | "avif" | "bmp") => format!("image/{kind}"),
        _ => return None,
    };
    Some(encode(&mime, &fs::read(file).ok()?))
}
