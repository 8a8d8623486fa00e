// Right: a contest program that XORs the Grundy values of the runs.
fn main() {
    let mut values = vec![0, 0];
    for run in 2..=60 {
        let options: Vec<_> = (0..run - 1).map(|left| values[left] ^ values[run - 2 - left]).collect();
        values.extend((0..).find(|value| !options.contains(value)));
    }
    let mut total = 0;
    for run in std::io::read_to_string(std::io::stdin()).unwrap().trim().split('-') {
        total ^= values[run.len()];
    }
    println!("{}", total != 0);
}
