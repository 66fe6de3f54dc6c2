//! Times whole `gpssvm` and `gpssc` processes. `cargo bench --bench speed` prints every table;
//! with `-- WORD...`, only the tables or rows whose names contain one of the words.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const GPSSC: &str = env!("CARGO_BIN_EXE_gpssc");
const GPSSVM: &str = env!("CARGO_BIN_EXE_gpssvm");

fn main() -> Fallible {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let models = |folder: &str| -> Fallible<Vec<PathBuf>> {
        let entries = fs::read_dir(Path::new(PROJECT).join("benches").join(folder))?;
        let mut models = entries.map(|entry| Ok(entry?.path())).collect::<Fallible<Vec<_>>>()?;
        models.retain(|model| wanted(folder) || wanted(&stem(model)));
        models.sort();
        Ok(models)
    };
    // This order keeps our own memory, which a child's figure includes, small until it no longer matters.
    workloads(&models("workloads")?)?;
    if wanted("latency") {
        latency()?;
    }
    if wanted("replications") {
        replications()?;
    }
    families(&models("families")?)
}

fn example(name: &str) -> PathBuf {
    Path::new(PROJECT).join("examples").join(name).with_extension("gps")
}

fn stem(model: &Path) -> String {
    model.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

#[derive(Clone, Copy)]
struct Cost {
    cpu_seconds: f64,
    wall_seconds: f64,
    megabytes: f64,
}

/// Runs the commands in turn, this many times, and keeps the best run of each.
fn best_of<const N: usize>(rounds: usize, mut commands: [Command; N]) -> Fallible<[Cost; N]> {
    let mut best = [Cost { cpu_seconds: f64::MAX, wall_seconds: f64::MAX, megabytes: 0.0 }; N];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let started = Instant::now();
            let usage = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
            if !usage.status.success() {
                return Err(format!("{command:?} failed").into());
            }
            best.wall_seconds = best.wall_seconds.min(started.elapsed().as_secs_f64());
            best.cpu_seconds = best.cpu_seconds.min((usage.rusage.utime + usage.rusage.stime).as_secs_f64());
            best.megabytes = usage.rusage.maxrss as f64 / 1e6;
        }
    }
    Ok(best)
}

fn command(program: impl AsRef<Path>, file: impl AsRef<Path>, flags: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.arg(file.as_ref()).args(flags.split_whitespace());
    command
}

fn compiled(model: &Path) -> Fallible<PathBuf> {
    let file = Path::new(SCRATCH).join(stem(model)).with_extension("gbc");
    let mut compile = command(GPSSC, model, "-o");
    compile.arg(&file);
    best_of(1, [compile])?;
    Ok(file)
}

/// Each workload beside the program that was written by hand for it.
fn workloads(models: &[PathBuf]) -> Fallible {
    if models.is_empty() {
        return Ok(());
    }
    let mut build = command(env!("CARGO"), "build", "--release --locked --target-dir");
    build.arg(SCRATCH).current_dir(Path::new(PROJECT).join("benches/baseline"));
    best_of(1, [build])?;

    println!(
        "\n| Workload | Baseline | PCG | Share of baseline | World's generator | Share of PCG | Memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut means = [1.0; 2];
    for model in models {
        let (name, file) = (stem(model), compiled(model)?);
        let baseline = command(Path::new(SCRATCH).join("release/baseline"), &name, "");
        let costs = best_of(
            5,
            [baseline, command(GPSSVM, &file, "--rng pcg"), command(GPSSVM, &file, "--rng world")],
        )?;
        let [baseline, pcg, world] = costs.map(|cost| cost.cpu_seconds);
        let shares = [100.0 * baseline / pcg, 100.0 * pcg / world];
        println!(
            "| {name} | {baseline:.3} s | {pcg:.3} s | {:.0}% | {world:.3} s | {:.0}% | {:.0} MB |",
            shares[0], shares[1], costs[1].megabytes
        );
        means.iter_mut().zip(shares).for_each(|(mean, share)| *mean *= share.powf(1.0 / models.len() as f64));
    }
    println!("| Geometric mean | | | {:.0}% | | {:.0}% | |", means[0], means[1]);
    Ok(())
}

/// Each family of blocks, with ever longer chains.
fn families(models: &[PathBuf]) -> Fallible {
    if !models.is_empty() {
        println!(
            "\n| Nanoseconds for a block entry | Size 10 | 100 | 1,000 | 10,000 |\n|---|--:|--:|--:|--:|"
        );
    }
    for model in models {
        let (mut row, file) = (format!("| {} |", stem(model)), compiled(model)?);
        for size in [10, 100, 1000, 10_000] {
            let run =
                |format| command(GPSSVM, &file, &format!("--rng pcg --set Size={size} --format {format}"));
            let entries = block_entries(&serde_json::from_slice(&run("json").output()?.stdout)?);
            let [cost] = best_of(2, [run("text")])?;
            write!(row, " {:.1} |", 1e9 * cost.cpu_seconds / entries)?;
        }
        println!("{row}");
    }
    Ok(())
}

fn block_entries(result: &serde_json::Value) -> f64 {
    let blocks = result["reports"][0]["blocks"].as_array().into_iter().flatten();
    blocks.filter_map(|block| block["entries"].as_f64()).sum()
}

/// Lab models from source to report, and the compiler on ever longer models.
fn latency() -> Fallible {
    println!("\n| Job | Wall time | Memory |\n|---|--:|--:|");
    let show = |job: &str, [cost]: [Cost; 1]| {
        println!("| {job} | {:.1} ms | {:.0} MB |", 1e3 * cost.wall_seconds, cost.megabytes)
    };
    for name in ["barber", "help-desk", "call-centre"] {
        show(
            &format!("`{name}.gps`, from source to report"),
            best_of(50, [command(GPSSVM, example(name), "")])?,
        );
    }
    for cards in [10_000, 100_000, 1_000_000] {
        let mut text = String::from("; dialect: world\n GENERATE 10,5\n");
        for stage in 0..cards / 8 {
            write!(
                text,
                "At{stage} QUEUE Line{stage}\n SEIZE Desk{stage}\n DEPART Line{stage}\n ADVANCE (Exponential(1,0,3))\n"
            )?;
            write!(
                text,
                " RELEASE Desk{stage}\n ASSIGN Cost+,(M1#2)\n SAVEVALUE Sum+,P$Cost\n TRANSFER .1,,At{stage}\n"
            )?;
        }
        let model = Path::new(SCRATCH).join("long.gps");
        fs::write(&model, text + " TERMINATE 1\n START 1\n")?;
        show(&format!("Compiling {cards} cards"), best_of(3, [command(GPSSC, &model, "")])?);
    }
    Ok(())
}

/// The same replications on one core and on two.
fn replications() -> Fallible {
    let on = |jobs| command(GPSSVM, example("help-desk"), &format!("--replications 2000 --jobs {jobs}"));
    let [one, two] = best_of(3, [on(1), on(2)])?.map(|cost| cost.wall_seconds);
    println!(
        "\n2,000 replications: {one:.2} s with one job, {two:.2} s with two, which is {:.2} times as fast.",
        one / two
    );
    Ok(())
}
