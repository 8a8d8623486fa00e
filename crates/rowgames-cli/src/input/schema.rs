//! Which values make up a case, and what they are called.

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
    pub(super) fn is_sure_value(self, word: &str) -> bool {
        let is_color = |ball: char| "RYBGWrybgw".contains(ball) || ball.is_ascii_digit();
        self.could_be_value(word) && (self == Self::Flip || word.chars().take(64).all(is_color))
    }
}
