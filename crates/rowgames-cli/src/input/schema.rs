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

    /// The index of the value whose name starts `line`, followed by `=` or `:`.
    pub(super) fn leading_name(self, line: &str) -> Option<usize> {
        let mut tokens = words::split_named(line);
        let index = self.index_of(tokens.next()?.value()?)?;
        matches!(tokens.next()?, Token::Equals(_)).then_some(index)
    }

    /// Whether a line holds nothing. In Flip Game a stray byte alone may be a long dash, once a row.
    pub(super) fn ignores(self, line: &str) -> bool {
        let is_dash = || line.contains(words::STRAY) && words::trim(line).is_empty();
        words::is_ignored(line) && !(self == Self::Flip && is_dash())
    }

    /// Whether `word` starts like a value. This only settles doubts; the game is the judge.
    pub(super) fn could_be_value(self, word: &str) -> bool {
        let mut start = word.chars().take(64);
        if self == Self::Flip {
            return !word.is_empty() && start.all(|sign| matches!(sign, '+' | '-' | '\u{2212}'));
        }
        word.starts_with(|first: char| first.is_ascii_alphabetic())
            && start.all(|ball| ball.is_ascii_alphanumeric())
            && self.index_of(word).is_none()
    }

    /// Any word is a board, but one in the judge's five colors is seldom anything else.
    fn is_sure_value(self, word: &str) -> bool {
        let is_color = |ball: char| "RYBGWrybgw".contains(ball) || ball.is_ascii_digit();
        self.could_be_value(word) && (self == Self::Flip || word.chars().take(64).all(is_color))
    }

    /// Whether the line holds as many values as a case has, and nothing else.
    pub(super) fn is_case(self, line: &str) -> bool {
        self.consists_of(line, Self::could_be_value)
    }

    /// Whether it is a case, and could not as well be a title.
    pub(super) fn is_sure_case(self, line: &str) -> bool {
        self.consists_of(line, Self::is_sure_value)
    }

    /// Whether the line has the values of a case among whatever else, and is not just a sentence.
    pub(super) fn may_hold_case(self, line: &str) -> bool {
        let words = || words::split(line).filter_map(Token::value);
        let count = |test: fn(Self, &str) -> bool| words().filter(|word| test(self, word)).count();
        count(Self::is_sure_value) >= self.len()
            || count(Self::could_be_value) == self.len()
                && !words().any(|it| self.index_of(it).is_some())
    }

    fn consists_of(self, line: &str, is_value: fn(Self, &str) -> bool) -> bool {
        let values = || words::split(line).filter(|token| !matches!(token, Token::Separator(_)));
        values()
            .all(|token| token.value().is_some_and(|word| word.is_empty() || is_value(self, word)))
            && values().count() == self.len()
    }
}
