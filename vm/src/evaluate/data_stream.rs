//! Data streams: lists of lines that a model reads and writes.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use gpss_bytecode::Library;
use rustc_hash::FxHashMap;

use crate::fault::{Fault, Outcome, fail};
use crate::simulation::Simulation;
use crate::text::OVERHEAD;
use crate::value::{Value, whole};

const LONGEST_NAME: usize = 200;
const NAME_TOO_LONG: u32 = 10;
const READ_NOT_OPEN: u32 = 22;
const WRITE_NOT_OPEN: u32 = 32;
const CLOSE_NOT_OPEN: u32 = 43;
const SEEK_NOT_OPEN: u32 = 51;

#[derive(Default)]
pub struct DataStreams {
    open: FxHashMap<u32, DataStream>,
    pub saved: BTreeMap<String, String>,
}

#[derive(Default)]
struct DataStream {
    /// A stream that is only in memory has none.
    path: Option<String>,
    lines: VecDeque<Rc<str>>,
    /// The current line, from 1; 0 until something has moved it from the first.
    position: usize,
    is_written: bool,
    /// What it has been charged against the limit on output.
    bytes: usize,
}

/// The path with `/` between its parts, unless it leaves the folder that it starts in.
fn confined(name: &str) -> Option<String> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_plain = |part: &&str| *part != ".." && !part.contains(|c: char| c == ':' || c.is_control());
    (!name.starts_with(['/', '\\']) && !parts.is_empty() && parts.iter().all(is_plain))
        .then(|| parts.join("/"))
}

/// World stops reading at the first byte that is neither ASCII text nor a line end.
fn lines_of(bytes: &[u8]) -> VecDeque<Rc<str>> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let is_text = |byte: &&u8| matches!(byte, b'\t' | b'\r' | b'\n' | b' '..=b'~');
    let text: String = bytes.iter().take_while(is_text).map(|&byte| char::from(byte)).collect();
    text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(Rc::from).collect()
}

impl Simulation {
    pub(crate) fn call_stream(
        &mut self,
        procedure: Library,
        stream: Value,
        argument: Value,
    ) -> Outcome<Value> {
        let stream = whole(stream.to_number()?);
        if stream < 1.0 {
            fail!(Fault::BadArgument { procedure: procedure.to_string(), arguments: stream.to_string() });
        }
        let stream = stream as u32;
        let number = match procedure {
            Library::Open => self.open_stream(stream, &self.texts.spell(argument)?)?,
            Library::Read => {
                let line = self.read_line(stream)?;
                return self.new_text(line.as_deref().unwrap_or_default());
            }
            Library::Write => self.write_line(stream, self.texts.spell(argument)?, false)?,
            Library::Seek => self.seek_line(stream, whole(argument.to_number()?))?,
            _ => self.close_stream(stream)?,
        };
        Ok(Value::real(number.into()))
    }

    /// A failure's code, unless the model's settings make it an error stop.
    fn stream_failure(&self, stream: u32, code: u32) -> Outcome<u32> {
        if self.settings.stream_errors_stop {
            fail!(Fault::StreamFailed { stream, code });
        }
        Ok(code)
    }

    pub(crate) fn open_stream(&mut self, number: u32, name: &str) -> Outcome<u32> {
        if self.data_streams.open.contains_key(&number) {
            return Ok(0);
        } else if name.len() > LONGEST_NAME {
            return self.stream_failure(number, NAME_TOO_LONG);
        }
        let mut stream = DataStream { lines: [Rc::from("")].into(), ..DataStream::default() };
        if !name.is_empty() {
            let outside = || Fault::PathOutsideFolder { path: name.to_owned() };
            let path = confined(name).ok_or_else(outside)?;
            stream.lines = match self.data_streams.saved.get(&path) {
                Some(text) => lines_of(text.as_bytes()),
                None => lines_of(&self.host.read(&path).map_err(|_| outside())?.unwrap_or_default()),
            };
            stream.path = Some(path);
        }
        let bytes =
            size_of::<DataStream>() + stream.lines.iter().map(|line| line.len() + OVERHEAD).sum::<usize>();
        self.data_streams.open.insert(number, DataStream { bytes, ..stream });
        self.take_output(bytes)?;
        self.spend(200 + bytes as u64 / 4)?;
        Ok(0)
    }

    /// The current line, unless the stream is past its end or not open.
    pub(crate) fn read_line(&mut self, number: u32) -> Outcome<Option<Rc<str>>> {
        let Some(stream) = self.data_streams.open.get_mut(&number) else {
            return self.stream_failure(number, READ_NOT_OPEN).map(|_| None);
        };
        let index = stream.position.saturating_sub(1);
        Ok(stream.lines.get(index).cloned().inspect(|_| stream.position = index + 2))
    }

    /// Inserts the line before the current one, or puts it in that one's place.
    pub(crate) fn write_line(&mut self, number: u32, line: Rc<str>, replaces: bool) -> Outcome<u32> {
        let Some(stream) = self.data_streams.open.get(&number) else {
            return self.stream_failure(number, WRITE_NOT_OPEN);
        };
        let (index, count) = (stream.position.saturating_sub(1), stream.lines.len());
        let (index, added) =
            if replaces { (index, (index + 1).saturating_sub(count)) } else { (index.min(count), 1) };
        let bytes = added.saturating_mul(OVERHEAD).saturating_add(line.len());
        self.take_output(bytes)?;
        self.spend(8 + index.min(count.saturating_sub(index)) as u64 / 16)?;

        let stream = self.data_streams.open.entry(number).or_default();
        if replaces {
            stream.lines.resize(count + added, Rc::from(""));
            stream.lines[index] = line;
        } else {
            stream.lines.insert(index, line);
        }
        (stream.position, stream.is_written) = (index + 2, true);
        stream.bytes += bytes;
        Ok(0)
    }

    /// Returns the former position.
    pub(crate) fn seek_line(&mut self, number: u32, line: f64) -> Outcome<u32> {
        match self.data_streams.open.get_mut(&number) {
            Some(stream) => Ok(std::mem::replace(&mut stream.position, (line as i32).max(1) as usize) as u32),
            None => self.stream_failure(number, SEEK_NOT_OPEN).map(|_| 0),
        }
    }

    pub(crate) fn close_stream(&mut self, number: u32) -> Outcome<u32> {
        let Some(stream) = self.data_streams.open.remove(&number) else {
            return self.stream_failure(number, CLOSE_NOT_OPEN);
        };
        self.return_output(stream.bytes);
        if let Some(path) = stream.path.filter(|_| stream.is_written) {
            // A file costs a disk block, however short it is.
            let cost = |text: &String| text.len() + 4096;
            let text = stream.lines.iter().flat_map(|line| [line, "\r\n"]).collect();
            let bytes = cost(&text);
            let replaced = self.data_streams.saved.insert(path, text);
            self.return_output(replaced.as_ref().map_or(0, cost));
            self.take_output(bytes)?;
        }
        Ok(0)
    }
}

#[test]
fn a_path_stays_inside_its_folder() {
    assert_eq!(confined(r".\runs\first.txt").as_deref(), Some("runs/first.txt"));
    assert!(
        ["../up.txt", "a/../../b", "/etc/hosts", r"C:\data.txt", r"\\host\share", "."].map(confined)
            == [const { None }; 6]
    );
}
