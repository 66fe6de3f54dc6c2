//! Every place where the model names an entity or takes the value of a name.

use gpss_bytecode::{
    Constants, Entity, Instr, MatrixRef, NameId, Program, Role, Selector, Site, Sna, Statement, Verb,
};

/// An entity of some kind: by number where its name is a constant, else by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Number(u32),
    Name(NameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Defines,
    Changes,
    Reads,
}

/// Where some code stands. A procedure has no statement.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub site: Site,
    pub statement: Option<&'a Statement>,
}

pub struct Mention<'a> {
    pub entity: Entity,
    /// As written. An entity that is computed has none.
    pub spelling: Option<Key>,
    /// An entity that is computed, or whose name changes its value, has none.
    pub key: Option<Key>,
    pub effect: Effect,
    pub sna: Option<Sna>,
    pub origin: Origin<'a>,
}

/// A name whose value is taken.
pub struct Value<'a> {
    pub name: NameId,
    pub role: Role,
    pub origin: Origin<'a>,
}

pub struct Mentions<'a> {
    pub constants: Constants,
    pub entities: Vec<Mention<'a>>,
    pub values: Vec<Value<'a>>,
    pub calls: Vec<(NameId, Origin<'a>)>,
    /// Names that take a system number without naming any entity there.
    pub numbered: Vec<NameId>,
    /// Every operand and every statement of a procedure.
    pub code: Vec<(&'a [Instr], Origin<'a>)>,
}

impl Origin<'_> {
    pub fn verb(self) -> Option<Verb> {
        self.statement.map(|statement| statement.verb)
    }
}

impl Mention<'_> {
    pub fn name(&self) -> Option<NameId> {
        if let Some(Key::Name(name)) = self.spelling { Some(name) } else { None }
    }
}

impl Key {
    pub fn of_selector(selector: Selector) -> Option<Self> {
        match selector {
            Selector::Number(number) => Some(Self::Number(number)),
            Selector::Name(name) => Some(Self::Name(name)),
            _ => None,
        }
    }

    pub fn of_code(code: &[Instr]) -> Option<Self> {
        match *code {
            [Instr::Name(name) | Instr::NameNumber(name)] => Some(Self::Name(name)),
            [Instr::Integer(number)] => number.try_into().ok().map(Self::Number),
            _ => None,
        }
    }
}

impl<'a> Mentions<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut mentions = Self {
            constants: Constants::new(program),
            entities: Vec::new(),
            values: Vec::new(),
            calls: Vec::new(),
            numbered: Vec::new(),
            code: Vec::new(),
        };
        program.blocks.iter().chain(&program.commands).for_each(|statement| mentions.statement(statement));
        for procedure in &program.procedures {
            let ends =
                procedure.sites.iter().skip(1).map(|&(end, _)| end as usize).chain([procedure.code.len()]);
            for (&(start, site), end) in procedure.sites.iter().zip(ends) {
                let code = procedure.code.get(start as usize..end).unwrap_or_default();
                mentions.scan(code, Role::Value, Origin { site, statement: None });
            }
        }
        mentions
    }

    /// Which entity a spelling means, if that is known.
    pub fn resolve(&self, spelling: Option<Key>) -> Option<Key> {
        match spelling? {
            Key::Name(name) if self.constants.is_defined(name) => {
                self.constants.value(&[Instr::Name(name)]).map(|number| Key::Number(number as u32))
            }
            key => Some(key),
        }
    }

    fn add(&mut self, entity: Entity, spelling: Option<Key>, effect: Effect, origin: Origin<'a>) {
        let key = self.resolve(spelling);
        self.entities.push(Mention { entity, spelling, key, effect, sna: None, origin });
    }

    fn statement(&mut self, statement: &'a Statement) {
        let origin = Origin { site: statement.site, statement: Some(statement) };
        if let Some(entity) = statement.verb.defines() {
            self.add(entity, Key::of_selector(statement.label), Effect::Defines, origin);
        }
        if statement.verb == Verb::Index {
            self.add(Entity::Parameter, Some(Key::Number(1)), Effect::Changes, origin);
        }
        for (at, (operand, slot)) in statement.operands.iter().zip(statement.slots()).enumerate() {
            let (code, spelling) = (operand.code(), Key::of_code(operand.code()));
            let entity = match slot.role {
                _ if code.is_empty() => continue,
                Role::Ignored => continue,
                Role::Id(entity) => Some(entity),
                Role::Destination => Some(Entity::Block),
                _ => None,
            };
            let is_range = matches!((statement.verb, at), (Verb::Count | Verb::Select, 1 | 2));
            let takes_number = statement.verb == Verb::Initial
                || (statement.verb == Verb::Function && at > 0 && at % 2 == 0);
            if let Some(entity) = entity {
                self.add(entity, spelling.filter(|_| !is_range), effect(statement.verb, at), origin);
            }
            match spelling {
                Some(Key::Name(name)) if is_range || (takes_number && entity.is_none()) => {
                    self.numbered.push(name)
                }
                Some(_) if entity.is_some() => {}
                _ => self.scan(code, slot.role, origin),
            }
        }
    }

    fn scan(&mut self, code: &'a [Instr], role: Role, origin: Origin<'a>) {
        self.code.push((code, origin));
        for &instr in code {
            match instr {
                Instr::Name(name) => self.values.push(Value { name, role, origin }),
                Instr::NameNumber(name) => self.numbered.push(name),
                Instr::Call(name, _) => self.calls.push((name, origin)),
                Instr::Element(MatrixRef::Global(name), _)
                | Instr::StoreElement(MatrixRef::Global(name), _) => {
                    self.add(Entity::Matrix, Some(Key::Name(name)), Effect::Reads, origin);
                }
                Instr::Sna(sna, selector) => self.sna(sna, selector, origin),
                _ => {}
            }
        }
    }

    fn sna(&mut self, sna: Sna, selector: Selector, origin: Origin<'a>) {
        let Some(entity) = sna.entity() else { return };
        let spelling = Key::of_selector(selector);
        let key = self.resolve(spelling);
        self.entities.push(Mention { entity, spelling, key, effect: Effect::Reads, sna: Some(sna), origin });
        let through = match selector {
            Selector::Parameter(number) => Key::Number(number),
            Selector::NamedParameter(name) => Key::Name(name),
            _ => return,
        };
        self.add(Entity::Parameter, Some(through), Effect::Reads, origin);
    }
}

/// What the verb does to the entity that this operand names.
fn effect(verb: Verb, operand: usize) -> Effect {
    match (verb, operand) {
        (
            Verb::Gate
            | Verb::Qtable
            | Verb::Loop
            | Verb::Index
            | Verb::Unlink
            | Verb::Examine
            | Verb::Remove,
            _,
        )
        | (Verb::Transfer, 1)
        | (Verb::Count | Verb::Select, 1 | 2)
        | (Verb::Scan, 0..4)
        | (Verb::Alter, 0 | 4) => Effect::Reads,
        _ => Effect::Changes,
    }
}
