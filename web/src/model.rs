//! A model, the files beside it, and the ways to run it.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use gpss_bytecode::{Dialect, Program, is_gbc};
use gpss_compiler::{Compilation, Files};
use gpss_diagnostics::Diagnostic;
use gpss_lab::report::Format;
use gpss_lab::results::Setting;
use gpss_lab::{Description, Plan, diagnosis, picture};
use gpss_vm::{Host, Options, OutsideFolder};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::experiment::Experiment;
use crate::received;
use crate::run::Run;
use crate::speaker::Speaker;
use crate::watch::Watch;

/// The files that the user opened with the model. A browser gives no paths, so they go by name,
/// in any letter case.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Folder(Rc<HashMap<String, Vec<u8>>>);

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        Rc::make_mut(&mut self.0).insert(name.to_lowercase(), bytes);
    }
}

impl Files for Folder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let name = path.rsplit('/').next().unwrap_or(path);
        self.0.get(&name.to_lowercase()).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl Host for Folder {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, OutsideFolder> {
        Ok(Files::read(self, path).ok())
    }

    fn translate(
        &self,
        text: &str,
        dialect: Dialect,
        settings: &gpss_bytecode::Settings,
    ) -> Result<Program, Diagnostic> {
        gpss_compiler::statement(text, dialect, settings)
    }
}

#[derive(Deserialize)]
struct Settings {
    set: Vec<Setting>,
    start: Option<u64>,
    until: Option<f64>,
    seed: Option<u64>,
}

/// All that a simulation is made from.
#[derive(Clone)]
pub struct Setup {
    pub program: Arc<Program>,
    pub plan: Plan,
    pub options: Options,
    folder: Folder,
    pub speaker: Rc<Speaker>,
}

impl Setup {
    pub fn run(&self) -> gpss_lab::Run {
        gpss_lab::Run::new(Arc::clone(&self.program), self.options.clone(), self.host(), Format::Text)
    }

    pub fn host(&self) -> Box<dyn Host> {
        Box::new(self.folder.clone())
    }
}

#[wasm_bindgen]
pub struct Model {
    /// Absent if the model has errors.
    program: Option<Program>,
    diagnostics: Vec<Diagnostic>,
    folder: Folder,
    speaker: Rc<Speaker>,
}

#[wasm_bindgen]
impl Model {
    /// `bytes` are source or a `.gbc`. With no `dialect` the compiler chooses.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8], folder: Folder, dialect: &str, locale: &str) -> Self {
        let options = gpss_compiler::Options { dialect: dialect.parse().ok(), ..Default::default() };
        let Compilation { program, diagnostics, sources } = if is_gbc(bytes) {
            loaded(bytes)
        } else {
            gpss_compiler::compile(name, bytes, &folder, &options)
        };
        Self { program, diagnostics, folder, speaker: Rc::new(Speaker { sources, ..Speaker::new(locale) }) }
    }

    /// The compiler's problems, and what the page needs to know of the model.
    pub fn check(&self) -> String {
        let model = self.program.as_ref().map(|program| {
            let Description { parameters, measures, .. } = Description::of(program);
            json!({
                "needsStart": gpss_lab::lacks_start(program),
                "parameters": parameters,
                "measures": measures,
                "names": program.names,
                "cards": Vec::from_iter(program.blocks.iter().map(|block| program.card(block).to_string())),
            })
        });
        json!({ "problems": self.speaker.problems(&self.diagnostics), "model": model }).to_string()
    }

    /// The `.gbc` file. Of the settings, it keeps the count for START.
    pub fn compiled(&self, settings: &str) -> Result<Vec<u8>, String> {
        Ok(self.started(received::<Settings>(settings).start)?.to_bytes())
    }

    pub fn diagram(&self) -> Result<String, String> {
        Ok(picture::diagram(&self.started(None)?, &[], picture::PAGE_COLUMNS))
    }

    pub fn run(&self, settings: &str) -> Result<Run, String> {
        self.setup(settings).map(Run::new)
    }

    pub fn experiment(&self, settings: &str, design: &str) -> Result<Experiment, String> {
        Experiment::new(self.setup(settings)?, received(design)).map_err(|error| self.speaker.refusal(error))
    }

    pub fn watch(&self, settings: &str) -> Result<Watch, String> {
        self.setup(settings).map(Watch::new)
    }

    fn started(&self, count: Option<u64>) -> Result<Program, String> {
        let mut program =
            self.program.clone().ok_or_else(|| self.speaker.problems(&self.diagnostics).to_string())?;
        if let Some(count) = count {
            gpss_lab::set_start(&mut program, count).map_err(|error| self.speaker.refusal(error))?;
        }
        Ok(program)
    }

    fn setup(&self, settings: &str) -> Result<Setup, String> {
        let Settings { set, start, until, seed } = received(settings);
        let (program, plan) = (Arc::new(self.started(start)?), Plan { set, until, seed, ..Plan::default() });
        let options = plan.options(&program).map_err(|error| self.speaker.refusal(error))?;
        if let Some(error) = gpss_compiler::checks::endless(&program).filter(|_| until.is_none()) {
            return Err(self.speaker.refusal(error));
        }
        Ok(Setup { program, plan, options, folder: self.folder.clone(), speaker: Rc::clone(&self.speaker) })
    }
}

fn loaded(compiled: &[u8]) -> Compilation {
    match Program::from_bytes(compiled) {
        Ok(program) => {
            Compilation { sources: diagnosis::sources(&program), program: Some(program), diagnostics: vec![] }
        }
        Err(error) => Compilation { diagnostics: vec![error], ..Compilation::default() },
    }
}
