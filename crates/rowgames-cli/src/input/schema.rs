//! Which values make up a case, and what they are called.

use super::words::{self, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schema {
    /// A board and a hand.
    Zuma,
    /// A board.
    ZumaUnlimited,
    /// A row.
    Flip,
}

pub(super) const HAND_NOT_WANTED: &str =
    "with --unlimited a case is one board; remove the hand, or leave out --unlimited";

impl Schema {
    pub(super) fn names(self) -> &'static [&'static str] {
        match self {
            Self::Zuma => &["board", "hand"],
            Self::ZumaUnlimited => &["board"],
            Self::Flip => &["row"],
        }
    }

    pub(super) fn len(self) -> usize {
        self.names().len()
    }

    /// Which value `name` stands for. With an unlimited hand, `hand` is known but past the end.
    #[inline]
    pub(super) fn index_of(self, name: &str) -> Option<usize> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        match self {
            Self::Flip => {
                (is("row") || is("s") || is("currentState") || is("current_state")).then_some(0)
            }
            _ if is("board") => Some(0),
            _ => is("hand").then_some(1),
        }
    }

    /// The end of a message about a value that is not there.
    pub(super) fn advice_for_missing(self, index: usize) -> &'static str {
        match (self, index) {
            (Self::Flip, _) => " (it may also be named currentState or s)",
            (_, 0) => "",
            _ => "; write \"\" for an empty hand, or use --unlimited for any balls",
        }
    }

    /// Whether `word` starts like a value and unlike a word of a sentence. Any letters make a
    /// board, so this only settles doubts; it never refuses a value.
    pub(super) fn is_typical(self, word: &str) -> bool {
        let all =
            |allowed: fn(char) -> bool| !word.is_empty() && word.chars().take(64).all(allowed);
        if self == Self::Flip {
            return all(|sign| matches!(sign, '+' | '-' | '\u{2212}'));
        }
        word.starts_with(|first: char| first.is_ascii_alphabetic())
            && (all(|ball| ball.is_ascii_uppercase() || ball.is_ascii_digit())
                || all(|ball| "rybgwRYBGW".contains(ball) || ball.is_ascii_digit()))
    }

    /// Whether the line holds typical values, as many as a case has, and nothing else.
    pub(super) fn is_typical_case(self, line: &str) -> bool {
        let mut count = 0;
        let typical = words::split(line).all(|token| match token {
            Token::Separator(_) => true,
            Token::Bare(word) | Token::Quoted(word) => {
                count += 1;
                word.is_empty() || self.is_typical(word)
            }
            Token::BadQuote(_) | Token::Equals(_) => false,
        });
        typical && count == self.len()
    }

    /// Whether the line has enough typical values for a case, among whatever else.
    pub(super) fn may_hold_case(self, line: &str) -> bool {
        let values = words::split(line).filter_map(Token::value);
        let typical = |word: &&str| self.is_typical(word) && self.index_of(word).is_none();
        values.filter(typical).count() >= self.len()
    }
}
