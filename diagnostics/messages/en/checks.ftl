# What the checks find before a run.

checks-entity = { $entity ->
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
   *[other] group
}

## Names

undefined-label = no block is labelled `{ $name }`
    .help = put the label in front of the block that you mean, or correct its spelling here
    .explain =
        An operand names a block, and no block has that label. In the classic dialect this is an
        error. In the world dialect the model runs until a transaction needs the label.
undefined-entity = { $entity ->
        [storage] storage `{ $name }` has no capacity, because no STORAGE defines it
       *[other] { checks-entity } `{ $name }` is never defined
    }
    .help = add a line such as `{ $card }`{ $entity ->
        [function] , with its points on the next line
       *[other] {""}
    }
    .explain =
        Facilities and queues appear when they are first used. Storages, tables, matrices, functions
        and variables do not: each needs a command, with its name as the label, before START.
undefined-name = `{ $name }` is never given a value
    .help = give it one before START, as in `{ $name } EQU 10`; if it is a comment, put `;` before it
    .explain =
        A name is used as a number, but no EQU and no procedure assigns to it. The run stops when it
        first needs the value.
undefined-procedure = there is no procedure `{ $name }`
    .help = define it with PROCEDURE, or correct the spelling
    .explain =
        An expression calls a procedure that is neither in the library nor in the model. The run stops
        at the first call.
defined-too-late = `{ $name }` is defined after START, so it does not exist during the run
    .help = move this { $verb } above START
    .explain =
        Commands are performed in order, and START does not finish until its run has ended. What is
        defined below the last START comes too late for it.
label-as-entity = `{ $name }` labels a block, so it cannot name anything else
    .help = rename the label, or the other thing
    .explain =
        A label stands for the number of its block. A facility, queue, savevalue or parameter with
        the same name stops the run when it is first used.
name-as-value = `{ $name }` alone is the serial number of the { checks-entity }, not its value
    .help = that number is 10000 or more; the value is read through an SNA, with `$`
    .explain =
        Every named entity gets a number, from 10000 up, and its bare name stands for that number.
        To read a variable, function, savevalue or parameter, write V$, FN$, X$ or P$ before the name.
sna-as-name = `{ $written }` is not a name: it reads { checks-entity } `{ $name }`, and the result is taken as a number
    .help = write `{ $name }` alone, or choose a name that is not an SNA
    .explain =
        Q1, F1, S1, X1 and P1 are SNAs: Q1 is the length of queue 1. Where a block needs to know which
        entity is meant, write just the number or the name. Otherwise it usually gets 0, and the run stops.
misread-variable = `{ $name }` is defined by { $verb }, and cannot be read this way
    .help = read a BVARIABLE with BV, and a VARIABLE or FVARIABLE with V
    .explain =
        Arithmetic and Boolean variables have SNAs of their own. Using one for the other stops the run.
never-changed = { $entity ->
        [queue] nothing ever joins queue `{ $name }`, so it is always empty
        [facility] nothing ever seizes facility `{ $name }`, so it is always free
        [user-chain] nothing is ever linked to user chain `{ $name }`, so it is always empty
        [table] nothing is ever recorded in table `{ $name }`
        [parameter] nothing ever assigns parameter `{ $name }`, so { $dialect ->
            [classic] it is always 0
           *[world] reading it stops the run
        }
        [savevalue] nothing ever sets savevalue `{ $name }`, so it is always 0
        [logic-switch] nothing ever sets logic switch `{ $name }`, so it is always reset
       *[other] nothing ever joins group `{ $name }`, so it is always empty
    }
    .help = { $entity ->
        [table] add `TABULATE { $name }` where the value should be taken
       *[other] a different name or number means a different { checks-entity }: check this one
    }
    .explain =
        The model reads an entity that none of its blocks changes. Usually the name is misspelt, or a
        number stands for a name: Q1 is queue number 1, not the first queue that the model names.
similar-names = `{ $name }` differs from `{ $other }` by one slip, and makes a second { checks-entity }
    .help = if they are one and the same, spell them alike
    .explain =
        Facilities, queues and user chains appear when they are first named, so a misspelt name makes a
        new one. The model then runs with two servers where one was meant.

## Paths

runs-into-generate = { $why ->
        [next] transactions that leave this { $verb } would enter a GENERATE
       *[jump] this { $verb } sends transactions into a GENERATE
    }
    .help = { $why ->
        [next] end the segment with TERMINATE, or send them elsewhere with TRANSFER
       *[jump] move the label to the block after the GENERATE
    }
    .explain =
        GENERATE only creates transactions, and none may enter it from another block. Every segment
        of a model ends with a block that does not pass on to the next: TERMINATE, TRANSFER or LINK.
runs-off-the-end = { $why ->
        [next] transactions that leave this { $verb } have no block to go to
       *[jump] this { $verb } sends transactions to a block number that the model does not have
    }
    .help = { $why ->
        [next] end the model with TERMINATE
       *[jump] label the block that you mean, and use the label
    }
    .explain =
        A transaction goes from block to block until a TERMINATE removes it. Here it would go past
        the last block.
transfer-without-comma = `{ $name }` is read as a probability, so this TRANSFER never goes there
    .help = the destination is operand B, and needs a comma before it
    .explain =
        Operand A of TRANSFER is the mode or the probability. An unconditional transfer leaves it empty.
unreachable-blocks = no transaction can reach { $count ->
        [one] this block
       *[other] these { $count } blocks
    }
    .help = look for a missing GENERATE or label here, or for a TERMINATE or TRANSFER too many above
    .explain =
        No path leads from any GENERATE to these blocks, so they have no effect on the results.
refusal-after-generate = this { $verb } can refuse a transaction that is still in its GENERATE
    .help = put a QUEUE before it and a DEPART after it, so that the wait is measured
    .explain =
        The block after a GENERATE should accept every transaction. Otherwise they wait inside the
        GENERATE, where no statistic shows them, and other GPSS systems hold up the next arrival.

## Taking and giving back

never-released = { $entity ->
        [facility] { $why ->
            [never] facility `{ $name }` is never released, so nobody else can have it
           *[path] a transaction can reach TERMINATE while it owns facility `{ $name }`, and stop the run
        }
        [storage] { $why ->
            [never] units of storage `{ $name }` are never given back, so it fills and stays full
           *[path] on one path units of storage `{ $name }` are not given back, so it fills up in time
        }
       *[queue] { $why ->
            [never] nothing ever leaves queue `{ $name }`, so its figures mean nothing
           *[path] on one path queue `{ $name }` is never left, so its length and times come out too high
        }
    }
    .help = add `{ $verb } { $name }` { $why ->
        [never] { $entity ->
            [queue] where the wait ends, usually right after SEIZE or ENTER
           *[other] where the service ends
        }
       *[path] on that path
    }
    .explain =
        SEIZE needs a RELEASE, PREEMPT a RETURN, ENTER a LEAVE and QUEUE a DEPART, on every path that
        a transaction can take. TERMINATE gives nothing back.
not-held = a transaction can reach this { $verb } { $entity ->
        [facility] without owning facility
        [storage] without having entered storage
       *[queue] without having joined queue
    } `{ $name }`
    .help = check the name, and that every path to this block passes { $entity ->
        [facility] its SEIZE or PREEMPT
        [storage] its ENTER
       *[queue] its QUEUE
    }
    .explain =
        A transaction gives back something that it never took, because the name is wrong or because a
        transfer skips the block that takes it. The run stops, or the statistics come out wrong.
taken-twice = a transaction can come here while it still owns facility `{ $name }`
    .help = put `{ $verb } { $name }` before it gets here, or let it come back to the block after this one
    .explain =
        The owner of a facility cannot seize it again: it would wait for itself. The run stops.
held-no-time = `{ $name }` is given back as soon as it is taken, so it is never busy and nobody waits for it
    .help = the ADVANCE below belongs before this { $verb }
    .explain =
        A server is busy for as long as a transaction holds it. The ADVANCE that stands for the service
        must lie between SEIZE and RELEASE, or between ENTER and LEAVE.
storage-seized = `{ $name }` is used as a facility, which serves one at a time, so its capacity has no effect
    .help = a storage is taken with ENTER and given back with LEAVE
    .explain =
        Facilities and storages are different things, even under one name. SEIZE and RELEASE work on a
        facility, and never look at a STORAGE.
units-differ = the units taken of `{ $name }` ({ $taken }) differ from those given back ({ $given })
    .help = give both blocks the same operand B; when it is left out, it is 1
    .explain =
        LEAVE and DEPART do not remember how many units ENTER and QUEUE took. If the numbers differ,
        the storage or queue fills up, or the run stops when it is empty.
queue-without-wait = queue `{ $name }` is { $why ->
        [early] left before the wait begins
       *[late] joined after the wait is over
    }, so it always shows a wait of 0
    .help = { $why ->
        [early] DEPART belongs after the { $verb }
       *[late] QUEUE belongs before the { $verb }
    }
    .explain =
        QUEUE and DEPART hold nobody up: they are a stopwatch. The waiting happens in front of SEIZE
        or ENTER, so that block must stand between them.

## The end of the run

endless-run = the run cannot end: no TERMINATE that is reached lowers the count set by START
    .help =
        write `TERMINATE 1` to count transactions, or add a timer (`GENERATE 480`, `TERMINATE 1`),
        or run with `--until TIME`
    .explain =
        START sets a count, each TERMINATE subtracts its operand A, and the run ends at 0. A blank
        TERMINATE subtracts nothing. Such a model is refused unless --until gives it an end.
too-few-arrivals = only { $arrivals } { $arrivals ->
        [one] transaction is
       *[other] transactions are
    } ever created to lower the count, and START waits for { $count }
    .help = raise or remove the limit in operand D, or write `START { $most }`
    .explain =
        Operand D of GENERATE limits the number of arrivals. When all of them have terminated and the
        count is still above 0, the run cannot end in the ordinary way.
endless-arrivals = a gap of 0 with no limit creates transactions for ever, and the clock never moves
    .help = give the mean gap in operand A, or a limit in operand D, as in `GENERATE ,,,10`
    .explain =
        The clock moves only when nothing is left to do at the present moment. A GENERATE with no gap
        and no limit always has one more transaction to create.
timer-never-fires = this TERMINATE ends the run at about time { $end }, long before the timer at { $due }
    .help = leave it blank, so that only the timer lowers the count of { $count }
    .explain =
        A model has one termination count. If a timer is to end the run, the TERMINATE of the ordinary
        transactions must have no operand.
show-after-start = this SHOW is performed before the run, although it stands after START
    .help = store the value with SAVEVALUE and read it in the report, or use `--measure`
    .explain =
        SHOW is an immediate command: it goes ahead of START and of every definition, wherever it stands.

## Values

spread-above-mean = a spread of { $spread } around { $mean } could give a negative time
    .help = A is the mean and B the half-width: for times from 5 to 9, write `7,2`
    .explain =
        Operands A and B give times from A - B to A + B. They are not the two ends of the range.
        A negative time stops the run.
spread-equals-mean = a spread equal to the mean of { $mean } can give a time of 0
    .help = make B less than A, unless that is what you want
    .explain =
        The time is one of the whole numbers from A - B to A + B, so with B equal to A it is sometimes 0.
priority-out-of-range = a priority is 0 to 127, and this one is { $priority }
    .help = only the order of priorities matters, so use small numbers
    .explain =
        Operand E of GENERATE is the priority. In the classic dialect it is 0 to 127, and higher goes first.
cut-mean = each time is cut to a whole number, so the mean here is { $real }, not { $written }
    .help = use a smaller unit of time: multiply every time in the model by 100
    .explain =
        The classic clock is a whole number. A time multiplied by a function loses its fraction, about
        one half on average. That matters when the mean is below 10.
poisson-as-gap = Poisson draws a count of events, not the time between two of them
    .help = the gaps of a Poisson stream are exponential: `GENERATE (Exponential(1,0,MEAN))`
    .explain =
        In a Poisson stream the number of arrivals in a period has the Poisson distribution. GENERATE
        needs the gap between arrivals, which is exponential. Poisson gaps are far too regular.
random-as-fraction =
    `{ $name }` is a whole number from 0 to 999 here, so it is below { $fraction } once in 1000 tries,
    not { $thousandths } times
    .help = compare it with { $thousandths }, or branch with `TRANSFER { $fraction },Other,Chosen`
    .explain =
        RN1 is a fraction only as the argument of a FUNCTION. Everywhere else it is 0 to 999.
utilisation-as-fraction = `{ $name }` is in thousandths, so { $fraction } here means almost no load at all
    .help = compare it with { $thousandths }
    .explain =
        The report shows a utilisation as a fraction, but the SNAs FR and SR give it from 0 to 1000.
function-points = { $why ->
        [order] point { $point } is out of order: its x, { $x }, is not above the one before
        [cumulative] point { $point } is out of order: its probability, { $x }, is below the one before
        [range] point { $point } has the probability { $x }, which is not between 0 and 1
        [first] the first point of a continuous random function must have the probability 0, not { $x }
        [last] the last point of a random function must have the probability 1, not { $x }
        [list] point { $point } of a list function must have { $point } as its x, not { $x }
       *[random-list] a list function cannot have a random number as its argument
    }
    .help = { $why ->
        [order] list the points by rising x
        [list] number the points 1, 2, 3 and so on, or use type D
        [random-list] use type D or E, with probabilities as x
       *[other] each x is the sum of the chances so far: chances .2, .5 and .3 are written .2, .7 and 1
    }
    .explain =
        The points of a function go by rising x. With RN as the argument, each x is a cumulative
        probability: type C starts at 0, and types D and E end at 1. Types L and M count 1, 2, 3.
odd-exponential = this table looks exponential, but gives { $y } at { $x }, and its mean is { $mean }
    .help = the exponential distribution with mean 1 gives { $expected } there: check the digits and the point
    .explain =
        Most points of the function lie on the exponential curve, y = -ln(1 - x), and one lies far off.
        A slip in copying the table changes every time that is drawn from it.

world-quirk = { $why ->
        [execute] if the executed block refuses, the transaction never comes back to this EXECUTE
        [displace-assembly] a transaction displaced from an ASSEMBLE is never woken
        [displace-chain] displacing a transaction from a user chain spoils that chain's averages
        [delayed-twice] a preempted transaction that is sent on from here can serve its next delay twice
        [select] when nothing qualifies, SELECT stores 0 in the parameter even though it takes exit F
        [funavail] `RE` as operand B is ignored: the owner keeps its claim, and must still release
        [unlink] with `ALL`, UNLINK never takes exit F, even if it removes nobody
        [remove] with a count or a filter, REMOVE always takes exit F
        [alter] with `PR`, ALTER ignores its count, always takes exit G, and makes 0 of a computed value
       *[scan] `PR` as operand B tests parameter 1, not the priority
    }
    .help = GPSS World 5.2.2 does this against its manual, and the world dialect keeps its results
    .explain =
        In a few places GPSS World 5.2.2 does not do what its manual says. Known answers rest on that,
        so the world dialect does the same and warns. The classic dialect follows the manual.

## Labels and further lines

checks-more-alike = { $count } more of this kind { $count ->
    [one] is
   *[other] are
} not shown
checks-labelled-here = the block with that label
checks-other-spelling = the other spelling
checks-run-starts = the run starts here
checks-generate = no transaction may enter this block
checks-last-unreachable = the last of them
checks-leaves-model = it leaves the model here
checks-taken-here = { $entity ->
    [queue] it joined
   *[other] it holds
} `{ $name }`
checks-given-here = given back here
checks-waits-here = the waiting is for this block
checks-blank-terminate = this subtracts nothing
checks-storage = the storage, which nothing enters
checks-timer = the timer
