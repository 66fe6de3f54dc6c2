# The words around every diagnostic.
frame-error = error
frame-warning = warning
frame-note = note
frame-help = help
frame-suggestion = { $shape ->
    [word] did you mean `{ $text }`?
   *[card] write `{ $text }`
}
frame-wrong = Wrong
frame-right = Right
