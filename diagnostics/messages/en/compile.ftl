# The dialect.
dialect-chosen = { $sign ->
    [none] the dialect is classic, as nothing here needs GPSS World; `--dialect world` changes that
   *[other] the dialect is world, as line { $line } has { compile-sign }; { compile-to-classic }
    }
    .explain = The classic dialect has a whole-number clock; the world dialect gives the results of
        GPSS World. A plain text is taken as classic unless it has something that only World has.
        To choose for yourself, and silence this note, put `; dialect: classic` or
        `; dialect: world` on a line of the model.
compile-sign = { $sign ->
        [fraction] a fraction
        [parentheses] an operand in parentheses
        [library] a library procedure
        [string] a string
        [plus] PLUS
       *[word] a word of GPSS World
    }
compile-to-classic = `--dialect classic` changes that
gpss-h = `{ $construct }` belongs to GPSS/H, a different language that is not supported
    .help = rewrite the model: EQU for an ampervariable, `(Exponential(1,0,m))` for `RVEXPO(1,m)`
    .explain = GPSS/H adds ampervariables, LET, PUTPIC and distributions of its own to the blocks
        of GPSS. Most blocks carry over as they are; those additions must be rewritten.
bad-setting = `{ $value }` is not a value of `{ $name }`, so this line is only a comment
    .help = the dialect is `classic` or `world`; a setting is `on`, `off`, `shown`, `hidden` or a
        number
    .explain = A comment line such as `; dialect: world` or `; setting six-places: on` tells the
        compiler what GPSS World keeps in its own files.
not-in-world = { $form ->
        [star] in GPSS World, `*` does not multiply
        [hash] this model's settings make `#` mark indirect addressing, so it does not multiply
        [spacing] GPSS World takes exactly one blank between a verb and its operator
        [index] GPSS World takes only a number, a name or a parameter as an index of MX
        [digits] GPSS World reads at most 16 digits in a number
        [sign] GPSS World takes no sign straight after the operator of TEST
       *[indirect] GENERATE has no transaction whose parameter it could read
    }
    .help = { $form ->
        [star] multiply with `#`
        [hash] multiply with `*`
        [spacing] remove the other blanks
        [index] put the index in a parameter first, or write `(Grid[row,column])`
        [digits] round the number
        [sign] put the number in parentheses
       *[indirect] name the entity directly
    }
    .explain = The world dialect refuses what GPSS World refuses, so that a model that runs here
        runs there too.

# Labels and verbs.
unknown-verb = `{ $word }` is not a block or a command
    .help = a card is a label if it needs one, then a verb, then the operands. A comment starts with `;`
    .explain = The first word of a card is its label, unless that word is a verb. A verb is spelt
        in full, in Latin letters of either case.
missing-verb = { $found ->
        [label] this label has no block after it
        [name] this cannot be a label
        [colon] a label takes no colon
        [points] these points belong to no function
        [plus] this PLUS statement stands outside any procedure
       *[text] this line has no block or command
    }
    .help = { $found ->
        [label] put a label on the same line as its block, and `;` before a comment
        [name] a label starts with a letter, and has only letters, digits and `_`
        [colon] remove the colon
        [points] put them straight after their FUNCTION card
        [plus] move it between BEGIN and END; to give a name a value on a card, use EQU
       *[text] if it is a comment, start it with `;`
    }
    .explain = Each line of a model is a card with a verb, a comment, a line of a function's
        points, or part of a PLUS procedure.
missing-label = { $verb } needs a name before it
    .help = write the name first, as in `Name { $verb } ...`
    .explain = A command that defines something takes its name as a label, before the verb. In the
        classic dialect the label may also be a number.
duplicate-label = the label `{ $name }` is used twice
    .help = give one of the two another name
    .explain = A label names one block of the model, or one statement of a procedure, so that it is
        clear where a jump goes.
compile-first-here = it already stands here
reserved-name = `{ $name }` cannot be a name, because it is { $kind ->
        [verb] a block or a command
        [procedure] a library procedure
        [sna] a standard numerical attribute, or a class of them
       *[keyword] a keyword
    }
    .help = choose another name; one with `_`, such as `{ $name }_`, is never reserved
    .explain = GPSS World reserves its verbs, keywords, library procedures and SNAs, among them
        short words such as N, Q1, MAX, LEFT and COUNT. The classic dialect takes them as names
        wherever the meaning is clear.
look-alike-names = `{ $name }` and `{ $other }` look the same, but are different names
    .help = type the name in one alphabet everywhere
    .explain = Many Cyrillic letters look like Latin ones. A name typed with the other keyboard
        layout would be a second facility, queue or label that no report could tell from the first.
mixed-alphabets = the Latin name `{ $name }` has a letter of another alphabet in it
    .help = type the name again in Latin letters
    .explain = The letter looks Latin and is not. The model runs, but the name will not be found
        when it is typed in Latin letters elsewhere.
compile-other-name = the other name
compile-letter = `{ $letter }` ({ $code }) is not Latin: it only looks like `{ $twin }`
ignored-command = { $verb } has no effect on a simulation, so it is passed over
    .help = the card can be removed
    .explain = PLOT, WINDOW, MICROWINDOW and HALT drive a simulator's windows, and REALLOCATE
        divides its memory. None of them changes a result.
card-after-end = this card comes after END
    .help = remove the END, or move it to the last line
    .explain = END may close a model, as it did a deck of cards. Nothing but comments may follow it.
compile-end-here = the model ends here
cannot-include = { $cause ->
        [name] INCLUDE needs one file name, in double quotes
        [outside] `{ $path }` is outside the model's folder
        [missing] there is no file `{ $path }`
        [cycle] `{ $path }` includes itself
        [deep] files include each other more than { $limit } deep
        [large] with `{ $path }`, the model is larger than { $limit } MiB
       *[other] `{ $path }` cannot be read
    }
    .help = { $cause ->
        [name] write, for example, `INCLUDE "data.txt"`
        [cycle] remove this INCLUDE
        [deep] include the files from the model itself
        [large] include fewer or smaller files
       *[other] put the file in the model's folder, and spell its name in the same letter case
    }
    .explain = INCLUDE reads a text file in its place. The file is sought beside the one that names
        it, and must be in the model's folder or below it.

# Operands.
wrong-operator = { $verb } needs one of its operators before operand A
    .help = after { $verb } and a blank, write one of { $choices }
    .explain = TEST, GATE, LOGIC, COUNT and SELECT take a word that says what to test or to do, as
        in `TEST L Q$Line,3` or `GATE NU Clerk`. It has no quotes and no comma after it.
missing-operand = { $verb } needs { compile-wanted } as operand { $letter }
    .help = add the operand; those that are left out before it keep their commas
    .explain = Operands are known by their place: A, B, C and so on. Some of them have a default,
        but this one has none.
wrong-operand = operand { $letter } of { $verb } must be { $wanted ->
        [keyword] { $keywords }, or empty
       *[other] { compile-wanted }{ $keywords ->
            [none] { "" }
           *[some] , or { $keywords }
        }
    }
    .help = { $wanted ->
        [report] remove the file name, and give `gpssvm` the flag `-o FILE`
       *[other] change the operand, or count the commas before it
    }
    .explain = Each operand takes only some forms. An entity, a block or a count cannot be negative
        or a string, and some commands take only a number that is written out.
compile-wanted = { $wanted ->
        [facility] the name or number of a facility
        [storage] the name or number of a storage
        [queue] the name or number of a queue
        [table] the name or number of a table
        [user-chain] the name or number of a user chain
        [transaction-group] the name or number of a group
        [numeric-group] the name or number of a group
        [logic-switch] the name or number of a logic switch
        [savevalue] the name or number of a savevalue
        [matrix] the name or number of a matrix
        [function] the name or number of a function
        [parameter] the name or number of a parameter
        [block] the label of a block
        [destination] the label of a block
        [count] a count
        [time] a time
        [formula] an expression
        [literal] a plain number
        [constant] a number or a name
        [name] the name of a variable
        [class] a class of SNA, such as Q or FR
        [target] a savevalue (X$Name), a logic switch (LS$Name) or a matrix
        [initial] a number, a string or a name
        [experiment] the call of an experiment, such as Sweep(2,8)
        [report] empty
       *[value] a value
    }
extra-operand = { $verb } takes { $most ->
        [0] no operands
        [1] only one operand
       *[other] at most { $most } operands
    }
    .help = remove this one, or count the commas before it
    .explain = Each verb has a fixed number of operands, and each comma opens the next one.
compile-decimal-point = if `{ $text }` is one number, write it with a point
bare-expression = the expression `{ $text }` needs parentheses to be an operand
    .help = put it in parentheses, or define it with VARIABLE and write `V$Name`
    .explain = An operand is one number, name or SNA. Arithmetic and calls stand in parentheses
        around the whole operand, except after EQU, SHOW and the three VARIABLE commands.
blank-separates = GPSS World reads `{ $text }` as operand { $letter }{ $read ->
        [GENERATE-B] , the spread
        [GENERATE-C] , the time of the first arrival
        [GENERATE-D] , the number of arrivals
        [GENERATE-E] , the priority
        [ADVANCE-B] , the spread
       *[other] { "" }
    }, { $meant ->
        [none] not as a comment
        [GENERATE-B] not as the spread
        [ADVANCE-B] not as the spread
       *[other] which is not where the commas put it
    }
    .help = { $meant ->
        [none] put `;` before a comment
       *[other] remove the blank, which World counts as one more comma
    }
    .explain = In GPSS World, each blank among the operands separates them as a comma does. So a
        comma and a blank leave an empty operand between them, and `GENERATE 12, 4` means
        `GENERATE 12,,4`. The classic dialect ignores such a blank. Where the model does not say
        which dialect it is in, this is an error.
compile-world-reads = as GPSS World reads it, the card is `{ $card }`
operand-or-comment = after a blank, `{ $text }` could be operand { $letter } or a comment
    .help = put a comma before an operand, and `;` before a comment
    .explain = In the classic dialect a blank ends the operands, and the rest of the card is a
        comment. Where that comment would work as the next operand, a comma is probably missing.
compile-as-operand = as an operand: `{ $card }`
compile-as-comment = as a comment: `{ $card }`
fractional-constant = the classic clock counts in whole numbers, and `{ $text }` has a fraction
    .help = use a smaller unit of time, or choose the world dialect
    .explain = A time in the classic dialect is a whole number. Cutting the fraction would silently
        change the model, so it is refused.
logical-sign = in a classic BVARIABLE, `{ $sign }` joins conditions and does no arithmetic
    .help = compute the number in a VARIABLE, and compare `V$Name` here
    .explain = In the classic dialect's BVARIABLE, `*` is "and" and `+` is "or". Each gives 0 or 1, so
        `(Q1+Q2)'L'5` is always true.

# Functions.
function-type = operand B of FUNCTION must be a type and a number of points, such as `D4` or `C24`
    .help = the type is one of the Latin letters C, D, E, L and M
    .explain = C is continuous, D is discrete, L is a list, and E and M are like D and L with SNAs
        as values. The number says how many points follow on the next lines.
point-count = `{ $text }` promises { $promised } { $promised ->
        [one] point
       *[other] points
    }, and { $found } { $found ->
        [one] follows
       *[other] follow
    }
    .help = correct the number, or the points on the next lines: `x,y`, with `/` between them
    .explain = The number in operand B of FUNCTION must be the number of points on the lines after
        the card.
surplus-points = the function ends at point { $promised }, so the rest of this line is not read
    .help = correct the number of points on the FUNCTION card
    .explain = Reading stops at the number of points that operand B promises, and whatever else
        stands on that line is passed over.
wrong-point = a function of type { $kind } cannot have this as { $axis ->
        [x] an x
       *[y] a y
    }
    .help = write a number; for values that are SNAs or expressions, use type E or M
    .explain = The points of type C are numbers. Types D and L also take a name as y, and types E
        and M take an SNA or an expression in parentheses.
built-in-expon = the model does not define EXPON, so it is the exponential distribution with mean 1
    .help = to use a table of your own, define `EXPON FUNCTION`
    .explain = Textbooks use FN$EXPON without showing its table, so the classic dialect has it
        built in. A definition in the model takes its place.

# Procedures.
argument-count = { $name } takes { $wanted } { $wanted ->
        [one] argument
       *[other] arguments
    }, not { $found }
    .help = a distribution takes the stream's number first; a fraction has a point, not a comma
    .explain = Each library procedure takes a fixed number of arguments. An exponential time with
        mean 9 is `Exponential(1,0,9)`: stream 1, shifted by 0, with scale 9.
external-call = `{ $name }` is not supported, so the run stops if it comes to this call
    .help = write that code as a PLUS procedure
    .explain = GPSS World can call Windows libraries and an optimiser of its own. Models here are
        passed from hand to hand and run on any system, so they cannot.
duplicate-local = the procedure already has an argument or a temporary named `{ $name }`
    .help = give one of the two another name
    .explain = The arguments, temporary variables and temporary matrices of a procedure share one
        set of names.
goto-without-label = this procedure has no statement labelled `{ $name }`
    .help = put `{ $name }:` before the statement to go to
    .explain = GOTO jumps within its own procedure. It cannot go to a block.
bad-dimensions = a temporary matrix has 1 to { $most } sizes, each a plain number of 1 or more
    .help = write the sizes out, as in `TEMPORARY MATRIX Grid[3,8];`
    .explain = The shape of a temporary matrix is fixed when the model is compiled.

# Limits.
too-many-cards = the model has more than { $limit } cards
    .help = let one segment serve many entities, by keeping their number in a parameter
    .explain = The limit counts included files, and each entity of a range such as X1-X50.
too-many-messages = only the first { $limit } errors and { $limit } warnings are shown
    .help = mend these, and compile again
    .explain = So many messages usually have a few common causes, such as the wrong dialect.
