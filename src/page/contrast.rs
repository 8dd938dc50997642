//! Keeps text legible on whatever lies behind it.

use anstyle::{Color, RgbColor, Style};

use super::theme::to_rgb;

/// The most that one colour can have on both white and JupyterLab's dark grey is 4.3.
const LEAST: f32 = 4.0;

/// `over` at this opacity, on `under`.
pub(super) fn blend(over: RgbColor, opacity: f32, under: RgbColor) -> RgbColor {
    let mix = |over: u8, under: u8| {
        (f32::from(over) * opacity + f32::from(under) * (1.0 - opacity)).round() as u8
    };
    RgbColor(mix(over.0, under.0), mix(over.1, under.1), mix(over.2, under.2))
}

/// The style, made just as much darker or lighter as it takes to read on all the `backgrounds`.
pub(super) fn legible(style: Style, backgrounds: &[RgbColor]) -> Style {
    const STEPS: u8 = 200;
    let Some(color) = style.get_fg_color().filter(|_| style.get_bg_color().is_none()).map(to_rgb)
    else {
        return style;
    };
    let behind: Vec<_> = backgrounds.iter().copied().map(brightness).collect();
    for step in 0..=STEPS {
        for pole in [0, 255] {
            let shade =
                blend(RgbColor(pole, pole, pole), f32::from(step) / f32::from(STEPS), color);
            let own = brightness(shade);
            if behind.iter().all(|other| own.max(*other) >= LEAST * own.min(*other)) {
                return if step == 0 { style } else { style.fg_color(Some(Color::Rgb(shade))) };
            }
        }
    }
    style
}

/// WCAG's relative luminance plus its allowance for glare. A contrast is the ratio of two.
fn brightness(RgbColor(r, g, b): RgbColor) -> f32 {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05
}
