# Runs and experiments.
several-starts = `{ $flag }` needs a model with one START, and this one has several
    .help = leave the flag out, or keep one START
    .explain = With several STARTs there is no telling which run a new count or a warm-up is meant
        for. Such a model is run as written, and measures are taken after its last START.
lab-another-start = another START
no-start = the model has no START, so nothing says how long to run it
    .help = give the termination count with `--start N`, or an end time with `--until TIME`
    .explain = In GPSS World the count is often typed into a dialog, and so is not in the file. Use 1
        if a timer ends the run, or else the number of transactions that should finish.

# Parameters.
bad-set-flag = `{ $text }` is not a setting
    .help = write a name, `=` and a number with a decimal point, as in `--set Gap=2.5`
    .explain = `--set NAME=VALUE` gives a number to a name that the model defines with EQU, or to a
        storage as its capacity.
bad-sweep = { $problem ->
        [backwards] the range in `{ $text }` runs backwards
        [step] the step in `{ $text }` is not above 0
       *[form] `{ $text }` is not a sweep
    }
    .help = write it as `NAME=1..8`, `NAME=0.5..2:0.25` or `NAME=2,4,8`
    .explain = A sweep is a name with either a list of values or a rising range. A range includes both
        ends, and its step is 1 unless another follows a colon.
too-many-points = the experiment has more than { $most } points, which is the limit
    .help = take larger steps, or vary fewer names at once
    .explain = Several sweeps make a grid of every combination, so the numbers of their values multiply.
unknown-parameter = the model has no parameter `{ $name }`
    .help = { $known ->
        [none] only a name defined with EQU, or a storage, can be set, and this model has neither
       *[other] these can be set: { $known }
    }
    .explain = The parameters of a model are the names that it defines with EQU and the capacities of
        its storages. `--describe` lists them.
bad-capacity = the storage `{ $name }` cannot have a capacity of { $value }
    .help = a capacity is a whole number, 1 or more
    .explain = A storage holds whole units, so a fraction is refused and never rounded.
set-twice = `{ $name }` is given a value twice
    .help = name it in only one `--set`, `--sweep` or column of variants
    .explain = Two values for one name would leave it unclear which was used.
fixed-generator = `{ $flag }` does not work with `--rng world`
    .help = leave `--rng world` out; a model seeds World's generator with RMULT
    .explain = World's generator is there to repeat GPSS World's reports, so it always starts as World
        does. Seeds and independent replications come from PCG.

# Measures.
unknown-in-measure = `{ $measure }` cannot be measured: the model has no { $entity ->
        [facility] facility
        [storage] storage
        [queue] queue
        [table] table
        [user-chain] user chain
        [savevalue] savevalue
        [block] block
        [variable] variable
        [none] name
       *[other] such entity as
    } `{ $name }`
    .help = `--describe` lists what can be measured
    .explain = GPSS creates an entity for any new name, so a misspelt name would quietly measure 0.
        The letters before `$` say which kind of entity the name must be.
name-in-measure = `{ $measure }` cannot be measured: `{ $name }` alone is only the number of a block or an entity
    .help = write an attribute before it, such as `X${ $name }`, `QT${ $name }` or `N${ $name }`; `--describe` lists them
    .explain = A name alone can be measured if EQU or PLUS gives it a value, or if it is a storage, whose
        name gives its capacity. Any other needs the letters that say what to measure.
measure-not-a-number = the measure `{ $measure }` does not give a number
    .help = measure an expression whose value is a number when the run ends
    .explain = Means and intervals need numbers, and this measure gave a string or had no value.
lab-in-measure = in the measure `{ $measure }`
bad-condition = `{ $text }` is not one comparison
    .help = write it as `QT$Line <= 5`, with `<`, `<=`, `>` or `>=`, and repeat the flag for another
    .explain = `--subject-to` compares two expressions. Each is averaged over the replications, and a
        point counts if the means meet the condition.
best-point = the best point is { $point }{ $rivals ->
        [none] {""}
       *[other] {" "}(these cannot be told from it: { $rivals })
    }
    .help = the text and JSON formats include this in the results
    .explain = CSV has no place for the outcome of `--minimize` or `--maximize`, so it comes as a note.
no-best-point = no point meets the conditions
    .help = widen the sweep, or relax `--subject-to`
    .explain = The best point is chosen only among those whose means meet every `--subject-to`, and
        whose replications did not fail.

# Replications.
lab-at-points = this holds at { $points }
warmup-chosen = MSER-5 chose a warm-up of { $time }
    .help = `--warmup { $time }` gives the same without the pilot runs
    .explain = `--warmup auto` makes a few pilot runs, and drops as much of their start as gives the
        steadiest mean for the number of transactions in queues and equipment.
warmup-too-long = a run ended at { $end }, which is no later than the warm-up's end at { $warmup }
    .help = shorten the warm-up, or make the run longer
    .explain = The warm-up is part of the run, and is not added to it. If the run ends first, its
        statistics still hold the start, or hold nothing.
warmup-unsettled = the model has not settled by the middle of its run{ $point ->
        [none] {""}
       *[other] {" "}at { $point }
    }
    .help = make the run longer, or look for a queue that grows without bound
    .explain = MSER-5 never drops more than half a run. When it would like to, the run is too short or
        the model has no steady state, and the results depend on the length of the run.
precision-not-reached = after { $replications } replications, `{ $measure }` is still less precise than asked
    .help = ask for less, make each run longer, or choose what matters with `--measure`
    .explain = The precision is a share of the mean, so a measure whose mean is near 0 may never reach
        it. The search ends at 100,000 replications, or earlier if it would need far more.
replication-failed = replication { $replication } stopped on an error{ $point ->
        [none] {""}
       *[other] {" "}at { $point }
    }
    .help = repeat it as a single run with `{ $flags }` in place of the experiment's flags
    .explain = Leaving out a failed replication would bias the means, so the work on its point ends
        there. The other points go on, and the results are marked as partial.

# Files of variants and of shares.
bad-variants = { $problem ->
        [no-header] no row of this file names a parameter of the model
        [no-rows] no variants follow the header
        [extra] this row has more cells than the header: `{ $text }` stands in no column
        [empty] this row has no value for `{ $column }`
        [ambiguous] `{ $text }` in the column `{ $column }` could be a fraction or thousands
       *[number] `{ $text }` in the column `{ $column }` is not a number
    }
    .help = { $problem ->
        [no-header] save it as CSV, with a header row that names what to set: { $text }
        [no-rows] add a row for each variant
        [extra] in a file with commas between cells, write fractions with a point
        [ambiguous] write thousands with no mark, or give the fraction a fourth decimal
       *[other] give every parameter a number in every row
    }
    .explain = A file of variants is a table saved as CSV. Its header names parameters of the model, and
        each later row gives them numbers. Other columns, such as a student's name, label the rows.
bad-share = { $problem ->
        [damaged] the share `{ $file }` is damaged or cut short
        [version] the share `{ $file }` was written by version { $other } of gpssvm
        [foreign] `{ $file }` is a share of another experiment than `{ $other }`
        [repeated] `{ $file }` and `{ $other }` are the same share
       *[other] `{ $file }` is not a share of an experiment
    }
    .help = { $problem ->
        [repeated] name each share once
       *[other] write every share with the same model, flags and gpssvm, changing only K in `--shard K/N`
    }
    .explain = `--merge` takes exactly the N files that `--shard 1/N` to `--shard N/N` wrote. Anything
        else would give results that no single run could, so it is refused.
missing-share = of { $of } shares, these are missing: { $missing }
    .help = run each with `--shard K/{ $of }`, and name all the files after `--merge`
    .explain = An experiment can be merged only when all its shares are there.
