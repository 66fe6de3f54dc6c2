//! What beginners get wrong, and what they are told. `tests/mistakes/README.md` describes a case.

use std::fs;
use std::path::Path;

use snapbox::{Data, assert_data_eq};

use crate::desk::Desk;

#[test]
fn each_mistake_is_pointed_at_and_explained() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mistakes");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let models: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "gps")).collect();
    assert!(!models.is_empty());
    for model in models {
        let name = model.file_name().unwrap().to_str().unwrap();
        let desk = Desk::new().with(name, fs::read(&model).unwrap());
        let done = desk
            .run(&format!("gpssc {name} -o m.gbc --allow dialect-chosen; gpssvm m.gbc --limit steps=1e6"));

        let expected = fs::read_to_string(model.with_extension("expect")).unwrap();
        let field =
            |key| expected.lines().find_map(|line| line.strip_prefix(key)).unwrap().split_whitespace();
        assert!(field("exit=").any(|status| status == done.status.to_string()), "{name}: {done:#?}");
        assert!(
            field("line=").any(|line| done.stderr.contains(&format!("{name}:{line}:"))),
            "{name}: {done:#?}"
        );
        assert_data_eq!(done.stderr, Data::read_from(&model.with_extension("stderr"), None).raw());
    }
}
