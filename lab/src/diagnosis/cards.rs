//! Cards to quote, whether or not the program has its source.

use std::collections::BTreeMap;

use gpss_bytecode::{Entity, Program, Role, Site, SourceFile, Statement};

/// A loaded file may claim any place for a card. Those beyond these bounds are not rebuilt.
const LAST_LINE: u32 = 4_000_000;
const LAST_COLUMN: u32 = 200;

/// The program's files. One with no text gets its cards, decompiled, each at its own line and column.
pub fn sources(program: &Program) -> Vec<SourceFile> {
    let mut files = program.files.clone();
    let is_wanted = |site: Site| {
        let lacks_text = program.files.get(site.file as usize).is_some_and(|file| file.text.is_none());
        lacks_text && site.line > 0 && site.column <= LAST_COLUMN
    };
    // A block comes last, so that it wins over a START that was supplied at its place.
    let statements =
        program.commands.iter().chain(&program.blocks).filter(|statement| is_wanted(statement.site));
    let placed: BTreeMap<_, _> = statements.map(|it| ((it.site.file as usize, it.site.line), it)).collect();
    let (mut last, mut lines_left) = ((0, 1), LAST_LINE);
    for ((file, line), statement) in placed {
        let gap = line - if file == last.0 { last.1 } else { 1 };
        let Some(left) = lines_left.checked_sub(gap) else { break };
        (last, lines_left) = ((file, line), left);
        let (card, indent) = (program.card(statement), statement.site.column.saturating_sub(1) as usize);
        let text = format!("{:indent$}{:<9} {}", card.label, card.verb, card.operands).replace('\n', " ");
        files[file]
            .text
            .get_or_insert_default()
            .extend(["\n".repeat(gap as usize).as_str(), text.trim_end()]);
    }
    files
}

/// The card on one line, with no label.
pub fn brief(program: &Program, block: &Statement) -> String {
    let card = program.card(block);
    format!("{} {}", card.verb, card.operands).trim_end().into()
}

/// Operand A as written. In capitals, it is the name under which a snapshot lists that entity.
pub fn subject(program: &Program, block: &Statement) -> String {
    program.operand_text(block.operand(0), Role::Id(Entity::Facility))
}

/// A snapshot's name as the model spells it.
pub fn spelling(program: &Program, name: &str) -> String {
    program.find_name(name).map_or(name, |name| program.name(name)).into()
}
