//! Seeded boards and hands for the benchmarks and checks.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rowgames::zuma::{self, Board, Color, Hand};

pub struct Dealer {
    rng: ChaCha8Rng,
    colors: Vec<Color>,
}

impl Dealer {
    /// Deals from the first `colors` of [`Color::all`].
    pub fn new(seed: u64, colors: usize) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), colors: Color::all().take(colors).collect() }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.rng.next_u64() % bound as u64) as usize
    }

    pub fn color(&mut self) -> Color {
        let index = self.below(self.colors.len());
        self.colors[index]
    }

    pub fn color_besides(&mut self, taken: Color) -> Color {
        std::iter::repeat_with(|| self.color()).find(|&color| color != taken).unwrap_or(taken)
    }

    pub fn balls(&mut self, count: usize) -> Vec<Color> {
        (0..count).map(|_| self.color()).collect()
    }

    /// Each ball is any color that makes no run.
    pub fn uniform(&mut self, length: usize) -> Board {
        let mut balls = Vec::new();
        while balls.len() < length {
            balls.push(match balls[..] {
                [.., first, second] if first == second => self.color_besides(first),
                _ => self.color(),
            });
        }
        board(balls)
    }

    /// Seven runs in ten are pairs, and the others single balls.
    pub fn in_pairs(&mut self, length: usize) -> Board {
        self.of_runs(length, |dealer| 1 + usize::from(dealer.below(10) < 7))
    }

    /// Runs of every length up to `longest` are equally common.
    pub fn in_runs(&mut self, length: usize, longest: usize) -> Board {
        self.of_runs(length, |dealer| 1 + dealer.below(longest))
    }

    fn of_runs(&mut self, length: usize, run: impl Fn(&mut Self) -> usize) -> Board {
        let (mut balls, mut color) = (Vec::new(), self.color());
        while balls.len() < length {
            color = self.color_besides(color);
            balls.extend(vec![color; run(self)]);
        }
        balls.truncate(length);
        board(balls)
    }

    /// A short pattern with every color, again and again, with no run.
    pub fn periodic(&mut self, length: usize) -> Board {
        loop {
            let mut pattern = self.colors.clone();
            for _ in 0..self.below(self.colors.len() + 3) {
                pattern.insert(self.below(pattern.len()), self.color());
            }
            let repeated = board(pattern.into_iter().cycle().take(length).collect());
            if !repeated.has_run() {
                return repeated;
            }
        }
    }

    /// The board with a few of its balls doubled, which makes runs of its pairs.
    pub fn lengthened(&mut self, original: &Board) -> Board {
        let mut balls = original.balls().to_vec();
        for _ in 0..=self.below(1 + balls.len() / 8) {
            let at = self.below(balls.len());
            balls.insert(at, balls[at]);
        }
        board(balls)
    }

    /// A board made by playing `balls` moves backwards.
    pub fn backwards(&mut self, length: usize, balls: usize) -> Option<Board> {
        Some(zuma::clearable(length, self.colors.len(), balls, self.rng.next_u64())?.0)
    }

    /// A board with no run whose natural parse has a face that alternates, `P x P x P`, and the
    /// hand balls of that parse.
    pub fn alternating(&mut self) -> (Vec<Color>, Vec<Color>) {
        let (mut row, mut hand) = (Vec::new(), Vec::new());
        let parent = self.color();
        let other = self.color_besides(parent);
        let [left, right] = [[1, 2], [2, 1], [1, 2], [2, 2], [1, 1]][self.below(5)];
        let children = if self.below(5) == 0 { 5 } else { 3 };
        row.extend(vec![parent; left]);
        for child in 0..children {
            self.group([other, parent][child % 2], 3, &mut row, &mut hand);
        }
        row.extend(vec![parent; right]);
        hand.extend(vec![parent; 3usize.saturating_sub(left + right)]);
        (row, hand)
    }

    /// Adds a group of `color`, with at most `depth` levels of groups inside it.
    fn group(&mut self, color: Color, depth: usize, row: &mut Vec<Color>, hand: &mut Vec<Color>) {
        const SHAPES: [&[usize]; 10] =
            [&[2], &[1, 2], &[2, 1], &[1, 2], &[2, 1], &[2, 2], &[2, 2], &[1, 1, 1], &[1, 1], &[1]];
        let is_leaf = depth == 0 || (depth < 3 && self.below(2) == 0);
        let runs = SHAPES[if is_leaf { 0 } else { self.below(SHAPES.len()) }];
        for (index, &run) in runs.iter().enumerate() {
            if index > 0 {
                let inner = self.color_besides(color);
                self.group(inner, depth - 1, row, hand);
            }
            row.extend(vec![color; run]);
        }
        hand.extend(vec![color; 3usize.saturating_sub(runs.iter().sum())]);
    }

    /// The balls of a board in the dealer's colors, with those colors rotated.
    pub fn recolored(&mut self, original: &Board) -> Vec<Color> {
        let (count, turn) = (self.colors.len(), self.below(self.colors.len()));
        let place = |ball: &Color| self.colors.iter().position(|color| color == ball).unwrap_or(0);
        original.balls().iter().map(|ball| self.colors[(place(ball) + turn) % count]).collect()
    }

    /// The board with up to three balls cut out, and a group, a ball or nothing in their place.
    pub fn changed(&mut self, original: &Board) -> Board {
        let (mut balls, mut new) = (original.balls().to_vec(), Vec::new());
        let (color, depth) = (self.color(), self.below(3));
        match self.below(3) {
            0 => self.group(color, depth, &mut new, &mut Vec::new()),
            1 => new.push(color),
            _ => {}
        }
        let start = self.below(balls.len() + 1);
        let end = balls.len().min(start + self.below(4));
        balls.splice(start..end, new);
        board(balls)
    }
}

pub fn board(balls: Vec<Color>) -> Board {
    Board::new(balls).expect("the tasks deal boards within the limit")
}

pub fn hand(balls: Vec<Color>) -> Hand {
    Hand::new(balls).expect("the tasks deal hands within the limit")
}
