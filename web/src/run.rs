//! A single run, done in slices.

use gpss_lab::picture::Album;
use gpss_lab::report::run_page;
use gpss_lab::results::Heading;
use gpss_vm::{Status, Stop};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::model::Setup;
use crate::{BUDGET, IN_MEMORY};

#[wasm_bindgen]
pub struct Run {
    setup: Setup,
    run: gpss_lab::Run,
    album: Album,
    text: Vec<u8>,
    status: Result<Status, Box<Stop>>,
    /// The highest termination count seen, against which progress is shown.
    full_count: i64,
}

impl Run {
    pub(crate) fn new(setup: Setup) -> Self {
        let mut run = setup.run();
        let mut album = Album::default();
        album.follow(&mut run.simulation, Status::Running);
        Self { setup, run, album, text: Vec::new(), status: Ok(Status::Running), full_count: 0 }
    }
}

#[wasm_bindgen]
impl Run {
    /// False once the run has ended.
    pub fn advance(&mut self) -> bool {
        self.status = self.run.advance(BUDGET, &mut self.text).expect(IN_MEMORY);
        self.full_count = self.full_count.max(self.run.simulation.termination_count());
        let Ok(status) = self.status else { return false };
        self.album.follow(&mut self.run.simulation, status);
        status != Status::Finished
    }

    pub fn progress(&self) -> String {
        let simulation = &self.run.simulation;
        let counted = 1.0 - simulation.termination_count() as f64 / self.full_count as f64;
        let timed = self.setup.options.until.map_or(0.0, |until| simulation.clock() / until);
        let text = self.setup.speaker.say("page-at-clock", json!({ "clock": simulation.clock().floor() }));
        json!({ "text": text, "share": Some(counted.max(timed)).filter(|&share| share > 0.0) }).to_string()
    }

    /// Ends the run where it is.
    pub fn outcome(&mut self) -> String {
        let Setup { program, speaker, .. } = &self.setup;
        let partial = self.is_partial();
        if partial {
            self.album.take(&self.run.simulation);
        }
        if partial { self.run.abandon(&mut self.text) } else { self.run.finish(&mut self.text) }
            .expect(IN_MEMORY);
        let stop = self.status.clone().err().map(|stop| self.run.explain(*stop, self.setup.host()));
        let mut problems = Vec::from_iter(stop);
        problems.extend(self.run.take_warnings());
        let pictures = self.album.pictures(program);
        json!({
            "text": String::from_utf8_lossy(&self.text),
            "partial": partial,
            "problems": speaker.problems(&problems),
            "pictures": pictures,
            "files": self.run.simulation.files(),
        })
        .to_string()
    }

    /// The HTML page, once there is an outcome.
    pub fn page(&self) -> String {
        let Setup { program, options, .. } = &self.setup;
        let (text, pictures) = (String::from_utf8_lossy(&self.text), self.album.pictures(program));
        run_page(&Heading::new(program, options), self.is_partial(), &text, &pictures)
    }

    fn is_partial(&self) -> bool {
        self.status != Ok(Status::Finished)
    }
}
