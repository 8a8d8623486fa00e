use crate::zuma::Color;
use crate::zuma::color::ColorSet;
use crate::zuma::stock::Stock;

/// A ball of the board, or the slot inside a pair, where a hand ball may split it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symbol {
    /// The ball's color, or the color of the pair around the slot.
    pub(super) color: Color,
    pub(super) is_slot: bool,
}

impl Symbol {
    /// Whether a group of this color can have its ball here. A slot takes any color but its
    /// pair's, so two neighboring symbols never hold the same color.
    pub(super) fn accepts(self, color: Color) -> bool {
        (self.color == color) != self.is_slot
    }
}

/// A board with no run of three, with a slot inside each pair: `RRWBB` is `R*RWB*B`.
pub(in crate::zuma) struct Word {
    pub(super) symbols: Vec<Symbol>,
    colors: ColorSet,
}

impl Word {
    pub(in crate::zuma) fn new(balls: &[Color]) -> Self {
        let mut symbols = Vec::with_capacity(balls.len() * 3 / 2);
        let mut previous = None;
        for &color in balls {
            if previous == Some(color) {
                symbols.push(Symbol { color, is_slot: true });
            }
            symbols.push(Symbol { color, is_slot: false });
            previous = Some(color);
        }
        Self { symbols, colors: balls.iter().copied().collect() }
    }

    /// The word of `left`, a ball of any color but `excluded`, and `right`. The ball is a slot,
    /// which may be left empty or stand beside its own color, so this serves only for bounds.
    pub(super) fn with_any_ball(left: &[Color], excluded: Color, right: &[Color]) -> Self {
        let (mut word, right) = (Self::new(left), Self::new(right));
        word.symbols.push(Symbol { color: excluded, is_slot: true });
        word.symbols.extend(right.symbols);
        word.colors = word.colors.union(right.colors).with(excluded);
        word
    }

    pub(super) fn len(&self) -> usize {
        self.symbols.len()
    }

    /// Whether these two positions are the balls of one pair.
    pub(super) fn is_pair(&self, left: usize, right: usize) -> bool {
        right == left + 2 && self.symbols[left + 1].is_slot
    }

    pub(super) fn colors(&self) -> ColorSet {
        self.colors
    }

    /// The colors that a parse may use: the board's and the hand's. The colors that only an
    /// unlimited hand has are all alike, so just `strangers` of them are listed.
    pub(super) fn palette(&self, stock: &Stock, strangers: usize) -> ColorSet {
        let extra = if stock.is_unlimited() {
            Color::all().filter(|&color| !self.colors.contains(color)).take(strangers).collect()
        } else {
            stock.colors()
        };
        self.colors.union(extra)
    }
}

/// For each color, the positions of a word that accept it.
pub(super) struct Accepting {
    on_board: [Option<Vec<u16>>; Color::COUNT],
    /// Any other color is accepted by the slots alone.
    slots: Vec<u16>,
}

impl Accepting {
    pub(super) fn new(word: &Word) -> Self {
        let positions = |wanted: &dyn Fn(Symbol) -> bool| -> Vec<u16> {
            word.symbols
                .iter()
                .zip(0..)
                .filter(|&(&symbol, _)| wanted(symbol))
                .map(|(_, at)| at)
                .collect()
        };
        let mut on_board: [Option<Vec<u16>>; Color::COUNT] = Default::default();
        for color in word.colors {
            on_board[color.index()] = Some(positions(&|symbol| symbol.accepts(color)));
        }
        Self { on_board, slots: positions(&|symbol| symbol.is_slot) }
    }

    pub(super) fn of(&self, color: Color) -> &[u16] {
        self.on_board[color.index()].as_ref().unwrap_or(&self.slots)
    }
}
