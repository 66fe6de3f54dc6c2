# The frame of the browser page.
page-name = Имя модели
page-examples = Примеры
page-new = Новая модель
page-earlier = Прежние работы
page-open = Открыть…
page-save = Сохранить
page-save-source = Текст модели (.gps)
page-save-compiled = Скомпилированная модель (.gbc)
page-save-report = Отчёт (.html)
page-save-diagram = Блок-схема (.svg)
page-save-link = Скопировать ссылку на модель
page-link-copied = Ссылка скопирована. Она содержит всю модель.
page-bad-link = Ссылка повреждена или обрезана. Попросите прислать её ещё раз.
page-unreadable = Это не удаётся прочитать как файл.
page-not-kept = Браузер не может хранить эту работу. Сохраните её в файл.
page-language = Язык
page-theme = Светлая или тёмная тема
page-model = Модель
page-diagram = Схема
page-charts = Графики
page-experiment = Эксперимент
page-watch = По шагам
page-completions = Подсказки
page-compiled =
    Эта модель скомпилирована, поэтому её нельзя редактировать. Задайте параметры вверху и
    запустите её.
page-attached = Файлы, которые может читать модель
page-detach = Убрать { $file }
page-written = Файлы, которые записала модель
page-problems = Ошибки, предупреждения и примечания

# Running.
page-run = Запустить
page-stop = Остановить
page-until = До времени
page-seed = Зерно
page-dialect = Диалект
page-dialect-auto = автоматически
page-parameters = Параметры
page-needs-start =
    В модели нет START. Укажите здесь счётчик завершений или время, до которого моделировать.
page-progress = Ход работы
page-at-clock = Модельное время { $clock }
page-replicated = Выполнено повторений: { $done } из { $all }
page-finished = Завершено за { $seconds } с
page-stopped = Остановлено через { $seconds } с. Результаты неполные.
page-crashed = симулятор дал сбой, скорее всего из-за нехватки памяти ({ $reason })
page-cut = … Сохраните отчёт, чтобы увидеть остальное.
page-no-report = Нажмите «Запустить» или Ctrl+Enter, и здесь появится отчёт.
page-no-model = Для этого нужна модель без ошибок.
page-no-charts = Запустите модель с таблицами, очередями или памятью, и здесь появятся их графики.
page-histograms = Гистограммы
page-levels = Очереди и память во времени, усреднённые за короткие промежутки

# Experiments.
page-replications = Число повторений
page-warmup = Время разогрева
page-sweep = Перебор значений
page-swept = Изменяемый параметр
page-values = Его значения
page-sweep-help = Имя, заданное через EQU, или память, и значения: 1..8, 0.5..2:0.25 или 2,4,8.
page-measures = Показатели
page-measures-help =
    По одному выражению GPSS в строке. Оставьте пустым, чтобы получить главные показатели отчёта.
page-conduct = Провести эксперимент
page-no-estimates =
    Эксперимент повторяет прогон на новых случайных числах и даёт средние с 95% интервалами.

# The watch view.
page-restart = Сначала
page-back = Назад
page-step = Следующий блок
page-event = Следующее событие
page-play = Пуск
page-pause = Пауза
page-speed = Темп
page-stop-block = До блока
page-stop-time = или времени
page-go = Вперёд
page-clock = Модельное время
page-count = Счётчик завершений
page-not-begun =
    Ещё никто не двигался. По команде START каждый GENERATE планирует свой первый транзакт.
page-current-events = Список текущих событий
page-current-events-help = Готовы сейчас. Движется первый.
page-future-events = Список будущих событий
page-future-events-help = Затем время прыгает к первому.
page-future-events-note = Время
page-waiting = Ожидают
page-waiting-help = Вне обоих списков, пока их что-то не разбудит.
page-waiting-note = Где
page-column-number = №
page-column-priority = Приоритет
page-column-current = В блоке
page-column-next = Следующий блок
page-empty = Пусто
page-more = и ещё { $count }
page-entities = Объекты
page-chosen = Транзакт
page-chosen-help = Нажмите номер транзакта, чтобы следить за ним.
page-fact-place = Где
page-fact-mark-time = Отметка времени
page-fact-assembly-set = Семейство
page-story = Последние шаги
page-story-clock = Время прыгает с { $from } на { $to }.
page-story-move = { $kind ->
    [arrives] Транзакт { $transaction } появляется в блоке { $block }.
    [leaves] Транзакт { $transaction } покидает модель в блоке { $block }.
    [refused] Блок { $block } не впускает транзакт { $transaction }.
   *[enters] Транзакт { $transaction } входит в блок { $block }.
}
page-story-sequel = Теперь транзакт { $transaction } { $place }.
page-story-end = Прогон завершён.
page-place = { $on ->
    [future-events] в списке будущих событий до времени { $due }
    [chain] { $entity ->
        [user-chain] в списке пользователя { $name }
       *[other] в списке задержки { $name }
    }
    [retry] ждёт изменения: { $entities }
    [assembly] ждёт своё семейство
    [preempted] прерван, пока не получит устройство обратно
   *[current-events] в списке текущих событий
}
page-entity = { $entity ->
    [facility] устройство
    [storage] память
    [queue] очередь
    [table] таблица
    [user-chain] список пользователя
    [logic-switch] логический ключ
    [savevalue] ячейка
    [matrix] матрица
    [block] блок
    [parameter] параметр
   *[group] группа
}
page-state-facility = { $owner ->
    [none] { $available ->
        [false] недоступно
       *[true] свободно
    }
   *[other] занял { $owner }
}
page-state-storage = { $available ->
    [false] { $used } из { $capacity }, недоступна
   *[true] занято { $used } из { $capacity }
}
page-state-length = сейчас { $now }, максимум { $most }

# Blocks, for the editor's help and completion.
about-verb-generate =
    Создаёт транзакты. A: средний интервал; B: разброс или функция; C: первое поступление; D:
    сколько; E: приоритет.
about-verb-advance = Задерживает транзакт. A: среднее время; B: разброс или функция.
about-verb-terminate = Уничтожает транзакт и вычитает A из счётчика завершений.
about-verb-priority = Назначает транзакту приоритет A. Если B — BU, он пропускает равных себе.
about-verb-buffer = Пропускает вперёд другие готовые транзакты того же приоритета.
about-verb-mark = Записывает текущее время в параметр A, а без A — в отметку времени транзакта.
about-verb-trace = С этого места каждое перемещение транзакта записывается в журнал.
about-verb-untrace = Выключает трассировку транзакта.
about-verb-assign =
    Записывает B в параметр A; A+ прибавляет, A- вычитает. C: функция-множитель для B.
about-verb-index = Записывает в параметр 1 сумму параметра A и B.
about-verb-plus = Вычисляет выражение A и записывает результат в параметр B.
about-verb-savevalue = Записывает B в ячейку A; A+ прибавляет, A- вычитает.
about-verb-msavevalue = Записывает D в матрицу A, строка B, столбец C; A+ прибавляет, A- вычитает.
about-verb-logic = Включает (S), выключает (R) или инвертирует (I) логический ключ A.
about-verb-tabulate = Заносит значение в таблицу A с весом B.
about-verb-integration = Включает или выключает интегрирование переменной A. B: ON или OFF.
about-verb-gate =
    Пропускает транзакт, если объект A в указанном состоянии. Иначе он идёт в B или ждёт.
about-verb-test =
    Сравнивает A с B (E, NE, L, LE, G, GE). Если условие ложно, транзакт идёт в C или ждёт.
about-verb-loop = Вычитает 1 из параметра A и переходит в B, пока он больше 0.
about-verb-transfer =
    Направляет транзакт в B или с вероятностью A в C. A может быть и BOTH, ALL, PICK, FN, P, SBR
    или SIM.
about-verb-execute = Выполняет блок A и продолжает движение отсюда.
about-verb-displace =
    Переносит транзакт номер A в блок B. C: параметр для остатка времени; D: выход, если такого
    нет.
about-verb-count =
    Считает в параметр A объекты от B до C, отвечающие условию. D: значение для сравнения; E: класс
    СЧА.
about-verb-select =
    Записывает в параметр A первый из объектов от B до C, отвечающий условию. D: значение для
    сравнения; E: класс СЧА; F: выход, если такого нет.
about-verb-seize = Занимает устройство A или ждёт, пока оно освободится.
about-verb-preempt =
    Отбирает устройство A у владельца. B: PR, по приоритету; C: куда идёт владелец; D: параметр для
    остатка времени; E: RE, насовсем.
about-verb-release = Освобождает устройство A.
about-verb-return =
    Возвращает устройство A после PREEMPT. В PLUS — выход из процедуры с результатом.
about-verb-funavail = Делает устройство A недоступным. B–H: что будет с владельцем и ожидающими.
about-verb-favail = Снова делает устройство A доступным.
about-verb-enter = Занимает B единиц (по умолчанию 1) памяти A или ждёт, пока они освободятся.
about-verb-leave = Освобождает B единиц (по умолчанию 1) памяти A.
about-verb-sunavail = Делает память A недоступной.
about-verb-savail = Снова делает память A доступной.
about-verb-queue =
    Начинает учёт ожидания транзакта в очереди A как B единиц. Никого не задерживает.
about-verb-depart = Завершает учёт ожидания транзакта в очереди A как B единиц.
about-verb-link =
    Ставит транзакт в список пользователя A. B: FIFO, LIFO или ключ сортировки; C: выход, когда
    индикатор списка выключен.
about-verb-unlink =
    Выводит C транзактов из списка пользователя A в блок B. D, E: какие именно; F: выход, если их
    мало.
about-verb-split = Создаёт A копий транзакта, которые начинают с B. C: параметр для их нумерации.
about-verb-adopt = Переводит транзакт в семейство A.
about-verb-assemble = Ждёт A членов одного семейства и пропускает дальше только первого.
about-verb-gather = Ждёт A членов одного семейства и пропускает дальше всех.
about-verb-match = Ждёт, пока член того же семейства дойдёт до блока MATCH A.
about-verb-join = Добавляет транзакт или число B в группу A.
about-verb-examine = Переходит в C, если транзакта или числа B нет в группе A.
about-verb-remove =
    Исключает членов группы A. B: сколько; C: число; D, E: какие именно; F: альтернативный выход.
about-verb-alter =
    Присваивает атрибуту C значение D у B членов группы A. E, F: каких именно; G: выход, если их
    мало.
about-verb-scan =
    Ищет члена группы A по B и C и копирует его атрибут D в параметр E. F: выход, если такого нет.
about-verb-open = Открывает файл A как поток данных B. C: выход при ошибке.
about-verb-read = Читает строку потока данных B в параметр A. C: выход в конце потока.
about-verb-write = Записывает A в поток данных B. C: выход при ошибке; D: OFF заменяет строку.
about-verb-seek = Переходит к строке A потока данных B.
about-verb-close =
    Закрывает и сохраняет поток данных B. A: параметр для кода ошибки; C: выход при ошибке.

# Commands.
about-verb-start = Моделирует, пока блоки TERMINATE не исчерпают счётчик A. B: NP — без отчёта.
about-verb-continue = Продолжает приостановленный прогон.
about-verb-step = Выполняет A входов в блоки.
about-verb-stop = Останавливает прогон, когда транзакт A дойдёт до блока B. C: OFF снимает условие.
about-verb-reset = Начинает сбор статистики заново. Транзакты остаются на местах.
about-verb-clear =
    Удаляет все транзакты и статистику и обнуляет время. OFF сохраняет значения ячеек.
about-verb-rmult = Задаёт начальные значения генераторов 1–7.
about-verb-report = Печатает отчёт о текущем состоянии.
about-verb-show = Записывает значение выражения в журнал.
about-verb-conduct = Запускает эксперимент PLUS.
about-verb-exit = Завершает работу; последующие команды не выполняются.
about-verb-equ = Присваивает метке значение, которое потом можно менять как параметр модели.
about-verb-initial = Задаёт ячейке, матрице или ключу A начальное значение B.
about-verb-storage = Описывает память (многоканальное устройство) ёмкостью A.
about-verb-matrix = Описывает матрицу из B строк и C столбцов. A остаётся пустым.
about-verb-table =
    Описывает гистограмму величины A. B: верхняя граница первого класса; C: ширина класса; D: число
    классов.
about-verb-qtable =
    Описывает гистограмму ожидания в очереди A. B: верхняя граница первого класса; C: ширина
    класса; D: число классов.
about-verb-variable =
    Описывает выражение, читаемое как V$имя. Классический диалект отбрасывает дробь после каждого
    действия.
about-verb-fvariable = Описывает выражение, читаемое как V$имя и вычисляемое с дробями.
about-verb-bvariable = Описывает условие, читаемое как BV$имя: 1, если истинно, иначе 0.
about-verb-function =
    Описывает функцию от A, читаемую как FN$имя. B: тип (C, D, E, L, M) и число точек; далее сами
    точки: x,y/x,y.
about-verb-integrate =
    Изменяет свою метку со скоростью A. B, D: пороги; C, E: блоки, где их пересечение создаёт
    транзакт.

# Standard numerical attributes.
about-sna-ac1 = Абсолютное модельное время.
about-sna-c1 = Время с последнего RESET или CLEAR.
about-sna-tg1 = Остаток счётчика завершений.
about-sna-z1 = Свободная память компьютера.
about-sna-xn1 = Номер транзакта.
about-sna-a1 = Семейство транзакта.
about-sna-pr = Приоритет транзакта.
about-sna-m1 = Время с появления транзакта или с последнего MARK.
about-sna-p = Параметр транзакта.
about-sna-mp = Время с момента, записанного в параметре.
about-sna-n = Сколько транзактов вошло в блок.
about-sna-w = Сколько транзактов в блоке сейчас.
about-sna-mb = 1, если в блоке MATCH ждёт член того же семейства.
about-sna-f = 1, если устройство занято.
about-sna-fv = 1, если устройство доступно.
about-sna-fi = 1, если работа устройства прервана.
about-sna-fc = Сколько раз устройство занимали.
about-sna-ft = Среднее время занятия устройства.
about-sna-fr = Загрузка устройства в тысячных.
about-sna-s = Занятые единицы памяти.
about-sna-r = Свободные единицы памяти.
about-sna-se = 1, если память пуста.
about-sna-sf = 1, если память заполнена.
about-sna-sv = 1, если память доступна.
about-sna-sc = Сколько единиц памяти занимали всего.
about-sna-sm = Наибольшее число занятых единиц памяти.
about-sna-sa = Среднее число занятых единиц памяти.
about-sna-st = Среднее время занятия единицы памяти.
about-sna-sr = Загрузка памяти в тысячных.
about-sna-q = Текущая длина очереди.
about-sna-qc = Число входов в очередь.
about-sna-qz = Число входов в очередь без ожидания.
about-sna-qm = Наибольшая длина очереди.
about-sna-qa = Средняя длина очереди.
about-sna-qt = Среднее время ожидания в очереди.
about-sna-qx = Среднее время в очереди для тех, кому пришлось ждать.
about-sna-ch = Текущая длина списка пользователя.
about-sna-cc = Число входов в список пользователя.
about-sna-cm = Наибольшая длина списка пользователя.
about-sna-ca = Средняя длина списка пользователя.
about-sna-ct = Среднее время в списке пользователя.
about-sna-tc = Число значений в таблице.
about-sna-tb = Среднее значение таблицы.
about-sna-td = Стандартное отклонение таблицы.
about-sna-gn = Размер числовой группы.
about-sna-gt = Размер группы транзактов.
about-sna-ls = 1, если логический ключ включён.
about-sna-x = Значение ячейки.
about-sna-mx = Элемент матрицы: MX$имя(строка,столбец).
about-sna-fn = Значение функции.
about-sna-v = Значение переменной.
about-sna-bv = 1, если булева переменная истинна.
about-sna-rn = Случайное число от 0 до 999; как аргумент функции — от 0 до 1.

# Library procedures.
about-procedure-abs = (x): модуль x.
about-procedure-int = (x): целая часть x.
about-procedure-sqr = (x): квадратный корень из x.
about-procedure-exp = (x): e в степени x.
about-procedure-log = (x): натуральный логарифм x.
about-procedure-sin = (x): синус x радиан.
about-procedure-cos = (x): косинус x радиан.
about-procedure-tan = (x): тангенс x радиан.
about-procedure-atn = (x): арктангенс x в радианах.
about-procedure-length = (s): число символов в s.
about-procedure-catenate = (s, t): строка s, а за ней t.
about-procedure-polycatenate = (s, …): все строки, соединённые в одну.
about-procedure-copies = (s, n): строка s, повторённая n раз.
about-procedure-left = (s, n): первые n символов s.
about-procedure-right = (s, n): последние n символов s.
about-procedure-substring = (s, p, n): n символов s с позиции p.
about-procedure-find = (t, s): позиция первого вхождения t в s или 0.
about-procedure-word = (s, n): слово номер n в строке s.
about-procedure-trim = (s): строка s без пробелов по краям.
about-procedure-uppercase = (s): строка s заглавными буквами.
about-procedure-lowercase = (s): строка s строчными буквами.
about-procedure-place = (t, s, p): строка s, поверх которой записана t, начиная с позиции p.
about-procedure-align = (t, s, p): строка s, поверх которой записана t, заканчивая позицией p.
about-procedure-stringcompare = (s, t): -1, 0 или 1, когда s меньше t, равна ей или больше.
about-procedure-string = (x): x как строка.
about-procedure-value = (s): строка s как число.
about-procedure-datatype = (x): "REAL", "STRING" или "UNSPECIFIED".
about-procedure-queryxnexist = (n): 1, если транзакт n существует.
about-procedure-queryxnparameter = (n, k): параметр k транзакта n.
about-procedure-queryxnpriority = (n): приоритет транзакта n.
about-procedure-queryxnassemblyset = (n): семейство транзакта n.
about-procedure-queryxnm1 = (n): отметка времени транзакта n.
about-procedure-open = (n, файл): открывает файл как поток данных n.
about-procedure-read = (n): следующая строка потока данных n.
about-procedure-write = (n, s): записывает строку s в поток данных n.
about-procedure-seek = (n, p): переходит к строке p потока данных n.
about-procedure-close = (n): закрывает и сохраняет поток данных n.
about-procedure-docommand = (s): выполняет команду s в эксперименте.
about-procedure-anova = (матрица, измерение повторений, взаимодействия): дисперсионный анализ.
about-procedure-se_effects = (матрица, генераторы): эффекты в отсеивающем эксперименте.
about-procedure-uniform = (поток, мин, макс): равномерное распределение.
about-procedure-duniform = (поток, мин, макс): дискретное равномерное распределение.
about-procedure-exponential = (поток, сдвиг, среднее): экспоненциальное распределение.
about-procedure-normal = (поток, среднее, отклонение): нормальное распределение.
about-procedure-lognormal = (поток, сдвиг, мю, сигма): логнормальное распределение.
about-procedure-gamma = (поток, сдвиг, масштаб, форма): гамма-распределение.
about-procedure-triangular = (поток, мин, макс, мода): треугольное распределение.
about-procedure-weibull = (поток, сдвиг, масштаб, форма): распределение Вейбулла.
about-procedure-poisson = (поток, среднее): распределение Пуассона.
about-procedure-binomial = (поток, n, p): биномиальное распределение.
about-procedure-geometric = (поток, p): геометрическое распределение.
about-procedure-negbinom = (поток, n, p): отрицательное биномиальное распределение.
about-procedure-beta = (поток, мин, макс, форма, форма): бета-распределение.
about-procedure-pearson5 = (поток, сдвиг, масштаб, форма): распределение Пирсона типа V.
about-procedure-pearson6 = (поток, сдвиг, масштаб, форма, форма): распределение Пирсона типа VI.
about-procedure-invgauss = (поток, сдвиг, масштаб, форма): обратное гауссово распределение.
about-procedure-invweibull = (поток, сдвиг, масштаб, форма): обратное распределение Вейбулла.
about-procedure-extvala = (поток, сдвиг, масштаб): распределение наименьших значений.
about-procedure-extvalb = (поток, сдвиг, масштаб): распределение наибольших значений.
about-procedure-laplace = (поток, сдвиг, масштаб): распределение Лапласа.
about-procedure-loglaplace = (поток, сдвиг, масштаб, форма): логарифмическое распределение Лапласа.
about-procedure-logistic = (поток, сдвиг, масштаб): логистическое распределение.
about-procedure-loglogis = (поток, сдвиг, масштаб, форма): лог-логистическое распределение.
about-procedure-pareto = (поток, мин, форма): распределение Парето.
