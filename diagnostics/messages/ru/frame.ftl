frame-error = ошибка
frame-warning = предупреждение
frame-note = примечание
frame-help = совет
frame-suggestion = { $shape ->
    [word] возможно, вы имели в виду `{ $text }`?
   *[card] напишите `{ $text }`
}
frame-wrong = Неправильно
frame-right = Правильно
