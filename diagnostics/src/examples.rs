//! A wrong and a right model for each code.

static FILES: &[&str] = &[
    include_str!("../examples/read.txt"),
    include_str!("../examples/syntax.txt"),
    include_str!("../examples/compile.txt"),
    include_str!("../examples/checks.txt"),
    include_str!("../examples/run.txt"),
    include_str!("../examples/diagnosis.txt"),
    include_str!("../examples/lab.txt"),
    include_str!("../examples/cli.txt"),
    include_str!("../examples/commands.txt"),
];

#[derive(Clone, Debug)]
pub struct Example {
    pub code: &'static str,
    /// Whether the model gives the code.
    pub wrong: bool,
    /// What to pass to `gpssvm` with it.
    pub flags: Vec<&'static str>,
    /// A model, or commands that each follow `$ `.
    pub model: &'static str,
}

/// Every example. In a file, each stands under a line `== CODE wrong|right [FLAGS]`.
pub fn examples() -> impl Iterator<Item = Example> {
    let sections = FILES.iter().flat_map(|file| file.split("\n== "));
    sections.filter_map(|section| {
        let (heading, model) = section.trim_start_matches("== ").split_once('\n')?;
        let mut words = heading.split_whitespace();
        let code = words.next()?;
        let wrong = words.next()? == "wrong";
        Some(Example { code, wrong, flags: words.collect(), model: model.trim_end() })
    })
}
