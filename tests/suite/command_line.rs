//! A single run, and the flags that shape it.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::desk::{Desk, SHOP};

const TWO_ARRIVALS: &str = "GENERATE 10\nDesk SEIZE Clerk\nADVANCE 15\nRELEASE Clerk\nTERMINATE 1\nSTART 2\n";

fn words(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_title_names_what_was_run() {
    let title = |line| Desk::new().output(line).lines().next().unwrap().to_owned();
    assert_eq!(
        title("gpssvm $PWD/shop.gps --seed 7 --set Gap=20"),
        "GPSS Simulation Report - shop.gps, dialect classic, generator pcg, seed 7, Gap=20"
    );
    assert_eq!(
        title("gpssvm bank.gps"),
        "GPSS Simulation Report - bank.gps, dialect world, generator world, seed default"
    );
}

#[test]
fn the_report_has_the_spacing_of_gpss_world() {
    let desk = Desk::new();
    for case in ["native/six-places-and-matrices", "native/default-settings", "blocks/det-parameter-listing"]
    {
        let case = format!("{}/tests/conformance/{case}", env!("CARGO_MANIFEST_DIR"));
        let wanted = std::fs::read_to_string(format!("{case}.report")).unwrap();
        let got = desk.output(&format!("gpssvm '{case}.gps' --dialect world"));
        assert!(got.contains(wanted.trim_end()), "{got}");
    }
}

#[test]
fn the_journal_follows_the_report() {
    let desk = Desk::new()
        .with("m.gps", format!("; dialect: world\nSHOW 1/8\nSHOW -2.5\nSHOW \"hi\"\n{TWO_ARRIVALS}"));
    assert!(desk.output("gpssvm m.gps").ends_with("\nJOURNAL\n0.1250000\n-2.5\n\"hi\"\n"));
    assert_eq!(desk.json("gpssvm m.gps")["journal"][0]["value"], 0.125);
}

#[test]
fn anova_prints_its_tables() {
    let cells = [
        (1, 1, 4.0),
        (1, 2, 5.0),
        (1, 3, 7.0),
        (2, 1, 9.0),
        (2, 2, 8.5),
        (2, 3, 12.0),
        (2, 4, 10.0),
        (3, 1, 3.0),
        (3, 2, 6.0),
    ];
    let data: String = cells
        .iter()
        .map(|(row, column, value)| format!("INITIAL MX$Data({row},{column}),{value}\n"))
        .collect();
    let model = format!(
        "Data MATRIX ,3,4\nINITIAL Data,UNSPECIFIED\n{data}Spread EQU ANOVA(Data,2,1)\n{TWO_ARRIVALS}"
    );
    let lines = words(&Desk::new().with("m.gps", model).output("gpssvm m.gps --dialect world"));
    for row in [
        "A 53.646 2 26.823 9.841 5.14",
        "Error 16.354 6 2.726",
        "Total 70.000 8",
        "2 4 9.875 8.500 12.000 ( 7.855, 11.895 )",
    ] {
        assert!(lines.iter().any(|line| line == row), "{row}: {lines:#?}");
    }
}

#[test]
fn a_set_value_is_as_good_as_an_edit_and_what_is_computed_from_it_follows() {
    let desk = Desk::new().with("edited.gps", SHOP.replace("18", "25"));
    let report = |line| desk.output(line).split_once('\n').unwrap().1.to_owned();
    assert_eq!(report("gpssc shop.gps && gpssvm shop.gbc --set gap=25"), report("gpssvm edited.gps"));
    assert!(words(&report("gpssvm shop.gbc --set Gap=25")).contains(&"CUT 23.000".into()));
}

#[test]
fn a_storage_with_a_number_has_its_capacity_set() {
    let blocks = "GENERATE 9\nENTER 2\nLEAVE 2\nTERMINATE 1\nSTART 1\n";
    for (definition, name) in [("Bay EQU 2\nBay STORAGE 6", "bay"), ("2 STORAGE 6", "S2")] {
        let run = Desk::new()
            .with("m.gps", format!("{definition}\n{blocks}"))
            .json(&format!("gpssvm m.gps --set {name}=9"));
        assert_eq!(run["reports"][0]["storages"][0]["capacity"], 9);
    }
}

#[test]
fn wrong_settings_are_refused() {
    let desk = Desk::new();
    assert!(
        desk.says("gpssvm bank.gps --set Teller=2", 1, "unknown-parameter")
            .contains("did you mean `Tellers`")
    );
    assert!(desk.says("gpssvm bank.gps --set Gap=0,5", 2, "bad-set-flag").contains("Gap=0.5"));
    desk.says("gpssvm bank.gps --set Tellers=0", 1, "bad-capacity");
    desk.says("gpssc bank.gps && gpssvm bank.gbc --dialect classic", 1, "already-compiled");
    for flags in ["--set Gap=17.5", "--sweep Gap=17..18:0.5"] {
        desk.says(&format!("gpssvm shop.gps {flags} > out"), 1, "fractional-time");
        assert_eq!(desk.read("out"), "");
    }
}

#[test]
fn a_fraction_that_is_set_is_never_cut_on_its_way_to_a_classic_time() {
    let desk = |cards: &str| {
        let cards = cards.replace('|', "\n");
        Desk::new().with("m.gps", format!("Gap EQU 4\nGENERATE ,,,1\n{cards}\nTERMINATE 1\nSTART 1\n"))
    };
    for cards in [
        "ASSIGN 1,Gap|ADVANCE P1",
        "INITIAL X$Rest,Gap|ADVANCE 9,X$Rest",
        "Rest VARIABLE Gap+1|ADVANCE V$Rest",
        "Rest VARIABLE 2*X1|SAVEVALUE 1,Gap|ADVANCE V$Rest",
        "Rest MATRIX ,1,1|MSAVEVALUE Rest,1,1,Gap|ADVANCE MX$Rest(1,1)",
    ] {
        desk(cards).says("gpssvm m.gps --set Gap=2.5", 1, "fractional-time");
        desk(cards).output("gpssvm m.gps --set Gap=3");
    }
    desk("Half EQU Gap/2|ASSIGN 1,Half|ADVANCE P1").says(
        "gpssvm m.gps --sweep Gap=2,3",
        1,
        "fractional-time",
    );
    for (cards, end) in [("Rest VARIABLE Gap*60|ADVANCE V$Rest", 150.0), ("ASSIGN 1,Gap|ADVANCE 7", 7.0)] {
        assert_eq!(desk(cards).json("gpssvm m.gps --set Gap=2.5")["reports"][0]["end_time"], end);
    }
}

#[test]
fn a_compiled_lab_describes_itself() {
    let desk = Desk::new();
    let lines = words(&desk.output("gpssc bank.gps && gpssvm bank.gbc --describe"));
    for row in ["Gap value 1", "Tellers capacity 3", "QT$LINE mean time in queue LINE"] {
        assert!(lines.iter().any(|line| line == row), "{row}: {lines:#?}");
    }
    for measure in desk.json("gpssvm bank.gbc --describe")["measures"].as_array().unwrap() {
        desk.output(&format!("gpssvm bank.gbc --measure '{}'", measure["measure"].as_str().unwrap()));
    }
}

#[test]
fn a_model_without_start_needs_a_count_or_an_end() {
    let desk = Desk::new().with("m.gps", "GENERATE 11\nTERMINATE 1\n");
    assert!(desk.says("gpssvm m.gps", 1, "no-start").contains("--start"));
    assert_eq!(desk.json("gpssvm m.gps --start 200")["reports"][0]["end_time"], 2200.0);
    assert_eq!(desk.json("gpssvm m.gps --until 50")["reports"][0]["end_time"], 50.0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_asked_for_the_count() {
    let desk = Desk::new().with("m.gps", "GENERATE 11\nTERMINATE 1\n");
    let screen = desk.output(r"printf 'many\n200\n' | script -qec 'gpssvm m.gps' /dev/null");
    assert!(screen.matches("Termination count:").count() == 2 && screen.contains("2200.000"), "{screen}");
}

#[test]
fn several_starts_take_neither_a_count_nor_a_warmup() {
    let desk = Desk::new().with("m.gps", format!("{TWO_ARRIVALS}START 3\n"));
    for flags in ["--start 5", "--warmup 5"] {
        let message = desk.says(&format!("gpssvm m.gps {flags}"), 1, "several-starts");
        assert!(message.contains("START 2") && message.contains("START 3"), "{message}");
    }
    assert_eq!(desk.json("gpssvm m.gps")["reports"].as_array().unwrap().len(), 2);
}

#[test]
fn a_trace_can_be_narrowed() {
    let desk = Desk::new().with("m.gps", TWO_ARRIVALS);
    let trace = |flags| words(desk.output(&format!("gpssvm m.gps {flags}")).split_once("GPSS").unwrap().0);
    assert_eq!(trace("--trace")[0], "10.000 transaction 1 enters 1 GENERATE (line 1)");
    assert_eq!(
        trace("--trace-block desk --trace-transaction 2"),
        [
            "20.000 transaction 2 is refused by 2 SEIZE (Desk, line 2)",
            "25.000 transaction 2 enters 2 SEIZE (Desk, line 2)"
        ]
    );
    assert_eq!(trace("--trace-from 21 --trace-to 25").len(), 4);
    assert_eq!(desk.json("gpssvm m.gps --trace"), desk.json("gpssvm m.gps"));
}

#[test]
fn a_stop_prints_the_report_so_far() {
    let desk = Desk::new().with("m.gps", "GENERATE 10\nSAVEVALUE 1,(6/(3-XN1))\nTERMINATE 1\nSTART 5\n");
    let done = desk.run("gpssvm m.gps");
    assert!(done.status == 3 && done.stderr.contains("m.gps:2:"), "{done:?}");
    assert!(done.stdout.lines().next().unwrap().ends_with("(partial)") && done.stdout.contains("30.000"));
}

#[test]
fn ctrl_c_prints_the_report_so_far() {
    let desk = Desk::new().with("m.gps", format!("{TWO_ARRIVALS}START 1000000000000\n").replace("15", "5"));
    let mut command = desk.command("exec gpssvm m.gps");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The first report shows that the long run has begun.
    let (mut stdout, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut text).unwrap();
    desk.output(&format!("kill -INT {}", child.id()));
    stdout.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(text.contains("report 2 (partial)"), "{text}");
}

#[test]
fn a_limit_can_be_moved() {
    let desk = Desk::new().with("m.gps", "GENERATE ,,,100\nADVANCE 1\nTERMINATE 1\nSTART 100\n");
    desk.says("gpssvm m.gps --limit transactions=50", 3, "limit-reached");
    desk.output("gpssvm m.gps --limit transactions=1e3");
}

#[test]
fn a_run_as_csv_keeps_its_text_from_being_a_formula() {
    let desk =
        Desk::new().with("m.gps", format!("INITIAL X$Note,\"=1+1\"\nINITIAL X$Debt,-5\n{TWO_ARRIVALS}"));
    let table = desk.output("gpssvm m.gps -o run.csv && cat run.csv");
    for row in [
        "report,section,entity,statistic,value",
        "1,savevalues,NOTE,value,'=1+1",
        "1,savevalues,DEBT,value,-5.0",
        "1,facilities,CLERK,entries,3",
    ] {
        assert!(table.lines().any(|line| line == row), "{row}: {table}");
    }
}

#[test]
fn messages_follow_the_locale_and_the_flags() {
    let desk = Desk::new();
    let says = |line| desk.says(line, 1, "cannot-read");
    assert!(says("LANGUAGE= LC_ALL=uk_UA.UTF-8 gpssvm none.gps").contains("такого файла немає"));
    assert!(says("gpssvm none.gps --lang ru").contains("такого файла нет"));
    assert!(says("gpssvm .").contains("it is a folder"));
    let message: serde_json::Value =
        serde_json::from_str(&desk.run("gpssvm none.gps --message-format json").stderr).unwrap();
    assert_eq!(message["code"], "cannot-read");
    assert_eq!(desk.run("gpssvm bank.gps --warmup 900 --allow warmup-too-long").stderr, "");
    desk.says("gpssvm bank.gps --allow warmup-to-long", 2, "unknown-code");
}

#[test]
fn both_commands_have_completions_and_a_manual_page() {
    let desk = Desk::new();
    for command in ["gpssc", "gpssvm"] {
        assert!(
            desk.output(&format!("source <({command} --completions bash); complete -p {command}"))
                .contains(command)
        );
        assert!(desk.output(&format!("{command} --man")).contains(&format!(".TH {command} 1")));
    }
}
