use super::*;
use crate::Instr::*;
use crate::{Keyword, Library as Builtin, LocalMatrix, SourceFile, TextId};

const ONE: Instr = Integer(1);
const MISSING: NameId = NameId(2);

/// `ADVANCE 1`, `START 1` and a procedure with one argument.
fn program() -> Program {
    let statement = |verb| Statement::new(verb, vec![Operand::Code(vec![ONE])], Site::default());
    Program {
        files: vec![SourceFile::default()],
        names: vec!["Twice".into(), "Amount".into()],
        blocks: vec![statement(Verb::Advance)],
        commands: vec![statement(Verb::Start)],
        procedures: vec![Procedure {
            name: NameId(0),
            is_experiment: false,
            arguments: 1,
            locals: vec![NameId(1)],
            matrices: vec![],
            code: vec![Local(0), JumpUnless(4), ONE, Return, Local(0), Return],
            sites: vec![(0, Site::default()), (4, Site::default())],
        }],
        ..Program::default()
    }
}

#[track_caller]
fn assert_flaw(flaw: Flaw, change: impl FnOnce(&mut Program)) {
    let mut program = program();
    assert_eq!(program.verify(), Ok(()));
    change(&mut program);
    assert_eq!(program.verify(), Err(flaw));
}

#[test]
fn tables() {
    assert_flaw(Flaw::Name, |program| program.names[1] = "TWICE".into());
    assert_flaw(Flaw::Name, |program| program.names[1] = String::new());
    assert_flaw(Flaw::Name, |program| program.names[1] = "\x1b[2J".into());
    assert_flaw(Flaw::Name, |program| program.files[0].name = "a\nb".into());
    assert_flaw(Flaw::Number, |program| program.settings.tolerance = f64::NAN);
}

#[test]
fn statements() {
    assert_flaw(Flaw::Verb, |program| program.blocks[0].verb = Verb::Step);
    assert_flaw(Flaw::Verb, |program| program.commands[0].verb = Verb::Advance);
    assert_flaw(Flaw::Index, |program| program.blocks[0].site.file = 1);
    assert_flaw(Flaw::Index, |program| program.blocks[0].label = Selector::Name(MISSING));
    assert_flaw(Flaw::Label, |program| program.blocks[0].label = Selector::Number(1));
    assert_flaw(Flaw::Label, |program| program.commands[0].verb = Verb::Storage);
    assert_flaw(Flaw::Label, |program| {
        program.blocks[0].label = Selector::Name(NameId(1));
        program.blocks.push(program.blocks[0].clone());
    });
    assert_flaw(Flaw::Operator, |program| program.blocks[0].operator = Some(Keyword::E));
    assert_flaw(Flaw::Operator, |program| program.blocks[0].verb = Verb::Gate);
}

#[test]
fn operands() {
    assert_flaw(Flaw::Operand, |program| program.commands[0].operands.clear());
    assert_flaw(Flaw::Operand, |program| program.blocks[0].operands.resize(3, Operand::Omitted));
    assert_flaw(Flaw::Operand, |program| program.blocks[0].operands[0] = Operand::Keyword(Keyword::All));
    assert_flaw(Flaw::Operand, |program| program.blocks[0].operands[0] = Operand::Class(crate::Sna::Q));
    assert_flaw(Flaw::Operand, |program| program.blocks[0].verb = Verb::Integration);
    assert_flaw(Flaw::Operand, |program| program.commands[0].verb = Verb::Clear);
    assert_flaw(Flaw::Operand, |program| {
        program.commands[0].operands[0] = Operand::Code(vec![Name(NameId(1))]);
    });
}

#[test]
fn the_code_of_an_operand() {
    let cases: &[(Flaw, &[Instr])] = &[
        (Flaw::Stack, &[]),
        (Flaw::Stack, &[ONE, ONE]),
        (Flaw::Stack, &[ONE, Binary(crate::Binary::Add)]),
        (Flaw::Stack, &[ONE, Call(NameId(0), u32::MAX)]),
        (Flaw::Number, &[Real(f64::INFINITY)]),
        (Flaw::Index, &[Text(TextId(0))]),
        (Flaw::Index, &[Name(MISSING)]),
        (Flaw::Index, &[Instr::Sna(crate::Sna::Q, Selector::NamedParameter(MISSING))]),
        (Flaw::Selector, &[Instr::Sna(crate::Sna::Q, Selector::None)]),
        (Flaw::Selector, &[Instr::Sna(crate::Sna::AC1, Selector::Number(1))]),
        (Flaw::Arity, &[ONE, ONE, Library(Builtin::Abs, 2)]),
        (Flaw::Arity, &[Element(MatrixRef::Global(NameId(1)), 0)]),
        (Flaw::Procedure, &[Local(0)]),
        (Flaw::Procedure, &[ONE, Jump(0)]),
        (Flaw::Procedure, &[ONE, Element(MatrixRef::Local(0), 1)]),
    ];
    for &(flaw, code) in cases {
        assert_flaw(flaw, |program| program.blocks[0].operands[0] = Operand::Code(code.to_vec()));
    }
}

#[test]
fn procedures() {
    let edits = [
        (Flaw::Jump, 1, JumpUnless(6)),
        (Flaw::Jump, 1, JumpUnless(3)),
        (Flaw::Stack, 1, Jump(4)),
        (Flaw::Index, 0, Local(1)),
        (Flaw::Index, 1, StoreElement(MatrixRef::Local(0), 1)),
        (Flaw::Procedure, 5, Pop),
    ];
    for (flaw, index, instr) in edits {
        assert_flaw(flaw, |program| program.procedures[0].code[index] = instr);
    }
    assert_flaw(Flaw::Procedure, |program| program.procedures[0].arguments = 2);
    assert_flaw(Flaw::Procedure, |program| program.procedures[0].sites.reverse());
    assert_flaw(Flaw::Procedure, |program| program.procedures.push(program.procedures[0].clone()));
    assert_flaw(Flaw::Procedure, |program| {
        program.procedures[0].matrices.push(LocalMatrix { name: NameId(1), shape: vec![2, 0] });
    });
}
