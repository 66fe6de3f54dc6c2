# The frame of the browser page.
page-name = Name of the model
page-examples = Examples
page-new = New model
page-earlier = Earlier work
page-open = Open…
page-save = Save
page-save-source = Source (.gps)
page-save-compiled = Compiled model (.gbc)
page-save-report = Report (.html)
page-save-diagram = Block diagram (.svg)
page-save-link = Copy a link to this model
page-link-copied = The link is copied. It holds the whole model.
page-bad-link = The link is damaged or cut short. Ask for it again.
page-unreadable = That cannot be read as a file.
page-not-kept = The browser cannot keep this work. Save it before you leave.
page-language = Language
page-theme = Light or dark
page-model = Model
page-diagram = Diagram
page-charts = Charts
page-experiment = Experiment
page-watch = Watch
page-completions = Completions
page-compiled =
    This model is compiled, so it cannot be edited. Set its parameters above and run it.
page-attached = Files that the model can read
page-detach = Remove { $file }
page-written = Files that the model wrote
page-problems = Errors, warnings and notes

# Running.
page-run = Run
page-stop = Stop
page-until = Until time
page-seed = Seed
page-dialect = Dialect
page-dialect-auto = automatic
page-parameters = Parameters
page-needs-start = The model has no START. Give its count here, or a time to run until.
page-progress = Progress
page-at-clock = Clock { $clock }
page-replicated = Replications done: { $done } of { $all }
page-finished = Finished in { $seconds } s
page-stopped = Stopped after { $seconds } s. The results are partial.
page-crashed = the simulator failed, most likely for lack of memory ({ $reason })
page-cut = … Save the report to see the rest.
page-no-report = Press Run, or Ctrl+Enter, and the report appears here.
page-no-model = This needs a model with no errors.
page-no-charts = Run a model that has tables, queues or storages, and their charts appear here.
page-histograms = Histograms
page-levels = Queues and storages over time, averaged over short periods

# Experiments.
page-replications = Replications
page-warmup = Warm-up time
page-sweep = Sweep
page-swept = Parameter to vary
page-values = Its values
page-sweep-help = A name set by EQU, or a storage, and its values: 1..8 or 0.5..2:0.25 or 2,4,8.
page-measures = Measures
page-measures-help =
    One GPSS expression on each line. Leave it empty for the report's main figures.
page-conduct = Run the experiment
page-no-estimates =
    An experiment repeats the run on fresh random numbers, and gives means with 95% intervals.

# The watch view.
page-restart = Restart
page-back = Back
page-step = Next block
page-event = Next event
page-play = Play
page-pause = Pause
page-speed = Speed
page-stop-block = Stop at block
page-stop-time = or time
page-go = Go
page-clock = Clock
page-count = Termination count
page-not-begun = Nothing has moved yet. START has each GENERATE schedule its first transaction.
page-current-events = Current events chain
page-current-events-help = Ready now. The first one moves.
page-future-events = Future events chain
page-future-events-help = Next, the clock jumps to the first.
page-future-events-note = Due
page-waiting = Waiting
page-waiting-help = On neither chain until something wakes them.
page-waiting-note = Where
page-column-number = No.
page-column-priority = Priority
page-column-current = In block
page-column-next = Next block
page-empty = Empty
page-more = and { $count } more
page-entities = Entities
page-chosen = Transaction
page-chosen-help = Press a transaction's number to follow it.
page-fact-place = Where
page-fact-mark-time = Mark time
page-fact-assembly-set = Assembly set
page-story = Latest moves
page-story-clock = The clock jumps from { $from } to { $to }.
page-story-move = { $kind ->
    [arrives] Transaction { $transaction } arrives in block { $block }.
    [leaves] Transaction { $transaction } leaves the model in block { $block }.
    [refused] Block { $block } refuses transaction { $transaction }.
   *[enters] Transaction { $transaction } enters block { $block }.
}
page-story-sequel = Transaction { $transaction } is now { $place }.
page-story-end = The run has ended.
page-place = { $on ->
    [future-events] on the future events chain until { $due }
    [chain] { $entity ->
        [user-chain] on user chain { $name }
       *[other] on the delay chain of { $name }
    }
    [retry] waiting for a change in { $entities }
    [assembly] waiting for its assembly set
    [preempted] preempted, until it gets its facility back
   *[current-events] on the current events chain
}
page-entity = { $entity ->
    [facility] facility
    [storage] storage
    [queue] queue
    [table] table
    [user-chain] user chain
    [logic-switch] logic switch
    [savevalue] savevalue
    [matrix] matrix
    [block] block
    [parameter] parameter
   *[group] group
}
page-state-facility = { $owner ->
    [none] { $available ->
        [false] unavailable
       *[true] free
    }
   *[other] held by { $owner }
}
page-state-storage = { $available ->
    [false] { $used } of { $capacity }, unavailable
   *[true] { $used } of { $capacity } in use
}
page-state-length = { $now } now, peak { $most }

# Blocks, for the editor's help and completion.
about-verb-generate =
    Creates transactions. A: mean gap; B: spread or function; C: first arrival; D: how many; E:
    priority.
about-verb-advance = Delays the transaction. A: mean time; B: spread or function.
about-verb-terminate = Destroys the transaction, and takes A from the termination count.
about-verb-priority = Gives the transaction priority A. With B as BU, it yields to its equals.
about-verb-buffer = Lets the other ready transactions of the same priority move first.
about-verb-mark = Notes the clock in parameter A or, without A, as the transaction's mark time.
about-verb-trace = From here on, each move of the transaction is written to the journal.
about-verb-untrace = Ends the tracing of the transaction.
about-verb-assign =
    Stores B in parameter A; A+ adds and A- subtracts. C: a function that multiplies B.
about-verb-index = Stores the sum of parameter A and B in parameter 1.
about-verb-plus = Evaluates expression A, and stores the result in parameter B.
about-verb-savevalue = Stores B in savevalue A; A+ adds and A- subtracts.
about-verb-msavevalue = Stores D in matrix A at row B, column C; A+ adds and A- subtracts.
about-verb-logic = Sets (S), resets (R) or inverts (I) logic switch A.
about-verb-tabulate = Records a value in table A, with weight B.
about-verb-integration = Turns the integration of variable A on or off. B: ON or OFF.
about-verb-gate =
    Passes the transaction if entity A is in the state named. Otherwise it goes to B, or waits.
about-verb-test =
    Compares A with B (E, NE, L, LE, G, GE). If that fails, the transaction goes to C, or waits.
about-verb-loop = Takes 1 from parameter A, and goes to B while it is above 0.
about-verb-transfer =
    Sends the transaction to B, or with chance A to C. A may also be BOTH, ALL, PICK, FN, P, SBR or
    SIM.
about-verb-execute = Performs block A, then goes on from here.
about-verb-displace =
    Sends transaction number A to block B. C: parameter for its time left; D: exit if there is
    none.
about-verb-count =
    Counts into parameter A the entities B to C that meet the condition. D: value to compare; E:
    SNA class.
about-verb-select =
    Stores in parameter A the first of entities B to C that meets the condition. D: value to
    compare; E: SNA class; F: exit if none does.
about-verb-seize = Takes facility A, or waits until it is free.
about-verb-preempt =
    Takes facility A from its owner. B: PR, by priority; C: where the owner goes; D: parameter for
    its time left; E: RE, for good.
about-verb-release = Gives up facility A.
about-verb-return =
    Gives back facility A after PREEMPT. In PLUS, leaves the procedure with a result.
about-verb-funavail =
    Makes facility A unavailable. B to H: what becomes of its owner and of those who wait.
about-verb-favail = Makes facility A available again.
about-verb-enter = Takes B units (1 by default) of storage A, or waits until they are free.
about-verb-leave = Gives back B units (1 by default) of storage A.
about-verb-sunavail = Makes storage A unavailable.
about-verb-savail = Makes storage A available again.
about-verb-queue =
    Starts to count the transaction's wait in queue A, as B units. It holds nobody back.
about-verb-depart = Ends the transaction's wait in queue A, as B units.
about-verb-link =
    Puts the transaction on user chain A. B: FIFO, LIFO or what to sort by; C: exit while the link
    indicator is off.
about-verb-unlink =
    Sends C transactions from user chain A to block B. D, E: which ones; F: exit if too few.
about-verb-split =
    Makes A copies of the transaction, which start at B. C: parameter that numbers them.
about-verb-adopt = Moves the transaction to assembly set A.
about-verb-assemble = Waits for A members of one assembly set, and lets only the first go on.
about-verb-gather = Waits for A members of one assembly set, and lets them all go on.
about-verb-match = Waits until a member of the same assembly set reaches MATCH block A.
about-verb-join = Adds the transaction, or the number B, to group A.
about-verb-examine = Goes to C unless the transaction, or the number B, is in group A.
about-verb-remove =
    Takes members out of group A. B: how many; C: a number; D, E: which ones; F: alternate exit.
about-verb-alter =
    Sets attribute C to D in B members of group A. E, F: which ones; G: exit if too few.
about-verb-scan =
    Finds a member of group A by B and C, and copies its attribute D to parameter E. F: exit if
    there is none.
about-verb-open = Opens file A as data stream B. C: exit on failure.
about-verb-read = Reads a line of data stream B into parameter A. C: exit at the end.
about-verb-write = Writes A to data stream B. C: exit on failure; D: OFF replaces the line.
about-verb-seek = Moves to line A of data stream B.
about-verb-close =
    Closes and saves data stream B. A: parameter for the error code; C: exit on failure.

# Commands.
about-verb-start = Runs until TERMINATE blocks have used up the count A. B: NP for no report.
about-verb-continue = Goes on with a run that was halted.
about-verb-step = Runs for A block entries.
about-verb-stop = Halts the run when transaction A reaches block B. C: OFF removes the condition.
about-verb-reset = Starts the statistics afresh. Transactions stay where they are.
about-verb-clear =
    Removes all transactions and statistics, and sets the clock to 0. OFF keeps stored values.
about-verb-rmult = Sets the seeds of random streams 1 to 7.
about-verb-report = Prints a report of the present state.
about-verb-show = Writes the value of an expression to the journal.
about-verb-conduct = Runs a PLUS experiment.
about-verb-exit = Ends the session; later commands are not performed.
about-verb-equ = Gives its label a value, which can then be changed as a parameter of the model.
about-verb-initial = Gives savevalue, matrix or logic switch A the first value B.
about-verb-storage = Defines a storage of A units: a group of equal servers.
about-verb-matrix = Defines a matrix of B rows and C columns. A stays empty.
about-verb-table =
    Defines a histogram of A. B: top of the first class; C: class width; D: number of classes.
about-verb-qtable =
    Defines a histogram of the waits in queue A. B: top of the first class; C: class width; D:
    number of classes.
about-verb-variable =
    Defines an expression, read as V$name. The classic dialect cuts each step to a whole number.
about-verb-fvariable = Defines an expression, read as V$name, that is worked out with fractions.
about-verb-bvariable = Defines a condition, read as BV$name: 1 if true, else 0.
about-verb-function =
    Defines a function of A, read as FN$name. B: its type (C, D, E, L, M) and number of points,
    which follow as x,y/x,y.
about-verb-integrate =
    Makes its label change at the rate A. B, D: thresholds; C, E: blocks where crossing one starts
    a transaction.

# Standard numerical attributes.
about-sna-ac1 = The absolute clock.
about-sna-c1 = The time since the last RESET or CLEAR.
about-sna-tg1 = What is left of the termination count.
about-sna-z1 = Free memory.
about-sna-xn1 = The transaction's number.
about-sna-a1 = The transaction's assembly set.
about-sna-pr = The transaction's priority.
about-sna-m1 = The time since the transaction arrived, or last passed MARK.
about-sna-p = A parameter of the transaction.
about-sna-mp = The time since the moment noted in the parameter.
about-sna-n = How many transactions have entered the block.
about-sna-w = How many transactions are in the block now.
about-sna-mb = 1 if a member of the same assembly set waits in the MATCH block.
about-sna-f = 1 if the facility is busy.
about-sna-fv = 1 if the facility is available.
about-sna-fi = 1 if the facility has been preempted.
about-sna-fc = How many times the facility was taken.
about-sna-ft = The mean time for which the facility is held.
about-sna-fr = The facility's utilisation, in thousandths.
about-sna-s = Units of the storage in use.
about-sna-r = Free units of the storage.
about-sna-se = 1 if the storage is empty.
about-sna-sf = 1 if the storage is full.
about-sna-sv = 1 if the storage is available.
about-sna-sc = How many units of the storage have been taken in all.
about-sna-sm = The most units of the storage in use at once.
about-sna-sa = The mean number of the storage's units in use.
about-sna-st = The mean time for which a unit of the storage is held.
about-sna-sr = The storage's utilisation, in thousandths.
about-sna-q = The queue's length now.
about-sna-qc = Entries into the queue.
about-sna-qz = Entries into the queue that did not wait.
about-sna-qm = The queue's greatest length.
about-sna-qa = The queue's mean length.
about-sna-qt = The mean wait in the queue.
about-sna-qx = The mean wait in the queue, of those who had to wait.
about-sna-ch = The user chain's length now.
about-sna-cc = Entries into the user chain.
about-sna-cm = The user chain's greatest length.
about-sna-ca = The user chain's mean length.
about-sna-ct = The mean time on the user chain.
about-sna-tc = How many values the table holds.
about-sna-tb = The mean of the table.
about-sna-td = The standard deviation of the table.
about-sna-gn = The size of the numeric group.
about-sna-gt = The size of the transaction group.
about-sna-ls = 1 if the logic switch is set.
about-sna-x = The value of the savevalue.
about-sna-mx = An element of the matrix: MX$name(row,column).
about-sna-fn = The value of the function.
about-sna-v = The value of the variable.
about-sna-bv = 1 if the Boolean variable is true.
about-sna-rn = A random number from 0 to 999; as a function's argument, from 0 to 1.

# Library procedures.
about-procedure-abs = (x): the magnitude of x.
about-procedure-int = (x): x without its fraction.
about-procedure-sqr = (x): the square root of x.
about-procedure-exp = (x): e to the power x.
about-procedure-log = (x): the natural logarithm of x.
about-procedure-sin = (x): the sine of x radians.
about-procedure-cos = (x): the cosine of x radians.
about-procedure-tan = (x): the tangent of x radians.
about-procedure-atn = (x): the arctangent of x, in radians.
about-procedure-length = (s): the number of characters in s.
about-procedure-catenate = (s, t): s followed by t.
about-procedure-polycatenate = (s, …): all the strings joined.
about-procedure-copies = (s, n): s repeated n times.
about-procedure-left = (s, n): the first n characters of s.
about-procedure-right = (s, n): the last n characters of s.
about-procedure-substring = (s, p, n): n characters of s from position p.
about-procedure-find = (t, s): where t first stands in s, or 0.
about-procedure-word = (s, n): word number n of s.
about-procedure-trim = (s): s without blanks at its ends.
about-procedure-uppercase = (s): s in capitals.
about-procedure-lowercase = (s): s in small letters.
about-procedure-place = (t, s, p): s with t written over it, starting at position p.
about-procedure-align = (t, s, p): s with t written over it, ending at position p.
about-procedure-stringcompare = (s, t): -1, 0 or 1, as s sorts before, with or after t.
about-procedure-string = (x): x as a string.
about-procedure-value = (s): the string s as a number.
about-procedure-datatype = (x): "REAL", "STRING" or "UNSPECIFIED".
about-procedure-queryxnexist = (n): 1 if transaction n exists.
about-procedure-queryxnparameter = (n, k): parameter k of transaction n.
about-procedure-queryxnpriority = (n): the priority of transaction n.
about-procedure-queryxnassemblyset = (n): the assembly set of transaction n.
about-procedure-queryxnm1 = (n): the mark time of transaction n.
about-procedure-open = (n, file): opens the file as data stream n.
about-procedure-read = (n): the next line of data stream n.
about-procedure-write = (n, s): writes the line s to data stream n.
about-procedure-seek = (n, p): moves to line p of data stream n.
about-procedure-close = (n): closes and saves data stream n.
about-procedure-docommand = (s): performs the command s, within an experiment.
about-procedure-anova = (matrix, dimension of replicates, interactions): an analysis of variance.
about-procedure-se_effects = (matrix, generators): the effects in a screening experiment.
about-procedure-uniform = (stream, min, max): the uniform distribution.
about-procedure-duniform = (stream, min, max): the discrete uniform distribution.
about-procedure-exponential = (stream, shift, mean): the exponential distribution.
about-procedure-normal = (stream, mean, deviation): the normal distribution.
about-procedure-lognormal = (stream, shift, mu, sigma): the lognormal distribution.
about-procedure-gamma = (stream, shift, scale, shape): the gamma distribution.
about-procedure-triangular = (stream, min, max, mode): the triangular distribution.
about-procedure-weibull = (stream, shift, scale, shape): the Weibull distribution.
about-procedure-poisson = (stream, mean): the Poisson distribution.
about-procedure-binomial = (stream, n, p): the binomial distribution.
about-procedure-geometric = (stream, p): the geometric distribution.
about-procedure-negbinom = (stream, n, p): the negative binomial distribution.
about-procedure-beta = (stream, min, max, shape, shape): the beta distribution.
about-procedure-pearson5 = (stream, shift, scale, shape): the Pearson type V distribution.
about-procedure-pearson6 = (stream, shift, scale, shape, shape): the Pearson type VI distribution.
about-procedure-invgauss = (stream, shift, scale, shape): the inverse Gaussian distribution.
about-procedure-invweibull = (stream, shift, scale, shape): the inverse Weibull distribution.
about-procedure-extvala = (stream, shift, scale): the smallest extreme value distribution.
about-procedure-extvalb = (stream, shift, scale): the largest extreme value distribution.
about-procedure-laplace = (stream, shift, scale): the Laplace distribution.
about-procedure-loglaplace = (stream, shift, scale, shape): the log-Laplace distribution.
about-procedure-logistic = (stream, shift, scale): the logistic distribution.
about-procedure-loglogis = (stream, shift, scale, shape): the log-logistic distribution.
about-procedure-pareto = (stream, min, shape): the Pareto distribution.
