//! Replications, sweeps and the search for the best point.

use serde_json::{Value, json};

use crate::desk::{BANK, Desk};

/// Divides by zero in about one run in seven.
pub const FRAGILE: &str = "\
Odds EQU 150
GENERATE 10
TEST L RN1,Odds,Fine
SAVEVALUE 1,(1/(XN1-XN1))
Fine TERMINATE 1
START 1
";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn flags_to_repeat(message: &str) -> &str {
    message.split("single run with `").nth(1).unwrap().split('`').next().unwrap()
}

#[test]
fn the_csv_has_a_column_for_each_swept_name() {
    let desk = Desk::new()
        .with("m.gps", "Gap EQU 1\nRest EQU 0\nGENERATE Gap\nADVANCE Rest\nTERMINATE 1\nSTART 10\n");
    let table = desk.output(
        "gpssvm m.gps --sweep Gap=2,3 --sweep Rest=0..1 --measure AC1/4 --replications 2 --format csv",
    );
    let rows = "2,0,AC1/4,5,5,5,2\n2,1,AC1/4,5.25,5.25,5.25,2\n3,0,AC1/4,7.5,7.5,7.5,2\n3,1,AC1/4,7.75,7.75,7.75,2\n";
    assert_eq!(table, format!("Gap,Rest,measure,mean,ci_low,ci_high,replications\n{rows}"));
    assert!(desk.output("gpssvm m.gps --measure -AC1 --format csv").ends_with("'-AC1,-10,,,1\n"));
}

#[test]
fn the_first_replication_is_the_plain_run_with_that_seed() {
    let desk = Desk::new();
    let plain = desk.json("gpssvm shop.gps --seed 5");
    let measured = desk.json("gpssvm shop.gps --seed 5 --replications 1 --measure 'QT$Line'");
    assert_eq!(measured["points"][0]["estimates"][0]["mean"], plain["reports"][0]["queues"][0]["mean_time"]);
}

#[test]
fn each_default_measure_is_the_expression_that_it_is_called() {
    let desk = Desk::new();
    let results = desk.json("gpssvm shop.gps --replications 3");
    let figures = results["points"][0]["estimates"].as_array().unwrap();
    assert_eq!(figures.len(), 8);
    for figure in figures {
        let measured = desk.json(&format!(
            "gpssvm shop.gps --replications 3 --measure '{}'",
            figure["measure"].as_str().unwrap()
        ));
        let mean = number(&measured["points"][0]["estimates"][0]["mean"]);
        assert!((mean - number(&figure["mean"])).abs() < 1e-9, "{figure}: {mean}");
    }
}

#[test]
fn an_entity_that_a_replication_never_met_counts_as_zero() {
    let desk = Desk::new().with("m.gps", "GENERATE 1\nSAVEVALUE (DUniform(1,1,2)),1\nTERMINATE 1\nSTART 1\n");
    let figures = &desk.json("gpssvm m.gps --replications 50")["points"][0]["estimates"];
    assert_eq!([&figures[0]["measure"], &figures[1]["measure"]], ["X1", "X2"]);
    assert!((number(&figures[0]["mean"]) + number(&figures[1]["mean"]) - 1.0).abs() < 1e-12);
}

#[test]
fn results_are_the_same_at_any_number_of_jobs() {
    let desk = Desk::new().with("fragile.gps", FRAGILE);
    for flags in [
        "bank.gps --sweep Tellers=3..4 --precision 9% --warmup auto",
        "fragile.gps --sweep Odds=0,2,150 --replications 2000",
    ] {
        let run = |jobs| format!("{:?}", desk.run(&format!("gpssvm {flags} --format json --jobs {jobs}")));
        assert!(run(1).contains("ci_low"));
        assert_eq!(run(1), run(5));
    }
}

#[test]
fn the_points_of_a_sweep_see_the_same_arrivals() {
    let points = &Desk::new()
        .json("gpssvm bank.gps --sweep Tellers=2,5 --replications 4 --measure 'QC$Line'")["points"];
    assert_eq!(points[0]["estimates"], points[1]["estimates"]);
    assert_ne!(points[0]["estimates"][0]["ci_low"], points[0]["estimates"][0]["ci_high"]);
}

#[test]
fn a_failed_replication_is_repeated_by_the_flags_that_its_message_gives() {
    let desk = Desk::new().with("m.gps", FRAGILE);
    let message =
        desk.says("gpssvm m.gps --sweep Odds=0,150 --replications 200 -o out.json", 3, "replication-failed");
    let flags = flags_to_repeat(&message);
    assert_eq!(desk.run(&format!("gpssvm m.gps {flags}")).status, 3);

    let results: Value = serde_json::from_str(&desk.read("out.json")).unwrap();
    let (sound, failed) = (&results["points"][0], &results["points"][1]);
    assert_eq!((&results["partial"], &sound["replications"]), (&json!(true), &json!(200)));
    assert_eq!(number(&failed["replications"]) + 1.0, number(&failed["failure"]["replication"]));
    assert_eq!(flags, format!("--seed {} --set Odds=150", failed["failure"]["seed"]));
}

#[test]
fn a_failure_in_a_measure_is_repeated_too() {
    let desk = Desk::new();
    let message = desk.says(
        r#"gpssvm bank.gps --replications 99 --measure "1/(Q\$Line 'L' 4)""#,
        3,
        "replication-failed",
    );
    desk.says(&format!("gpssvm bank.gps {}", flags_to_repeat(&message)), 3, "division-by-zero");
}

#[test]
fn a_note_names_the_points_at_which_a_queue_grows() {
    let message = Desk::new().says("gpssvm bank.gps --sweep Gap=0.3,0.4,1 --replications 3", 0, "overload");
    assert!(message.contains("this holds at Gap=0.3; Gap=0.4\n"), "{message}");
}

#[test]
fn precision_adds_replications_until_it_is_reached() {
    let desk = Desk::new();
    let point = &desk.json("gpssvm bank.gps --precision 5% --measure 'QA$Line'")["points"][0];
    let (mean, high) = (number(&point["estimates"][0]["mean"]), number(&point["estimates"][0]["ci_high"]));
    assert!((0.035..=0.05).contains(&((high - mean) / mean)), "{point}");

    let desk = desk.with("m.gps", "GENERATE 1\nTERMINATE 1\nSTART 1\n");
    desk.says("gpssvm m.gps --precision 1% --measure 'Normal(1,0,1)'", 0, "precision-not-reached");
}

#[test]
fn measures_are_taken_after_the_last_start() {
    let desk = Desk::new().with("m.gps", "GENERATE 10\nOut TERMINATE 1\nSTART 2\nRESET\nSTART 3\nCLEAR\n");
    assert!(desk.output("gpssvm m.gps --measure 'N$Out' --format csv").ends_with("N$Out,3,,,1\n"));
}

#[test]
fn a_measure_that_would_quietly_be_zero_is_refused() {
    let desk = Desk::new();
    assert!(
        desk.says("gpssvm shop.gps --measure 'QT$Lien'", 1, "unknown-in-measure")
            .contains("did you mean `Line`")
    );
    desk.says("gpssvm shop.gps --measure 'QT$Joe'", 1, "unknown-in-measure");
    desk.says("gpssvm shop.gps --measure '\"text\"'", 3, "measure-not-a-number");
}

#[test]
fn a_name_alone_is_a_value_or_a_capacity_and_never_a_number_of_an_entity() {
    let desk = Desk::new();
    let table = desk.output("gpssvm bank.gps --sweep Tellers=3,5 --measure '10*tellers+Gap' --format csv");
    assert!(table.ends_with("3,10*tellers+Gap,31,,,1\n5,10*tellers+Gap,51,,,1\n"), "{table}");
    for name in ["Line", "Joe", "Chair"] {
        desk.says(&format!("gpssvm shop.gps --measure '2*{name}'"), 1, "name-in-measure");
    }
}

#[test]
fn the_automatic_warmup_drops_the_time_that_a_system_takes_to_fill() {
    let model = "GENERATE 1\nQUEUE Inside\nADVANCE 100,10\nDEPART Inside\nTERMINATE\nGENERATE 1000\nTERMINATE 1\nSTART 1\n";
    let desk = Desk::new().with("m.gps", model);
    let point = &desk.json("gpssvm m.gps --warmup auto --replications 5 --measure 'QA$Inside'")["points"][0];
    assert!((90.0..=200.0).contains(&number(&point["warmup"])), "{point}");
    assert!((number(&point["estimates"][0]["mean"]) - 100.0).abs() < 0.5, "{point}");
    assert_eq!(desk.json("gpssvm m.gps --warmup auto")["reports"][0]["start_time"], point["warmup"]);
    desk.says("gpssvm bank.gps --set Tellers=1 --warmup auto", 0, "warmup-unsettled");
}

#[test]
fn the_best_point_meets_the_conditions() {
    let desk = Desk::new();
    let best = |flags| {
        desk.json(&format!("gpssvm bank.gps --sweep Tellers=2..6 {flags}"))["best"][0]["point"].clone()
    };
    assert_eq!(best("--minimize Tellers --subject-to 'QT$Line <= 0.4'"), 2);
    assert_eq!(best("--maximize 'SR$Tellers'"), 0);
    assert_eq!(best("--maximize 'SR$Tellers' --subject-to '0 > QT$Line'"), Value::Null);
}

#[test]
fn only_points_that_the_replications_cannot_separate_are_named_with_the_best() {
    // Pairing separates `Tilt`, which is small beside the noise. `Twist` only changes the noise.
    let desk = Desk::new().with("m.gps", format!("Tilt EQU 0\nTwist EQU 0\n{BANK}"));
    let objective = "QA$Line + Tilt/1000 + Twist*Normal(3,0,1)";
    let best = |sweep| {
        desk.json(&format!("gpssvm m.gps --sweep {sweep} --replications 100 --minimize '{objective}'"))["best"][0].clone()
    };
    assert_eq!(best("Tilt=0..2")["indistinguishable"], json!([]));
    assert_eq!(best("Twist=0..1")["indistinguishable"].as_array().unwrap().len(), 1);
}
