//! The outlines that GPSS textbooks give the blocks.

use gpss_bytecode::Verb;

/// SVG paths about the block's centre.
#[derive(Clone, Copy)]
pub struct Shape {
    pub outline: &'static str,
    /// The sign of the entity that the block works on.
    pub emblem: &'static str,
    /// How far the shape reaches above and below its centre.
    pub half_height: i32,
    /// How far it reaches to the right, where a jump leaves it.
    pub reach: i32,
    /// It is widest at its centre, so the operands go there.
    pub pointed: bool,
}

const BOX: Shape =
    Shape { outline: "M-74-22H74V22H-74Z", emblem: "", half_height: 22, reach: 74, pointed: false };
const DIAMOND: Shape =
    Shape { outline: "M0-28L80 0 0 28-80 0Z", emblem: "", half_height: 28, reach: 80, pointed: true };

const fn outlined(outline: &'static str) -> Shape {
    Shape { outline, ..BOX }
}

const fn marked(emblem: &'static str, reach: i32) -> Shape {
    Shape { emblem, reach, ..BOX }
}

pub fn shape(verb: Verb) -> Shape {
    use Verb::*;
    match verb {
        Generate => Shape { outline: "M-74 25V-7H-38A44 38 0 0 1 38-7H74V25Z", half_height: 25, ..BOX },
        Terminate => Shape { outline: "M0-30A32 30 0 0 0 0 30A32 30 0 0 0 0-30Z", half_height: 30, ..BOX },

        // A facility is a triangle, a storage half a circle, a queue a circle and a user chain a
        // square. Each points up or stands low on the way in, and the reverse on the way out.
        Seize => marked("M74 22L87-2 100 22Z", 74),
        Release => marked("M74-22L87 2 100-22Z", 74),
        Preempt => marked("M74 22L87 4 100 22ZM80 14H94", 74),
        Return => marked("M74-22L87-4 100-22ZM80-14H94", 74),
        Favail => marked("M74 22V4H100V22ZM74 22L87 4 100 22", 74),
        Funavail => marked("M74-22V-4H100V-22ZM74-22L87-4 100-22", 74),
        Enter => marked("M74 22A14 16 0 0 1 102 22Z", 74),
        Leave => marked("M74-22A14 16 0 0 0 102-22Z", 74),
        Savail => marked("M74 22V4H100V22ZM74 22A13 15 0 0 1 100 22", 74),
        Sunavail => marked("M74-22V-4H100V-22ZM74-22A13 15 0 0 0 100-22", 74),
        Queue => marked("M74 10A12 12 0 0 1 98 10A12 12 0 0 1 74 10Z", 74),
        Depart => marked("M74-10A12 12 0 0 1 98-10A12 12 0 0 1 74-10Z", 74),
        Link => marked("M74 4H92V22H74Z", 74),
        Unlink => marked("M74-22H92V-4H74Z", 74),
        Logic => marked("M74-9H92V9H74ZM78 5L88-5", 92),
        Tabulate => marked("M74 22V-2H82V-14H90V8H98V22Z", 74),
        Mark => marked("M74 0A10 10 0 0 1 94 0A10 10 0 0 1 74 0ZM84-6V0H89", 94),

        Test | Transfer | Examine | Loop => DIAMOND,
        Gate => Shape { emblem: "M80 0A8 8 0 0 1 96 0A8 8 0 0 1 80 0Z", reach: 96, ..DIAMOND },
        Select | Count | Scan => outlined("M-60-22H60L74 0 60 22H-60L-74 0Z"),

        Assign | Savevalue | Msavevalue | Index | Priority | Alter | Plus => {
            outlined("M-52-22H52A22 22 0 0 1 52 22H-52A22 22 0 0 1-52-22Z")
        }
        Split => Shape { outline: "M-40-22H40L80 22H-80Z", reach: 60, ..BOX },
        Assemble => outlined("M-80-22H80L40 22H-40Z"),
        Gather => outlined("M-74-22H74V4L40 22H-40L-74 4Z"),
        Match => outlined("M-74-22H74L54 0 74 22H-74L-54 0Z"),
        Open | Read | Write | Seek | Close => outlined("M-66-22H82L66 22H-82Z"),
        _ => BOX,
    }
}
