# What is found during and after a run.

deadlock = these transactions can never move again: each waits for something that another holds
    .help = take facilities and storages in the same order everywhere, or release one before asking for the next
    .explain =
        A transaction keeps what it holds while it waits. When two take the same things in opposite
        orders, each can get one and wait for the other for ever.
overload = `{ $name }` is offered about { $load } times what it can serve, so the queue grows without end: { $waiting } are waiting
    .help = its averages depend on the length of the run; add servers, or compare the gaps with the service times
    .explain =
        When work arrives faster than it is done, the queue never settles. A run twice as long gives
        averages twice as large, so they say nothing about the system.
growing-queue = `{ $name }` grew throughout the run: { $waiting } of the { $entries } that joined it are still there
    .help = its averages depend on the length of the run; see what those transactions are waiting for
    .explain =
        More transactions join this queue or user chain than leave it. Either what they wait for is
        overloaded or never freed, or some path has no DEPART.
never-passed = no transaction ever passed this { $verb }, of { $tries } that tried
    .help = it lets a transaction through to the next block when the condition holds: is it the wrong way round?
    .explain =
        TEST and GATE state the condition for going on, not for leaving. Their label is where a
        transaction goes when the condition is false.
never-reached = no transaction reached this block during the run
    .help = if some should have, check { $verb ->
        [GENERATE] its times against the length of the run
       *[other] the { $verb } that leads here
    }
    .explain =
        A path leads to this block, but no transaction took it. That is in order for a rare event.
        Otherwise a condition, a probability or a time is wrong.
diagnosis-moment = at time { $clock }{ $transaction ->
        [none] {""}
       *[other] , while transaction { $transaction } was moving
    }
diagnosis-parameters = its parameters: { $parameters }
diagnosis-trail =
    the last blocks that it entered:
    { $steps }
diagnosis-step = time { $clock }, line { $line }: { $card }
diagnosis-holds = transaction { $transaction } holds `{ $held }` and waits here for `{ $wanted }`
diagnosis-waiting = { $count ->
        [1] transaction { $first } waits
       *[other] { $count } transactions wait
    } here { $why ->
        [chain] for `{ $names }`
        [linked] on user chain `{ $names }`
        [retry] for a change in `{ $names }`
        [assembly] for others of the same assembly set
       *[preempted] to get a facility back
    }
diagnosis-held-by = `{ $name }` is held by transaction { $owner }
diagnosis-exhausted = reached its limit after creating { $count }
diagnosis-crowd = { $count } of them are in this block
