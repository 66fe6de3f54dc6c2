# Reading a file into a model's text.
file-too-large = this file is larger than { $megabytes } MB, the most that a model may be
    .help = check that it is the right file
    .explain =
        The limit leaves room for about a million cards. A larger file is nearly always something
        else, such as a trace or a data file.
not-a-model = { $kind ->
        [report] this is a simulation report, not a model
        [simulation] this is a simulation saved by GPSS World, not a model
        [compiled] this is a compiled model, not its source
        [word] this is a Word or OpenDocument file, not a model
        [pdf] this is a PDF document, not a model
        [web-page] this is a web page, not a model
        [archive] this is an archive, not a model
        [picture] this is a picture, not a model
       *[binary] this is a binary file, not a model
    }
    .help = { $kind ->
        [report] give the model that it came from, usually a `.gps` file of the same name
        [simulation] give the model that it came from, usually a `.gps` file of the same name
        [compiled] run it with `gpssvm`
        [archive] unpack it, and give the `.gps` file inside
        [picture] type the model into a text file
        [binary] give a `.gps` file; for UTF-16 with no byte order mark add `--encoding utf-16le`
       *[document] copy the model out of it into a text file
    }
    .explain =
        A model is a plain text, an RTF document, or a `.gps` file as GPSS World saves it. World
        also saves reports (`.gpr`) and simulations (`.sim`) under the model's name, and those are
        easily taken for it.
unknown-encoding = there is no encoding called `{ $name }`
    .help = try `utf-8`, `utf-16le`, `windows-1251`, `koi8-r`, `koi8-u` or `cp866`
    .explain =
        The encoding of a plain text is guessed, so `--encoding` is needed only when names or
        comments come out garbled. It takes the names that web pages use.
broken-rich-text = the text in this file is cut short or damaged
    .help = copy or download the file again
    .explain =
        GPSS World and WordPad save a model's text as RTF, which marks its own end. Here that end
        is missing or the markup is broken, so cards may have been lost.
damaged-settings = the settings saved in this file are damaged, so the default ones are used
    .help = the model's text is whole; `gpssc --emit text` prints a clean copy
    .explain =
        GPSS World saves its settings in binary form ahead of the text. A text editor, or git when
        it converts line ends, changes those bytes. The result differs only if the model had
        settings of its own, such as other random streams.
