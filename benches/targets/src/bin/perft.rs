//! `perft vector|portable DEPTH` prints the count from the Modern start.

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let [_, backend, depth] = &args[..] else { panic!("usage: perft vector|portable DEPTH") };
    println!("{}", targets::perft(backend == "vector", depth.parse().expect("a depth")));
}
