//! Undoes what editors, word processors and PDF viewers do to a model's text.

const DOUBLE_QUOTES: [char; 7] = ['"', '“', '”', '„', '‟', '«', '»'];
const CONTROL_Z: char = '\x1A';

/// Gives `\n` line ends, and the plain blanks, dashes and quotes that were typed. Strings keep their text.
pub fn straighten(text: &str) -> String {
    let text = text.replace('\0', "");
    let text = text.trim_end_matches([CONTROL_Z, '\r', '\n']).replace("\r\n", "\n");
    let mut plain = String::with_capacity(text.len() + 1);
    for line in text.split(['\n', '\r', '\x0B', '\u{85}', '\u{2028}', '\u{2029}']) {
        straighten_line(line, &mut plain);
        plain.push('\n');
    }
    plain
}

fn straighten_line(mut line: &str, plain: &mut String) {
    while let Some((before, after)) = line.split_once(DOUBLE_QUOTES) {
        straighten_code(before, plain);
        plain.push('"');
        // Curly quotes inside straight ones are text.
        let straight = line[before.len()..].starts_with('"').then(|| after.split_once('"')).flatten();
        line = match straight.or_else(|| after.split_once(DOUBLE_QUOTES)) {
            Some((string, rest)) => {
                plain.extend([string, "\""]);
                rest
            }
            None => after,
        };
    }
    straighten_code(line, plain);
}

fn straighten_code(code: &str, plain: &mut String) {
    for character in code.chars() {
        match character {
            // Form feed, soft hyphen, and characters of no width.
            '\x0C' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => {}
            '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}' => plain.push(' '),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '‘' | '’' | '‚' | '′' => plain.push('\''),
            '∗' => plain.push('*'),
            'ﬀ' => plain.push_str("ff"),
            'ﬁ' => plain.push_str("fi"),
            'ﬂ' => plain.push_str("fl"),
            'ﬃ' => plain.push_str("ffi"),
            'ﬄ' => plain.push_str("ffl"),
            other => plain.push(other),
        }
    }
}
