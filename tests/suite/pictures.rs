//! The block diagram, the charts and the HTML page.

use crate::desk::Desk;

/// The text between each `before` and the `after` that follows it.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Vec<&'a str> {
    text.split(before).skip(1).map(|rest| rest.split(after).next().unwrap()).collect()
}

fn page_of(model: &str) -> String {
    Desk::new().with("m.gps", model).output("gpssvm m.gps --format html")
}

/// The level at each step of the page's last chart, read off against its axis from 0 to `top`.
fn plotted_levels(page: &str, top: f64) -> Vec<f64> {
    let path = between(page, "class=\"area\" d=\"", "\"").pop().unwrap();
    let heights = between(path, "V", "H").into_iter().filter_map(|height| height.parse::<f64>().ok());
    let mut levels: Vec<_> =
        heights.map(|height| ((232.0 - height) / 204.0 * top * 100.0).round() / 100.0).collect();
    levels.dedup();
    levels
}

#[test]
fn the_page_holds_the_report_and_is_the_same_from_a_compiled_model() {
    let desk = Desk::new();
    desk.output("gpssc shop.gps && gpssvm shop.gps -o page.html");
    let page = desk.read("page.html");
    assert_eq!(between(&page, "<pre>\n", "</pre>"), [desk.output("gpssvm shop.gps")]);
    assert_eq!(page, desk.output("gpssvm shop.gbc --format html"));
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
}

#[test]
fn the_diagram_has_the_counts_of_the_last_report() {
    let page = page_of(" GENERATE 10\n ADVANCE 25\n TERMINATE 1\n START 2\n CLEAR\n");
    let entries = between(&page, "class=\"entries\"", "</text>");
    assert_eq!(Vec::from_iter(entries.iter().map(|text| text.split_once('>').unwrap().1)), ["4", "4", "2"]);
}

#[test]
fn a_jump_is_a_line_within_a_column_and_a_name_between_columns() {
    let model = " GENERATE 1\nBack ADVANCE 1\n TRANSFER .5,Back,Away\n GENERATE 9\nAway TERMINATE 1\n";
    let diagram = Desk::new().with("m.gps", model).output("gpssc m.gps --emit diagram");
    assert_eq!(diagram.matches("class=\"block\"").count(), 5);
    // Three arrows run straight down, and one goes back.
    assert_eq!(diagram.matches("class=\"wire\"").count(), 4);
    assert!(diagram.contains(">Away</text>") && !diagram.contains(">Back</text>"));
}

#[test]
fn no_two_blocks_of_a_large_model_share_a_place() {
    let stage = |n| format!("Stage{n} ADVANCE 1\n TEST E 1,1,Stage0\n TRANSFER .5,,Stage{}\n", n / 2);
    let model = format!(" GENERATE 1\n{} TERMINATE 1\n", String::from_iter((0..50).map(stage)));
    let diagram = Desk::new().with("m.gps", model).output("gpssc m.gps --emit diagram");
    let places = between(&diagram, "translate(", ")");
    assert_eq!(std::collections::BTreeSet::from_iter(places).len(), 152);
}

#[test]
fn a_histogram_has_a_bar_for_each_class_and_merges_when_they_are_many() {
    let model = |count| {
        format!("Ages TABLE AC1,10,10,9999\n GENERATE 5\n TABULATE Ages\n TERMINATE 1\n START {count}\n")
    };
    let page = page_of(&model(5));
    assert_eq!(between(&page, "#4a90d9\"><title>", "<"), ["−∞ … 10: 2", "10 … 20: 2", "20 … 30: 1"]);
    let page = page_of(&model(9000));
    let counts =
        between(&page, "#4a90d9\"><title>", "<").into_iter().map(|bar| bar.rsplit(' ').next().unwrap());
    let counts: Vec<u32> = counts.map(|count| count.parse().unwrap()).collect();
    assert!(counts.len() < 100 && counts.iter().sum::<u32>() == 9000);
}

#[test]
fn a_queue_is_plotted_through_a_reset_and_afresh_after_a_clear() {
    let model = " GENERATE 1024\n QUEUE Line\n TERMINATE 1\n";
    assert_eq!(plotted_levels(&page_of(&format!("{model} START 4\n")), 3.0), [0.0, 1.0, 2.0, 3.0]);
    // The one period in which the statistics are reset can only be estimated.
    let reset = plotted_levels(&page_of(&format!("{model} START 2,NP\n RESET\n START 2\n")), 3.0);
    assert!(reset.starts_with(&[0.0, 1.0]) && reset.ends_with(&[2.0, 3.0]) && reset.len() <= 5, "{reset:?}");
    assert_eq!(
        plotted_levels(&page_of(&format!("{model} START 9,NP\n CLEAR\n START 3\n")), 2.0),
        [0.0, 1.0, 2.0]
    );
}

#[test]
fn a_sweep_has_a_curve_for_each_value_of_the_other_parameter() {
    let flags = "--sweep Gap=1,2 --sweep Tellers=3..6 --replications 3 --measure 'QT$Line'";
    let page = Desk::new().output(&format!("gpssvm bank.gps {flags} --format html"));
    assert_eq!(between(&page, "● ", "<"), ["Gap=1", "Gap=2"]);
    assert_eq!(page.matches("r=\"3\"").count(), 8);
}

#[test]
fn the_text_of_a_model_stays_text() {
    let model = " GENERATE 1\n SAVEVALUE 1,\"</pre><b>&\"\n TERMINATE 1\n START 1\n";
    let page = Desk::new().with("<b>.gps", model).output("gpssvm '<b>.gps' --format html");
    assert!(!page.contains("<b>") && page.contains("&#60;/pre&#62;&#60;b&#62;&#38;"));
}

#[test]
fn a_run_that_stops_gives_a_page_marked_partial() {
    let desk = Desk::new().with("m.gps", " GENERATE 1\n ADVANCE (1/X1)\n TERMINATE 1\n START 1\n");
    let done = desk.run("gpssvm m.gps --format html");
    assert!(
        done.status == 3 && done.stdout.contains("class=\"partial\"") && done.stdout.ends_with("</html>")
    );
}
