//! Exact values appear where their assumptions hold, and agree with long runs.

use serde_json::Value;

use crate::desk::Desk;

const POISSON: &str = "GENERATE (Exponential(1,0,1))";
const SHORT: &str = "ADVANCE (Exponential(2,0,0.6))";
const LONG: &str = "ADVANCE (Exponential(2,0,2))";

/// Cards are separated by `|`. A timer, a storage `Pair` and an exit `Lost` are supplied.
fn theory(cards: &str, flags: &str) -> Value {
    let cards = cards.replace('|', "\n");
    let model =
        format!("Pair STORAGE 2\n{cards}\nTERMINATE\nLost TERMINATE\nGENERATE 4000\nTERMINATE 1\nSTART 1\n");
    let line = format!("gpssvm m.gps --dialect world --warmup 100 {flags}");
    Desk::new().with("m.gps", model).json(&line)["points"][0]["theory"].clone()
}

fn one_server(service: &str) -> String {
    format!("{POISSON}|QUEUE Line|SEIZE Joe|DEPART Line|{service}|RELEASE Joe")
}

#[test]
fn known_queues_are_recognised_and_their_values_are_those_simulated() {
    let two_servers = format!("ENTER Pair|DEPART Line|{LONG}|LEAVE Pair");
    let mut systems = vec![
        ("M/M/1", one_server(SHORT)),
        ("M/M/1", one_server("ADVANCE (0.3#Exponential(2,0,4)/2)")),
        (
            "M/M/2",
            format!("{POISSON}|QUEUE Stay|QUEUE Line|ENTER Pair|DEPART Line|{SHORT}|LEAVE Pair|DEPART Stay"),
        ),
        ("M/M/2/5", format!("{POISSON}|TEST L Q$Line,3,Lost|QUEUE Line|{two_servers}")),
        ("M/M/2/6", format!("{POISSON}|TEST G Q$Line,3,In|TRANSFER ,Lost|In QUEUE Line|{two_servers}")),
        (
            "M/M/2/4",
            format!("{POISSON}|TEST LE Q$Stay,3,Lost|QUEUE Stay|ENTER Pair|{LONG}|LEAVE Pair|DEPART Stay"),
        ),
        (
            "M/M/1/3",
            format!("{POISSON}|GATE SNF Pair,Lost|ENTER Pair|SEIZE Joe|LEAVE Pair|{LONG}|RELEASE Joe"),
        ),
        ("M/M/1/1", format!("{POISSON}|GATE NU Joe,Lost|SEIZE Joe|{LONG}|RELEASE Joe")),
        ("M/G/2/2", format!("{POISSON}|TRANSFER BOTH,,Lost|ENTER Pair|ADVANCE 2|LEAVE Pair")),
    ];
    let services = [
        "0.6",
        "0.6,0.5",
        "0.2|ADVANCE (Exponential(2,0.1,0.3))",
        "(Uniform(2,0.1,1))",
        "(DUniform(2,0,1))",
        "(Normal(2,0.6,0.1))",
        "(Gamma(2,0.1,0.25,2))",
        "(Triangular(2,0,1.5,0.3))",
        "(Weibull(2,0.1,0.5,1.5))",
        "(LogNormal(2,0.1,-1,0.6))",
    ];
    systems.extend(services.map(|service| ("M/G/1", one_server(&format!("ADVANCE {service}")))));

    for (system, cards) in systems {
        let theory = theory(&cards, "--replications 20");
        assert_eq!(theory["system"], system, "{cards}");
        assert!(theory["comparisons"].as_array().unwrap().len() >= 3, "{cards}");
        for figure in theory["comparisons"].as_array().unwrap() {
            let [exact, mean, high] =
                ["exact", "mean", "ci_high"].map(|field| figure[field].as_f64().unwrap());
            assert!((exact - mean).abs() <= 2.0 * (high - mean) + 1e-3 * exact, "{cards}: {figure}");
        }
    }
}

#[test]
fn there_is_no_theory_where_an_assumption_fails() {
    let plain = one_server(SHORT);
    for cards in [
        one_server(LONG),
        plain.replace(POISSON, "GENERATE 1,0.5"),
        plain.replace("1,0,1", "1,0.5,0.5"),
        plain.replace(POISSON, &format!("{POISSON},,,50")),
        plain.replace("QUEUE Line", "TRANSFER 0.1,,Lost|QUEUE Line"),
        plain.replace("QUEUE Line", "QUEUE Line,2").replace("DEPART Line", "DEPART Line,2"),
        format!("{plain}|TERMINATE|GENERATE 50|SEIZE Joe|ADVANCE 1|RELEASE Joe"),
        format!("{plain}|SEIZE Ann|{SHORT}|RELEASE Ann"),
        format!("RMULT 5,5|{plain}"),
        one_server("ADVANCE (Exponential(2,0,1/(2+Q$Line)))"),
        format!("{POISSON}|QUEUE Line|ENTER Pair|DEPART Line|ADVANCE 1|LEAVE Pair"),
        format!("{POISSON}|TEST L Q$Line,3,Lost|QUEUE Line|SEIZE Joe|DEPART Line|ADVANCE 1|RELEASE Joe"),
        format!("{POISSON}|TEST L Q$Line,3|QUEUE Line|SEIZE Joe|DEPART Line|{SHORT}|RELEASE Joe"),
    ] {
        assert_eq!(theory(&cards, "--replications 1"), Value::Null, "{cards}");
    }
}

#[test]
fn theory_follows_the_parameters_and_stands_outside_the_standard_report() {
    let desk = Desk::new();
    let points = &desk.json("gpssvm bank.gps --sweep Tellers=2..3")["points"];
    assert_eq!((&points[0]["theory"], &points[1]["theory"]["system"]), (&Value::Null, &"M/M/3".into()));
    let output = desk.output("gpssvm bank.gps");
    let journal = output.split_once("\nJOURNAL\n").unwrap().1;
    assert!(journal.contains("M/M/3") && journal.contains("0.889"), "{journal}");
}
