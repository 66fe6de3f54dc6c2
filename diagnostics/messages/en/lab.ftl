# Runs and experiments.
several-starts = `{ $flag }` needs a model with one START, and this one has several
    .help = leave the flag out, or keep one START
    .explain = With several STARTs there is no telling which run a new count or a warm-up is meant
        for. Such a model is run as written, and measures are taken after its last START.
lab-another-start = another START
