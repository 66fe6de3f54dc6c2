# Text that the grammar cannot read.
stray-character = the character { $character } cannot stand here
    .help = remove it, or put `;` before it if it is part of a comment
    .explain = Outside comments and strings, a model holds only letters, digits, `_`, brackets and
        the signs of its operators.
bad-number = `{ $text }` is neither a number nor a name
    .help = write a number as `7`, `2.5` or `3e8`, with no unit; a name starts with a letter
    .explain = A number has digits, at most one point and perhaps an exponent, and is below 1e308.
        A name starts with a letter and goes on with letters, digits and `_`.
bad-sna = `{ $text }` is not a standard numerical attribute
    .help = write a class and a number, as in `Q4`, or a class, `$` and a name, as in `Q$Line`
    .explain = A standard numerical attribute (SNA) is one word. Its class, such as Q or FN, is
        followed by a number, by `$` and a name, or by `*` and a parameter that holds the number.
unknown-operator = GPSS has no operator `{ $text }`
    .help = compare with `=`, `'NE'`, `<`, `<=`, `>` or `>=`; join conditions with `&` or `|`
    .explain = The operators are ^ (power), # (product), /, \ (whole quotient), @ (remainder), +, -,
        the comparisons, & (and), | (or) and ~ (not). Those that are words stand in quotes.
decimal-comma = `{ $text }` is two numbers, because a comma separates
    .help = write a fraction with a point
    .explain = A comma separates operands, arguments and coordinates, so it cannot be the decimal
        mark as well. A fraction is written as 0.3 or .3 in every language.
unclosed = { $what ->
        [string] this string has no closing quote
        [comment] this comment has no closing `*/`
        [group] this BEGIN has no END
       *[bracket] this bracket is never closed
    }
    .help = { $what ->
        [string] add `"` on the same line
        [comment] add `*/` where the comment ends
        [group] add `END;` after the last statement of the group
       *[bracket] add the closing bracket
    }
    .explain = Brackets, quotes, and BEGIN and END come in pairs. A card cannot go on to the next
        line, so its pairs close on the line where they open.
unexpected-text = `{ $found }` cannot stand here
    .help = { syntax-wanted }
    .explain = The card or statement could be read up to this point, and no further. The mistake
        is here or just before.
missing-text = something is missing after `{ $after }`
    .help = { syntax-wanted }
    .explain = The card or statement stops before it is complete. A card cannot go on to the next
        line, and every PLUS statement ends with `;`.
syntax-wanted = { $wanted ->
        [value] a number, a name, an SNA or an expression in parentheses should come next
        [name] a name should come next
        [operator] put an operator or a comma between values, and `;` before a comment
        [statement] a PLUS statement should come next
        [point] write each point as `x,y`, with `/` between points
        [indices] MX takes a row and a column, with no blank before them: `MX$Grid(2,3)`
        [opening] no bracket is open: remove this one, or add its partner
       *[token] `{ $wanted }` should come next
    }
misplaced-comment = { $place ->
        [data] GPSS World takes no comment among the points of a function
        [plus] inside a procedure, a comment cannot start like this
       *[card] this looks like a comment, but it does not start with `;`
    }
    .help = { $place ->
        [data] move it to the FUNCTION card, or after the last point
        [plus] write a comment as `/* ... */`, and end each statement with one `;`
       *[card] put `;` before the comment
    }
    .explain = On a card, a comment starts with `;`, and in the world dialect any other text is read
        as operands. Inside a PLUS procedure, a comment stands between `/*` and `*/`.
indented-line-number = GPSS World takes a line number only in column 1
    .help = remove the number, or the blanks before it
    .explain = A card may open with a line number, which is ignored. A label cannot be a number.
nested-too-deep = brackets or statements are nested more than { $limit } deep here
    .help = move the inner part into a VARIABLE or a procedure of its own
    .explain = The limit is far above what a model written by hand needs.
statement-too-long = this statement has more than { $limit } words and signs
    .help = divide it into several
    .explain = The limit applies to one card, one function with its points, or one procedure.
