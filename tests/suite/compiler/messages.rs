//! Every error of a file is told in one go. The snapshots hold the wording; `cargo insta review` renews them.

use crate::desk::Desk;

fn messages(model: &str) -> String {
    let done = Desk::new().with("m.gps", model).run("gpssc m.gps");
    assert_eq!(done.status, 1);
    done.stderr
}

#[test]
fn cards() {
    let messages = messages(
        "\
Size  FUNCTION  RN1,С2
0,0/1,1
Kind  FUNCTION  RN1,D4
.2,1/.7,2/1,3
Rate  EQU       1,5
      GENЕRATE  12,4
      TEST <    Q$Line,3,Away
Top   SIEZE     Clerk
      SEIZE
      ADVANCE   9 2
      ADVANCE   10+-2
      ADVANCE   Х$Time
      TRANSFER  .5,Top,Nowhere
1Out  ADVANCE   1
      ADVANCE   MX1(1,2))
Away  TERMINATE 1
Away  TERMINATE
",
    );
    insta::assert_snapshot!(messages);
}

#[test]
fn blanks_in_world() {
    let messages = messages(
        "\
      GENERATE  12, 4
      QUEUE     Line wait
      ADVANCE   (Exponential(1,0,4)
      SAVEVALUE Cost,(P1*2)
      TERMINATE 1    Part leaves.
",
    );
    insta::assert_snapshot!(messages);
}

#[test]
fn procedures() {
    let messages = messages(
        "\
PROCEDURE First(Size) BEGIN
  IF Size > 1 THEN BEGIN RETURN 1; END;
  IF (Size == 1) THEN RETURN 2;
  ; a comment
  Size = (1+2;
  Size = 2
  RETURN Size;
END;
PROCEDURE Second() BEGIN
  Again: GOTO Agian;
  RETURN Exponential(1,2);
END;
PROCEDURE Third() BEGIN
  RETURN 1;
GENERATE 1
TERMINATE 1,2
",
    );
    insta::assert_snapshot!(messages);
}
