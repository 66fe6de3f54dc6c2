//! Random valid models in the `world` dialect, drawn from the grammar in `models.grammar`.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use fastrand::Rng;

const GRAMMAR: &str = include_str!("models.grammar");
/// The free edition of GPSS World, to which these models are compared, takes no more.
const MOST_CARDS: usize = 180;

/// The same seed gives the same model.
pub fn model(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    loop {
        let text = Expander::new(rng.fork()).rule("model");
        let cards: Vec<&str> = text.split(';').map(str::trim).filter(|card| !card.is_empty()).collect();
        if cards.len() <= MOST_CARDS {
            return lay_out(&cards);
        }
    }
}

struct Expander {
    rng: Rng,
    rules: BTreeMap<&'static str, Vec<&'static str>>,
    expansions: usize,
}

impl Expander {
    /// Each model draws on a random part of the grammar, so that some are all ties, some all
    /// preemption, and so on, where the whole grammar would give every model the same mix.
    fn new(mut rng: Rng) -> Self {
        let mut rules = BTreeMap::new();
        for rule in GRAMMAR.split("\n== ").skip(1) {
            let mut lines = rule.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
            let name = lines.next().expect("a rule has a name");
            let mut choices: Vec<&str> = lines.flat_map(|line| line.split(" | ")).collect();
            rng.shuffle(&mut choices);
            choices.truncate(rng.usize(choices.len().div_ceil(3)..=choices.len()));
            rules.insert(name, choices);
        }
        Self { rng, rules, expansions: 0 }
    }

    fn rule(&mut self, name: &str) -> String {
        let choice = self.rng.choice(&self.rules[name]).expect("a rule has a choice");
        self.expansions += 1;
        let choice = choice.replace('%', &format!("At{:04}", self.expansions)).replace('_', "");
        let mut kept: HashMap<&str, String> = HashMap::new();
        let mut text = String::new();
        for (index, piece) in choice.split(['{', '}']).enumerate() {
            match piece.strip_prefix('=') {
                _ if index % 2 == 0 => text += piece,
                Some(name) => text += kept.entry(name).or_insert_with(|| self.rule(name)),
                None => text += &self.rule(piece),
            }
        }
        text
    }
}

/// Puts each label on the card that follows it. Labels that meet on one card become one.
fn lay_out(cards: &[&str]) -> String {
    let mut text = String::new();
    let mut label = None;
    let mut aliases = Vec::new();
    for card in cards {
        match (card.strip_suffix(':'), label) {
            (Some(name), None) => label = Some(name),
            (Some(name), Some(first)) => aliases.push((name, first)),
            (None, _) => writeln!(text, "{:8} {card}", label.take().unwrap_or_default()).expect("in memory"),
        }
    }
    aliases.into_iter().fold(text, |text, (alias, name)| text.replace(alias, name))
}
