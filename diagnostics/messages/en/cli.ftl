# Files and flags.
cannot-read = cannot read `{ $path }`: { $cause ->
        [missing] there is no such file
        [folder] it is a folder, not a file
        [denied] you have no permission to read it
        [too-large] it is larger than the limit of 32 MiB
       *[other] { $reason }
    }
    .help = { $cause ->
        [folder] name a file inside it
       *[other] check that this is the file you meant
    }
    .explain = A file named on the command line could not be read. A path without a folder is
        looked up in the current folder.
cannot-write = cannot write `{ $path }`: { $cause ->
        [missing] its folder does not exist
        [folder] it is a folder, not a file
        [denied] you have no permission to write there
        [full] the disk is full
        [too-large] the system does not allow so large a file
       *[other] { $reason }
    }
    .help = { $cause ->
        [full] free some space, or write somewhere else
       *[other] write somewhere else
    }
    .explain = An output could not be written. A file is written whole or not at all, so an earlier
        file of that name is left as it was.
output-is-input = the output would replace `{ $path }`, which is an input
    .help = give `-o` another name
    .explain = The file named by `-o` is one that the command reads. Writing it would destroy it.
unknown-code = no message has the code `{ $code }`
    .help = a code stands in square brackets at the start of its message
    .explain = `--explain` and `--allow` take the code of a message, such as `unknown-code`.
