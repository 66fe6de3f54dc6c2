//! Prints the model of a seed, such as one that a property test names when it fails.

use std::process::ExitCode;

fn main() -> ExitCode {
    let Some(seed) = std::env::args().nth(1).and_then(|seed| seed.parse().ok()) else {
        eprintln!("usage: cargo run -p gpss-generator SEED");
        return ExitCode::from(2);
    };
    print!("{}", gpss_generator::model(seed));
    ExitCode::SUCCESS
}
