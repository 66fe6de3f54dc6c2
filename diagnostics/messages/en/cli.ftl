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
empty-model = `{ $path }` holds no blocks and no commands
    .help = check that the model was saved, and that this is the file you meant
    .explain = The file is empty, or has only comments and procedures, so there is nothing to run.
output-is-input = the output would replace `{ $path }`, which is an input
    .help = give `-o` another name
    .explain = The file named by `-o` is one that the command reads. Writing it would destroy it.
unknown-code = no message has the code `{ $code }`
    .help = a code stands in square brackets at the start of its message
    .explain = `--explain` and `--allow` take the code of a message, such as `unknown-code`.
already-compiled = this file was compiled in the { $dialect } dialect, which cannot be changed now
    .help = leave `--dialect` out, or give it with the model's source
    .explain = The dialect decides how a text is read, so it is settled when the model is compiled.
        A `.gbc` file remembers its own.
unknown-traced-block = the model has no block `{ $name }` to trace
    .help = give a block's label, or its number from the LOC column of the report
    .explain = `--trace-block` narrows a trace to the tries at some blocks, and each must exist.
interrupted = { $kept ->
        [true] interrupted: the results are those so far, and are marked as partial
       *[false] interrupted: nothing was written
    }
    .help = run the command again for the whole results
    .explain = Ctrl-C ends a run early. The report so far is still printed, and the exit status is
        130. A share of an experiment is written only when it is whole.
ask-start = The model has no START. Termination count:
run-progress = clock { $clock }, termination count { $count } (Ctrl-C prints the report so far)
experiment-progress = run { $done } of { $all } (Ctrl-C prints the results so far)
