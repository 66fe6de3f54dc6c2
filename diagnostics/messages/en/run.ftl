# What can stop a run.

run-entity = { $entity ->
        [facility] facility
        [storage] storage
        [queue] queue
        [table] table
        [user-chain] user chain
        [logic-switch] logic switch
        [savevalue] savevalue
        [matrix] matrix
        [function] function
        [variable] variable
        [parameter] parameter
        [block] block
        [random-stream] random stream
       *[other] group
    }
evaluated-here = needed by this card
part-of-loop = part of the loop
division-by-zero = division by zero
    .help = check the divisor with a TEST first; counts such as `N$Label` start at 0
    .explain =
        The right side of / or \ is 0, or the right side of @ is not above 0.
overflow = the result is too large, or is not a real number
    .help = look for a value that grows at every pass, or a power of a negative number
    .explain =
        Numbers go up to about 1e308. A negative number has no fractional power, and 0 has no
        negative one.
bad-argument = `{ $procedure }({ $arguments })` has no value: an argument is out of range
    .help = check the order and the range of the arguments; a distribution takes its stream number first
    .explain =
        A library procedure got arguments for which it is not defined, such as the logarithm of 0,
        or a distribution with a scale of 0. Exponential takes the stream, the shift and the mean,
        in that order.
name-without-value = `{ $name }` has no value yet
    .help = give it one first, as in `{ $name } EQU 10`; a savevalue is read as `X${ $name }`
    .explain =
        A name was used as a number before EQU or a procedure assigned to it.
unspecified-value = this value is UNSPECIFIED, and cannot be computed with
    .help = store a number there first, or end the procedure with `RETURN value`
    .explain =
        INITIAL can make a savevalue or a matrix element UNSPECIFIED, and a procedure that returns
        nothing gives the same. Only DataType accepts it.
string-as-condition = this condition is a string, not a number
    .help = compare strings with `StringCompare(a,b) = 0`
    .explain =
        IF and WHILE need a number: 0 is false, and anything else is true.
no-active-transaction = this needs a transaction, and none is moving
    .help = read parameters, `PR`, `M1` and `XN1` in blocks, not in commands or in GENERATE
    .explain =
        Parameters, the priority and the mark time belong to the transaction that is moving. There
        is none while a command is performed, or while START schedules the first arrivals.
no-such-transaction = there is no transaction { $number }
    .help = ask `QueryXNExist` first
    .explain =
        A QueryXN procedure names a transaction that has not been created yet, or has terminated.
missing-parameter = the transaction has no parameter `{ $name }`
    .help = put `ASSIGN { $name },0` on every path that leads here
    .explain =
        In the world dialect a parameter exists only once something has been stored in it. Each
        transaction has its own, so one that skipped the ASSIGN has none.
entity-not-defined = { run-entity } `{ $name }` has not been defined
    .help = define it with { $entity ->
        [storage] STORAGE
        [table] TABLE
        [matrix] MATRIX
        [function] FUNCTION
       *[other] VARIABLE
    } before START
    .explain =
        Storages, tables, matrices, functions and variables exist only once their command has been
        performed. CONDUCT and SHOW are performed before all of those.
procedure-not-defined = procedure `{ $name }` has not been defined
    .help = define it with PROCEDURE, or correct the spelling
    .explain =
        The run has reached a call of a procedure that is neither in the library nor in the model.
bad-entity-number = there is no { run-entity } { $value }: numbers start at 1
    .help = see where the number comes from: an unset value is 0, and so is what a failed SELECT stores
    .explain =
        An operand computes the number of an entity or a parameter, and the result is not a valid
        number.
label-misused = `{ $name }` is the label of a block, and cannot be anything else
    .help = rename the label, or the other thing
    .explain =
        A label holds the number of its block. It cannot name an entity or a parameter, or be given
        another value.
no-such-block = the model has no block `{ $block }`
    .help = a destination is a label, or a number from 1 to { $blocks }
    .explain =
        A transaction is sent to a label that no block has, or to a computed number that lies
        outside the model.
past-last-block = the transaction has no block to go to after this one
    .help = end the model with TERMINATE
    .explain =
        A transaction goes from block to block until a TERMINATE removes it. This one has reached
        the end of the model.
entered-generate = a transaction tries to enter a GENERATE
    .help = end the segment above with TERMINATE, or move the label to the block after the GENERATE
    .explain =
        GENERATE only creates transactions. None may enter it from another block.
negative-time = the time comes out negative: { $value }
    .help = keep the spread below the mean, and wrap a Normal draw in `Abs(...)`
    .explain =
        The clock cannot go back. A delay or a gap falls below 0 when the spread exceeds the mean,
        when a Normal draw lands in its left tail, or when a difference has its terms the wrong way
        round.
fractional-time = the time { $value } has a fraction, and the classic clock is a whole number
    .help = use a smaller unit of time, or `--dialect world`
    .explain =
        The classic dialect never cuts a fraction that you gave it as a time, in the model or with
        --set.
count-too-small = { $verb } needs a number of at least { $least }, and got { $value }
    .help = see how the operand is computed; its fraction is cut off
    .explain =
        A number of units or copies cannot be negative. A weight, a step, a size or the count of an
        assembly must be at least 1.
already-owner = the transaction asks for facility `{ $facility }`, which it has not released
    .help = release it before coming back to this block
    .explain =
        A transaction that owns a facility, or has been preempted from it, cannot seize it again: it
        would wait for itself.
not-owner = the transaction cannot release facility `{ $facility }`: { $owner ->
        [0] nobody owns it
       *[other] transaction { $owner } owns it
    }
    .help = check the name, and that this transaction passed its SEIZE
    .explain =
        Only the transaction that seized a facility can release it. A copy made by SPLIT owns
        nothing.
destroyed-owner = the transaction is destroyed while it owns facility `{ $facility }`
    .help = put `RELEASE { $facility }` before this block
    .explain =
        TERMINATE and ASSEMBLE release nothing. If the owner were destroyed, nobody could ever
        release the facility.
above-capacity = the transaction asks for { $units } units of storage `{ $storage }`, which has { $capacity } in all
    .help = raise the capacity, or ask for fewer units in operand B
    .explain =
        A demand above the whole capacity could never be met, however long the transaction waited.
leave-too-many = LEAVE gives back { $units } to storage `{ $storage }`, which has { $used } in use
    .help = give LEAVE the same operand B as its ENTER, and check that no path skips the ENTER
    .explain =
        A storage cannot get back more units than are in use.
depart-too-many = DEPART takes { $units } out of queue `{ $queue }`, which holds { $content }
    .help = check the name and operand B, and that no path skips the QUEUE
    .explain =
        The content of a queue cannot fall below 0. Each DEPART needs an earlier QUEUE with the same
        name.
never-retried = the transaction is refused here, and nothing could ever let it through
    .help = give the TEST a label to go to as operand C, or test a savevalue
    .explain =
        A TEST with no operand C makes the transaction wait until something that it read changes.
        Parameters, user variables and random numbers wake nobody, so the wait would never end.
operands-clash = operands { $operands } of this { $verb } do not go together as they are written
    .help = one of them needs the other, or rules it out: see the block in the language reference
    .explain =
        Some operands have a meaning only beside another. For instance, PREEMPT with RE removes the
        owner, and so needs operand C to say where it goes.
wrong-block = block { $block } ({ $verb }) cannot be named here
    .help = MATCH, `MB` and GATE M name a MATCH block; EXECUTE names any block but an EXECUTE
    .explain =
        Two MATCH blocks name each other by their labels, and only a MATCH block has relatives
        waiting in it.
bad-index = matrix `{ $matrix }` has no element [{ $indices }]: its size is [{ $shape }]
    .help = indices start at 1, with the row first
    .explain =
        Each index of a matrix runs from 1 to the size that MATRIX gave it, and there is one index
        for each dimension.
wrong-argument-count = `{ $name }` takes { $expected } { $expected ->
        [one] argument
       *[other] arguments
    }, and is given { $given }
    .help = make the call agree with the PROCEDURE line
    .explain =
        A call gives exactly one value for each argument that the procedure declares.
wrong-variable-kind = variable `{ $name }` is read with the wrong SNA
    .help = read it with `{ $right }`
    .explain =
        A BVARIABLE is read with BV, and a VARIABLE or an FVARIABLE with V.
circular-definition = `{ $name }` is defined in terms of itself, so it has no value
    .help = a variable is a formula, not a store: keep a running value in a savevalue
    .explain =
        A variable or a function is worked out anew at each use. If it needs itself, directly or
        through others, that never ends.
outside-list = function `{ $function }` has no point { $value }: its list runs from 1 to { $points }
    .help = add points, or use type D or E, which accept any argument
    .explain =
        A function of type L or M takes its argument as a position in its list.
zero-class-width = the classes of table `{ $table }` have a width of 0
    .help = give the width in operand C of TABLE
    .explain =
        A TABLE has four operands: the value, the top of the first class, the width of a class and
        the number of classes.
no-transactions-left = no transaction can move any more, and the termination count is still { $count }
    .help = let more transactions arrive, free those that wait, or lower the count in START
    .explain =
        The run ends when TERMINATE blocks bring the count to 0. Before that happened, every
        GENERATE reached its limit and every transaction either left or began a wait that nothing
        can end.
clock-stands-still = the clock no longer moves: { $steps } steps have been taken at one moment
    .help =
        put an ADVANCE in the loop or give it a way out; to wait, use TEST or GATE with no exit.
        If the work is real, raise the limit with `--limit steps=N`
    .explain =
        Only ADVANCE and GENERATE take time. A transaction that goes round a loop without them keeps
        every other from moving, so what it waits for never happens. An endless WHILE does the same.
limit-reached = { $limit ->
        [transactions] more than { $most } transactions are in the model at once
        [cells] entities, parameters, tables and matrices need more than { $most } cells
        [recursion] more than { $most } procedure calls are in progress at once
        [string-length] a string is longer than { $most } bytes
        [output] strings, data streams and output take more than { $most } bytes
       *[steps] more than { $most } steps were taken at one moment
    }
    .help = if the model really needs more, run it with `--limit { $limit }=N`
    .explain =
        A run may use only so much, so that a mistake cannot take all the memory of the computer.
        The limits lie far above what real models need, so look first for something that grows
        without end.
stream-failed = data stream { $stream } failed with code { $code }
    .help = open the stream before using it, and check the file's name
    .explain =
        The model's settings make a failure on a data stream stop the run. Codes 10 to 12 come from
        OPEN, 21 and 22 from READ, 31 and 32 from WRITE, 41 and 43 from CLOSE, and 51 from SEEK.
path-outside-folder = `{ $path }` lies outside the model's folder
    .help = put the file beside the model, and give its bare name
    .explain =
        A model reads only below its own folder and writes only below MODEL.out, so that it is safe
        to run one that somebody sent you.
not-in-experiment = DoCommand works only in an experiment, between its runs
    .help = call it from an EXPERIMENT, and start that with CONDUCT
    .explain =
        DoCommand performs commands such as START and CLEAR, so a block cannot call it in the middle
        of a run.
experiment-misused = `{ $name }` cannot be started this way
    .help = CONDUCT starts an EXPERIMENT, one at a time; an expression calls a PROCEDURE
    .explain =
        An experiment controls whole runs, so only CONDUCT starts it, and never from inside another.
        CONDUCT cannot start an ordinary procedure.
bad-command-string = DoCommand cannot perform `{ $text }`
    .help = the string must be one whole statement, spelt as it would be in a model
    .explain =
        The string given to DoCommand is compiled when the experiment gets there. When it is built
        from pieces, a missing blank is the usual cause.
integration-failed = `{ $name }` changes too fast to be integrated
    .help = check the sign and the scale of its derivative
    .explain =
        INTEGRATE shortens its step until the error is within the tolerance. If the variable shoots
        off to infinity, no step is short enough.
dead-random-stream = this random stream gives only zeros
    .help = give RMULT a seed above 0
    .explain =
        GPSS World's generator multiplies its state, so from a seed of 0 it never gets anywhere.
