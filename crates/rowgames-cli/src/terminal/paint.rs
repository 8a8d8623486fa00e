//! Color in text output. Everything drawn must read as well without it.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

/// Applies styles, or leaves text as it is when the output takes no color.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paint {
    enabled: bool,
}

impl Paint {
    pub fn new(enabled: bool) -> Self {
        Self { enabled }
    }

    /// `value` in `style`. A width in the format string pads the value, not the escapes.
    pub fn with<T: Display>(self, style: Style, value: T) -> Painted<T> {
        Painted { style: if self.enabled { style } else { Style::new() }, value }
    }

    pub fn bold<T: Display>(self, value: T) -> Painted<T> {
        self.with(Style::new().bold(), value)
    }

    pub fn dim<T: Display>(self, value: T) -> Painted<T> {
        self.with(Style::new().dimmed(), value)
    }

    pub fn good<T: Display>(self, value: T) -> Painted<T> {
        self.with(AnsiColor::Green.on_default().bold(), value)
    }

    pub fn bad<T: Display>(self, value: T) -> Painted<T> {
        self.with(AnsiColor::Red.on_default().bold(), value)
    }

    pub fn warning<T: Display>(self, value: T) -> Painted<T> {
        self.with(AnsiColor::Yellow.on_default().bold(), value)
    }
}

pub struct Painted<T> {
    style: Style,
    value: T,
}

impl<T: Display> Display for Painted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.style.render())?;
        self.value.fmt(f)?;
        write!(f, "{}", self.style.render_reset())
    }
}
