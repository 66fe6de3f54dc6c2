//! Answer keys from a spreadsheet.

use crate::desk::Desk;

const MODEL: &str =
    "; dialect: world\nGap EQU 1\nRest EQU 0\nGENERATE Gap\nADVANCE Rest\nTERMINATE 1\nSTART 10\n";
const COMMAND: &str = "gpssvm m.gps --variants class.csv --measure AC1 --format csv";

fn desk(table: impl AsRef<[u8]>) -> Desk {
    Desk::new().with("m.gps", MODEL).with("class.csv", table)
}

#[test]
fn a_table_gives_the_same_key_however_it_was_saved() {
    let key = "Студент,Gap,Rest,measure,mean,ci_low,ci_high,replications\nПетренко Олена,2.5,1,AC1,26,,,1\nКоваль Іван,4,0.5,AC1,40.5,,,1\n";
    let plain = "Студент,Gap,Rest\nПетренко Олена,2.5,1\nКоваль Іван,4,0.5\n";
    let european = plain.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    let windows_1251 = |letter: char| {
        if letter == 'І' {
            0xb2
        } else if letter.is_ascii() {
            letter as u8
        } else {
            (letter as u32 - 0x350) as u8
        }
    };
    let tables: [Vec<u8>; 7] = [
        plain.into(),
        plain.replace('\n', "\r").into(),
        format!("\u{feff}{european}").into(),
        european.chars().map(windows_1251).collect(),
        format!("\u{feff}{}", european.replace(';', "\t"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        format!("sep=;\r\nLab 2;;\r\n;;\r\n{european};;\r\n").into(),
        plain.replace("2.5", "\"2,5\"").replace(",4,", ", 4 ,").replace('\n', ",\n").into(),
    ];
    for table in tables {
        assert_eq!(desk(&table).output(COMMAND), key, "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn a_lone_column_may_have_decimal_commas() {
    assert!(desk("Gap\n2,5\n").output(COMMAND).ends_with("\n2.5,AC1,25,,,1\n"));
}

#[test]
fn a_doubtful_table_is_refused_at_its_line() {
    for (table, code, line) in [
        ("Name,Gap\n\nAnn,fast\n", "bad-variants", 3),
        ("Name,Gap\nAnn,\n", "bad-variants", 2),
        ("Name,Gap\nAnn,2,5\n", "bad-variants", 2),
        ("Name,Gap\nAnn,\"1,250\"\n", "bad-variants", 2),
        ("Name,Gap\n", "bad-variants", 1),
        ("Ann,2\n", "bad-variants", 1),
        ("Name,Gapp,Rest\nAnn,2,1\n", "unknown-parameter", 1),
        ("Name,Gap,Pause\nAnn,2,1\n", "unknown-parameter", 1),
    ] {
        let message = desk(table).says(COMMAND, 1, code);
        assert!(message.contains(&format!("class.csv:{line}:")), "{message}");
    }
}

#[test]
fn a_label_stays_text() {
    assert!(desk("Name,Gap\n=SUM(A1),2\n").output(COMMAND).contains("\n'=SUM(A1),2,"));
}

#[test]
fn one_long_label_does_not_widen_every_row() {
    let table = format!("Name,Gap\n{},2\nAnn,3\n", "x".repeat(70_000));
    let output = desk(table).output("gpssvm m.gps --variants class.csv --measure AC1");
    assert!(output.lines().last().is_some_and(|row| row.starts_with(" Ann") && row.len() < 100));
}

#[test]
fn each_variant_has_its_own_best_point() {
    let line = "gpssvm m.gps --variants class.csv --sweep Rest=0..3 --minimize 'ABS(Rest-Gap)'";
    let results = desk("No,Gap\n1,1\n2,3\n").json(line);
    assert_eq!([&results["best"][0]["point"], &results["best"][1]["point"]], [1, 7]);
}
