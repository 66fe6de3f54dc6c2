frame-error = помилка
frame-warning = попередження
frame-note = примітка
frame-help = порада
frame-suggestion = { $shape ->
    [word] можливо, ви мали на увазі `{ $text }`?
   *[card] напишіть `{ $text }`
}
frame-wrong = Неправильно
frame-right = Правильно
