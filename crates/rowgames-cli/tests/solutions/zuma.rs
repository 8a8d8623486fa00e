// Right. It leaves `struct Solution` to the judge, prints as it goes, and has a main function.
use std::collections::HashSet;

impl Solution {
    pub fn find_min_step(board: String, hand: String) -> i32 {
        print!("solving");
        let mut level = HashSet::from([(board.into_bytes(), hand.clone().into_bytes())]);
        for moves in 1..=hand.len() {
            let mut next = HashSet::new();
            for (row, balls) in &level {
                for (gap, &right) in row.iter().enumerate() {
                    for (index, &color) in balls.iter().enumerate() {
                        if (gap > 0 && row[gap - 1] == right) != (color == right) {
                            let after = settle([&row[..gap], &[color], &row[gap..]].concat());
                            if after.is_empty() {
                                return moves as i32;
                            }
                            next.insert((after, [&balls[..index], &balls[index + 1..]].concat()));
                        }
                    }
                }
            }
            level = next;
        }
        -1
    }
}

fn settle(mut row: Vec<u8>) -> Vec<u8> {
    while let Some(start) = row.windows(3).position(|w| w[0] == w[1] && w[1] == w[2]) {
        let length = row[start..].iter().take_while(|&&ball| ball == row[start]).count();
        row.drain(start..start + length);
    }
    row
}

fn main() {
    panic!("main ran");
}
