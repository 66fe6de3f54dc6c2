# The frame of the browser page.
page-name = Назва моделі
page-examples = Приклади
page-new = Нова модель
page-earlier = Попередні роботи
page-open = Відкрити…
page-save = Зберегти
page-save-source = Текст моделі (.gps)
page-save-compiled = Скомпільована модель (.gbc)
page-save-report = Звіт (.html)
page-save-diagram = Блок-схема (.svg)
page-save-link = Скопіювати посилання на модель
page-link-copied = Посилання скопійовано. Воно містить усю модель.
page-bad-link = Посилання пошкоджене або обрізане. Попросіть надіслати його ще раз.
page-unreadable = Це не вдається прочитати як файл.
page-not-kept = Браузер не може зберігати цю роботу. Збережіть її у файл.
page-language = Мова
page-theme = Світла чи темна тема
page-model = Модель
page-diagram = Схема
page-charts = Графіки
page-experiment = Експеримент
page-watch = Покроково
page-completions = Підказки
page-compiled =
    Ця модель скомпільована, тож її не можна редагувати. Задайте параметри вгорі й запустіть її.
page-attached = Файли, які може читати модель
page-detach = Прибрати { $file }
page-written = Файли, які записала модель
page-problems = Помилки, попередження та примітки

# Running.
page-run = Запустити
page-stop = Зупинити
page-until = До часу
page-seed = Зерно
page-dialect = Діалект
page-dialect-auto = автоматично
page-parameters = Параметри
page-needs-start =
    У моделі немає START. Вкажіть тут лічильник завершень або час, до якого моделювати.
page-progress = Поступ
page-at-clock = Модельний час { $clock }
page-replicated = Виконано повторень: { $done } з { $all }
page-finished = Завершено за { $seconds } с
page-stopped = Зупинено через { $seconds } с. Результати неповні.
page-crashed = симулятор дав збій, найімовірніше через брак пам’яті ({ $reason })
page-cut = … Збережіть звіт, щоб побачити решту.
page-no-report = Натисніть «Запустити» або Ctrl+Enter, і тут з’явиться звіт.
page-no-model = Для цього потрібна модель без помилок.
page-no-charts =
    Запустіть модель із таблицями, чергами або пам’яттю, і тут з’являться їхні графіки.
page-histograms = Гістограми
page-levels = Черги та пам’ять у часі, усереднені за короткі проміжки

# Experiments.
page-replications = Кількість повторень
page-warmup = Час розігріву
page-sweep = Перебір значень
page-swept = Змінюваний параметр
page-values = Його значення
page-sweep-help = Ім’я, задане через EQU, або пам’ять, і значення: 1..8, 0.5..2:0.25 чи 2,4,8.
page-measures = Показники
page-measures-help =
    По одному виразу GPSS у рядку. Лишіть порожнім, щоб отримати головні показники звіту.
page-conduct = Провести експеримент
page-no-estimates =
    Експеримент повторює прогін на нових випадкових числах і дає середні з 95% інтервалами.

# The watch view.
page-restart = Спочатку
page-back = Назад
page-step = Наступний блок
page-event = Наступна подія
page-play = Пуск
page-pause = Пауза
page-speed = Темп
page-stop-block = До блока
page-stop-time = або часу
page-go = Вперед
page-clock = Модельний час
page-count = Лічильник завершень
page-not-begun = Ще ніхто не рухався. За командою START кожен GENERATE планує свій перший транзакт.
page-current-events = Список поточних подій
page-current-events-help = Готові зараз. Рухається перший.
page-future-events = Список майбутніх подій
page-future-events-help = Далі час стрибає до першого.
page-future-events-note = Час
page-waiting = Очікують
page-waiting-help = Поза обома списками, доки їх щось не розбудить.
page-waiting-note = Де
page-column-number = №
page-column-priority = Пріоритет
page-column-current = У блоці
page-column-next = Наступний блок
page-empty = Порожньо
page-more = і ще { $count }
page-entities = Об’єкти
page-chosen = Транзакт
page-chosen-help = Натисніть номер транзакта, щоб стежити за ним.
page-fact-place = Де
page-fact-mark-time = Позначка часу
page-fact-assembly-set = Сімейство
page-story = Останні кроки
page-story-clock = Час стрибає з { $from } на { $to }.
page-story-move = { $kind ->
    [arrives] Транзакт { $transaction } з’являється в блоці { $block }.
    [leaves] Транзакт { $transaction } залишає модель у блоці { $block }.
    [refused] Блок { $block } не впускає транзакт { $transaction }.
   *[enters] Транзакт { $transaction } входить у блок { $block }.
}
page-story-sequel = Тепер транзакт { $transaction } { $place }.
page-story-end = Прогін завершено.
page-place = { $on ->
    [future-events] у списку майбутніх подій до часу { $due }
    [chain] { $entity ->
        [user-chain] у списку користувача { $name }
       *[other] у списку затримки { $name }
    }
    [retry] чекає на зміну: { $entities }
    [assembly] чекає на своє сімейство
    [preempted] перерваний, доки не отримає пристрій назад
   *[current-events] у списку поточних подій
}
page-entity = { $entity ->
    [facility] пристрій
    [storage] пам’ять
    [queue] черга
    [table] таблиця
    [user-chain] список користувача
    [logic-switch] логічний ключ
    [savevalue] комірка
    [matrix] матриця
    [block] блок
    [parameter] параметр
   *[group] група
}
page-state-facility = { $owner ->
    [none] { $available ->
        [false] недоступний
       *[true] вільний
    }
   *[other] зайняв { $owner }
}
page-state-storage = { $available ->
    [false] { $used } з { $capacity }, недоступна
   *[true] зайнято { $used } з { $capacity }
}
page-state-length = зараз { $now }, максимум { $most }

# Blocks, for the editor's help and completion.
about-verb-generate =
    Створює транзакти. A: середній інтервал; B: розкид або функція; C: перше надходження; D:
    скільки; E: пріоритет.
about-verb-advance = Затримує транзакт. A: середній час; B: розкид або функція.
about-verb-terminate = Знищує транзакт і віднімає A від лічильника завершень.
about-verb-priority = Надає транзакту пріоритет A. Якщо B — BU, він пропускає рівних собі.
about-verb-buffer = Пропускає вперед інші готові транзакти того самого пріоритету.
about-verb-mark = Записує поточний час у параметр A, а без A — у позначку часу транзакта.
about-verb-trace = Відтепер кожен рух транзакта записується в журнал.
about-verb-untrace = Вимикає трасування транзакта.
about-verb-assign = Записує B у параметр A; A+ додає, A- віднімає. C: функція-множник для B.
about-verb-index = Записує в параметр 1 суму параметра A та B.
about-verb-plus = Обчислює вираз A і записує результат у параметр B.
about-verb-savevalue = Записує B у комірку A; A+ додає, A- віднімає.
about-verb-msavevalue = Записує D у матрицю A, рядок B, стовпець C; A+ додає, A- віднімає.
about-verb-logic = Вмикає (S), вимикає (R) або інвертує (I) логічний ключ A.
about-verb-tabulate = Заносить значення в таблицю A з вагою B.
about-verb-integration = Вмикає або вимикає інтегрування змінної A. B: ON чи OFF.
about-verb-gate =
    Пропускає транзакт, якщо об’єкт A у вказаному стані. Інакше він іде до B або чекає.
about-verb-test =
    Порівнює A з B (E, NE, L, LE, G, GE). Якщо умова хибна, транзакт іде до C або чекає.
about-verb-loop = Віднімає 1 від параметра A і переходить до B, доки той більший за 0.
about-verb-transfer =
    Спрямовує транзакт до B або з імовірністю A до C. A може бути й BOTH, ALL, PICK, FN, P, SBR чи
    SIM.
about-verb-execute = Виконує блок A і продовжує рух звідси.
about-verb-displace =
    Переносить транзакт номер A до блока B. C: параметр для залишку часу; D: вихід, якщо такого
    немає.
about-verb-count =
    Рахує в параметр A об’єкти від B до C, що задовольняють умову. D: значення для порівняння; E:
    клас СЧА.
about-verb-select =
    Записує в параметр A перший з об’єктів від B до C, що задовольняє умову. D: значення для
    порівняння; E: клас СЧА; F: вихід, якщо такого немає.
about-verb-seize = Займає пристрій A або чекає, доки він звільниться.
about-verb-preempt =
    Відбирає пристрій A у власника. B: PR, за пріоритетом; C: куди йде власник; D: параметр для
    залишку часу; E: RE, назавжди.
about-verb-release = Звільняє пристрій A.
about-verb-return = Повертає пристрій A після PREEMPT. У PLUS — вихід із процедури з результатом.
about-verb-funavail =
    Робить пристрій A недоступним. B–H: що станеться з власником і тими, хто чекає.
about-verb-favail = Знову робить пристрій A доступним.
about-verb-enter = Займає B одиниць (типово 1) пам’яті A або чекає, доки вони звільняться.
about-verb-leave = Звільняє B одиниць (типово 1) пам’яті A.
about-verb-sunavail = Робить пам’ять A недоступною.
about-verb-savail = Знову робить пам’ять A доступною.
about-verb-queue = Починає облік очікування транзакта в черзі A як B одиниць. Нікого не затримує.
about-verb-depart = Завершує облік очікування транзакта в черзі A як B одиниць.
about-verb-link =
    Ставить транзакт у список користувача A. B: FIFO, LIFO або ключ сортування; C: вихід, коли
    індикатор списку вимкнено.
about-verb-unlink =
    Виводить C транзактів зі списку користувача A до блока B. D, E: які саме; F: вихід, якщо їх
    замало.
about-verb-split = Створює A копій транзакта, які починають із B. C: параметр для їх нумерації.
about-verb-adopt = Переводить транзакт до сімейства A.
about-verb-assemble = Чекає на A членів одного сімейства й пропускає далі лише першого.
about-verb-gather = Чекає на A членів одного сімейства й пропускає далі всіх.
about-verb-match = Чекає, доки член того самого сімейства дійде до блока MATCH A.
about-verb-join = Додає транзакт або число B до групи A.
about-verb-examine = Переходить до C, якщо транзакта або числа B немає в групі A.
about-verb-remove =
    Вилучає членів групи A. B: скільки; C: число; D, E: які саме; F: альтернативний вихід.
about-verb-alter =
    Надає атрибуту C значення D у B членів групи A. E, F: яких саме; G: вихід, якщо їх замало.
about-verb-scan =
    Шукає члена групи A за B і C та копіює його атрибут D у параметр E. F: вихід, якщо такого
    немає.
about-verb-open = Відкриває файл A як потік даних B. C: вихід у разі помилки.
about-verb-read = Читає рядок потоку даних B у параметр A. C: вихід у кінці потоку.
about-verb-write = Записує A в потік даних B. C: вихід у разі помилки; D: OFF замінює рядок.
about-verb-seek = Переходить до рядка A потоку даних B.
about-verb-close =
    Закриває та зберігає потік даних B. A: параметр для коду помилки; C: вихід у разі помилки.

# Commands.
about-verb-start = Моделює, доки блоки TERMINATE не вичерпають лічильник A. B: NP — без звіту.
about-verb-continue = Продовжує призупинений прогін.
about-verb-step = Виконує A входів у блоки.
about-verb-stop = Зупиняє прогін, коли транзакт A дійде до блока B. C: OFF знімає умову.
about-verb-reset = Починає збирати статистику заново. Транзакти лишаються на місцях.
about-verb-clear =
    Вилучає всі транзакти й статистику та обнуляє час. OFF зберігає значення комірок.
about-verb-rmult = Задає початкові значення генераторів 1–7.
about-verb-report = Друкує звіт про поточний стан.
about-verb-show = Записує значення виразу в журнал.
about-verb-conduct = Запускає експеримент PLUS.
about-verb-exit = Завершує роботу; наступні команди не виконуються.
about-verb-equ = Надає мітці значення, яке потім можна змінювати як параметр моделі.
about-verb-initial = Надає комірці, матриці або ключу A початкове значення B.
about-verb-storage = Описує пам’ять (багатоканальний пристрій) місткістю A.
about-verb-matrix = Описує матрицю з B рядків і C стовпців. A лишається порожнім.
about-verb-table =
    Описує гістограму величини A. B: верхня межа першого класу; C: ширина класу; D: кількість
    класів.
about-verb-qtable =
    Описує гістограму очікування в черзі A. B: верхня межа першого класу; C: ширина класу; D:
    кількість класів.
about-verb-variable =
    Описує вираз, який читають як V$ім’я. Класичний діалект відкидає дріб після кожної дії.
about-verb-fvariable = Описує вираз, який читають як V$ім’я й обчислюють із дробами.
about-verb-bvariable = Описує умову, яку читають як BV$ім’я: 1, якщо істинна, інакше 0.
about-verb-function =
    Описує функцію від A, яку читають як FN$ім’я. B: тип (C, D, E, L, M) і кількість точок; далі
    самі точки: x,y/x,y.
about-verb-integrate =
    Змінює свою мітку зі швидкістю A. B, D: пороги; C, E: блоки, де їх перетин створює транзакт.

# Standard numerical attributes.
about-sna-ac1 = Абсолютний модельний час.
about-sna-c1 = Час від останнього RESET або CLEAR.
about-sna-tg1 = Залишок лічильника завершень.
about-sna-z1 = Вільна пам’ять комп’ютера.
about-sna-xn1 = Номер транзакта.
about-sna-a1 = Сімейство транзакта.
about-sna-pr = Пріоритет транзакта.
about-sna-m1 = Час від появи транзакта або від останнього MARK.
about-sna-p = Параметр транзакта.
about-sna-mp = Час від моменту, записаного в параметрі.
about-sna-n = Скільки транзактів увійшло в блок.
about-sna-w = Скільки транзактів у блоці зараз.
about-sna-mb = 1, якщо в блоці MATCH чекає член того самого сімейства.
about-sna-f = 1, якщо пристрій зайнятий.
about-sna-fv = 1, якщо пристрій доступний.
about-sna-fi = 1, якщо роботу пристрою перервано.
about-sna-fc = Скільки разів пристрій займали.
about-sna-ft = Середній час зайняття пристрою.
about-sna-fr = Завантаження пристрою в тисячних.
about-sna-s = Зайняті одиниці пам’яті.
about-sna-r = Вільні одиниці пам’яті.
about-sna-se = 1, якщо пам’ять порожня.
about-sna-sf = 1, якщо пам’ять заповнена.
about-sna-sv = 1, якщо пам’ять доступна.
about-sna-sc = Скільки одиниць пам’яті займали загалом.
about-sna-sm = Найбільша кількість зайнятих одиниць пам’яті.
about-sna-sa = Середня кількість зайнятих одиниць пам’яті.
about-sna-st = Середній час зайняття одиниці пам’яті.
about-sna-sr = Завантаження пам’яті в тисячних.
about-sna-q = Поточна довжина черги.
about-sna-qc = Кількість входів у чергу.
about-sna-qz = Кількість входів у чергу без очікування.
about-sna-qm = Найбільша довжина черги.
about-sna-qa = Середня довжина черги.
about-sna-qt = Середній час очікування в черзі.
about-sna-qx = Середній час у черзі для тих, кому довелося чекати.
about-sna-ch = Поточна довжина списку користувача.
about-sna-cc = Кількість входів у список користувача.
about-sna-cm = Найбільша довжина списку користувача.
about-sna-ca = Середня довжина списку користувача.
about-sna-ct = Середній час у списку користувача.
about-sna-tc = Кількість значень у таблиці.
about-sna-tb = Середнє значення таблиці.
about-sna-td = Стандартне відхилення таблиці.
about-sna-gn = Розмір числової групи.
about-sna-gt = Розмір групи транзактів.
about-sna-ls = 1, якщо логічний ключ увімкнено.
about-sna-x = Значення комірки.
about-sna-mx = Елемент матриці: MX$ім’я(рядок,стовпець).
about-sna-fn = Значення функції.
about-sna-v = Значення змінної.
about-sna-bv = 1, якщо булева змінна істинна.
about-sna-rn = Випадкове число від 0 до 999; як аргумент функції — від 0 до 1.

# Library procedures.
about-procedure-abs = (x): модуль x.
about-procedure-int = (x): ціла частина x.
about-procedure-sqr = (x): квадратний корінь з x.
about-procedure-exp = (x): e у степені x.
about-procedure-log = (x): натуральний логарифм x.
about-procedure-sin = (x): синус x радіан.
about-procedure-cos = (x): косинус x радіан.
about-procedure-tan = (x): тангенс x радіан.
about-procedure-atn = (x): арктангенс x у радіанах.
about-procedure-length = (s): кількість символів у s.
about-procedure-catenate = (s, t): рядок s, а за ним t.
about-procedure-polycatenate = (s, …): усі рядки, з’єднані в один.
about-procedure-copies = (s, n): рядок s, повторений n разів.
about-procedure-left = (s, n): перші n символів s.
about-procedure-right = (s, n): останні n символів s.
about-procedure-substring = (s, p, n): n символів s від позиції p.
about-procedure-find = (t, s): позиція першого входження t у s або 0.
about-procedure-word = (s, n): слово номер n у рядку s.
about-procedure-trim = (s): рядок s без пробілів на кінцях.
about-procedure-uppercase = (s): рядок s великими літерами.
about-procedure-lowercase = (s): рядок s малими літерами.
about-procedure-place = (t, s, p): рядок s, поверх якого записано t, починаючи з позиції p.
about-procedure-align = (t, s, p): рядок s, поверх якого записано t, закінчуючи позицією p.
about-procedure-stringcompare = (s, t): -1, 0 або 1, коли s менший за t, рівний йому чи більший.
about-procedure-string = (x): x як рядок.
about-procedure-value = (s): рядок s як число.
about-procedure-datatype = (x): "REAL", "STRING" або "UNSPECIFIED".
about-procedure-queryxnexist = (n): 1, якщо транзакт n існує.
about-procedure-queryxnparameter = (n, k): параметр k транзакта n.
about-procedure-queryxnpriority = (n): пріоритет транзакта n.
about-procedure-queryxnassemblyset = (n): сімейство транзакта n.
about-procedure-queryxnm1 = (n): позначка часу транзакта n.
about-procedure-open = (n, файл): відкриває файл як потік даних n.
about-procedure-read = (n): наступний рядок потоку даних n.
about-procedure-write = (n, s): записує рядок s у потік даних n.
about-procedure-seek = (n, p): переходить до рядка p потоку даних n.
about-procedure-close = (n): закриває та зберігає потік даних n.
about-procedure-docommand = (s): виконує команду s в експерименті.
about-procedure-anova = (матриця, вимір повторень, взаємодії): дисперсійний аналіз.
about-procedure-se_effects = (матриця, генератори): ефекти у відсіювальному експерименті.
about-procedure-uniform = (потік, мін, макс): рівномірний розподіл.
about-procedure-duniform = (потік, мін, макс): дискретний рівномірний розподіл.
about-procedure-exponential = (потік, зсув, середнє): експоненційний розподіл.
about-procedure-normal = (потік, середнє, відхилення): нормальний розподіл.
about-procedure-lognormal = (потік, зсув, мю, сигма): логнормальний розподіл.
about-procedure-gamma = (потік, зсув, масштаб, форма): гамма-розподіл.
about-procedure-triangular = (потік, мін, макс, мода): трикутний розподіл.
about-procedure-weibull = (потік, зсув, масштаб, форма): розподіл Вейбулла.
about-procedure-poisson = (потік, середнє): розподіл Пуассона.
about-procedure-binomial = (потік, n, p): біноміальний розподіл.
about-procedure-geometric = (потік, p): геометричний розподіл.
about-procedure-negbinom = (потік, n, p): від’ємний біноміальний розподіл.
about-procedure-beta = (потік, мін, макс, форма, форма): бета-розподіл.
about-procedure-pearson5 = (потік, зсув, масштаб, форма): розподіл Пірсона типу V.
about-procedure-pearson6 = (потік, зсув, масштаб, форма, форма): розподіл Пірсона типу VI.
about-procedure-invgauss = (потік, зсув, масштаб, форма): обернений гаусів розподіл.
about-procedure-invweibull = (потік, зсув, масштаб, форма): обернений розподіл Вейбулла.
about-procedure-extvala = (потік, зсув, масштаб): розподіл найменших значень.
about-procedure-extvalb = (потік, зсув, масштаб): розподіл найбільших значень.
about-procedure-laplace = (потік, зсув, масштаб): розподіл Лапласа.
about-procedure-loglaplace = (потік, зсув, масштаб, форма): логарифмічний розподіл Лапласа.
about-procedure-logistic = (потік, зсув, масштаб): логістичний розподіл.
about-procedure-loglogis = (потік, зсув, масштаб, форма): лог-логістичний розподіл.
about-procedure-pareto = (потік, мін, форма): розподіл Парето.
