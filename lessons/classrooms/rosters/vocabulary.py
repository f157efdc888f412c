"""The words by which headers, titles and the parts of a name are known, in lower case."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def words(text: str) -> list[str]:
    """The words of a label, spelled as the sets below spell them: П.І.Б. gives піб."""
    text = re.sub(r"(?<=[a-z])(?=Name)", " ", text).casefold().replace("’", "")
    text = re.sub(r"\b(?:п\W*[іi]\W*[бп]|ф\W*и\W*о)\b", "піб", text)
    text = re.sub(r"\bпо\W*батькові", "побатькові", text)
    text = re.sub(r"\b(?:last|family|second)[\W_]*names?\b", "surname", text)
    text = re.sub(r"\b(?:first|given|christian)[\W_]*names?\b", "forename", text)
    text = re.sub(r"\bmiddle[\W_]*(?:names?|initial)\b", "patronymic", text)
    return re.findall(r"[^\W_]+", re.sub(r"\bім\W+я\b", "імя", text))


FAMILY = _set("прізвище прізвища призвище прізвіще фамилия фамілія surname surnames lname nazwisko")
GIVEN = _set("імя імена имя forename forenames fname imię")
FULL = _set("піб пі фи fullname")
# These head a column of names only when no other word says otherwise, as in "Student ID".
LOOSE = {"name": "given", "names": "given", "first": "given", "given": "given"} | {
    "last": "family",
    "family": "family",
}
PUPIL = _set("""
    учень учня учні учнів учениця учениці дитина дитини діти дітей здобувач здобувача здобувачі
    здобувачів вихованець вихованця ученик ученика ученики учащегося учащийся ребенка ребёнка
    хлопці хлопчики дівчата дівчатка pupil pupils student students child childs children learner
    learners boys girls
""")
FILLER = _set("""
    та і й и and of the full legal повне повністю освіти власне побатькові отчество patronymic
""")
ADULT = _set("""
    мати матері мама мами батько батька батьки батьків тато тата опікун опікуна представника
    вчитель учитель вчителька учителька вчителя учителя керівник керівника класовод директор
    директорка заступник асистент вихователь матери мать отец отца родители родителей родителя
    руководитель mother mothers father fathers parent parents guardian guardians contact emergency
    teacher teachers principal headteacher tutor mr mrs ms miss
""")
OTHER_SPELLING = _set("латиницею латинкою англійською транслітерація preferred phonetic")
TOTAL = _set("всього усього разом загалом підсумок кількість итого всего total totals subtotal")
NOT_A_NAME = (FAMILY | GIVEN | FULL | PUPIL | ADULT | TOTAL) | _set("""
    січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня
    january february march september october november december
    список списки клас класу класі класний класс класса група групи підгрупа школа школи ліцей
    ліцею гімназія гімназії заклад закладу нвк зош ззсо рік року семестр журнал облік відомість
    хлопців хлопчиків дівчат дівчаток осіб середнє
    середній затверджую затверджено погоджено підпис дата примітка примітки сторінка
    аркуш станом стать телефон адреса номер математика вибули вибув вибула прибули звіт дані
    джерело сформовано створено експорт немає так ні чол жін чоловіча жіноча хлопчик дівчинка
    для від них на та або
    list lists roster register class classroom grade year group school academy term room
    sum count average number date note notes sheet report export exported generated
    printed created updated source data signature signed name names sex gender male female phone
    email address id maths math mathematics yes none null nan true false the and of for from by
    with this is are please
""")

SURNAME_ENDING = re.compile(
    r"..(?:[ео]нко|[чшщнл][ую]к|[сцз]ьк(?:ий|а)|[ск]кий|ская|[оеє]ва?|ишин|ович|евич|ко|ець"
    r"|enko|chuk|[cs]k(?:yi|iy|y|i|a)|ova?|son|ez)$"
)
PATRONYMIC = re.compile(
    r"(?:.{2,}(?:[оеє]вич|[іїое]вна|i[vw]na|ovna|ov[iy]ch)|ілліч|ильич|ильинична|.+ічна"
    r"|лукич|кузьмич|савич|хомич|.+-(?:огли|оглы|кизи|кызы))$"
)
PATRONYMIC_TAGS = _set("огли оглы кизи кызы")

# Enough common names to tell which way round a whole list is written. No pupil has to be here.
GIVEN_NAMES = _set("""
    аделіна адріана аліна аліса альбіна амелія аміна анастасія ангеліна анна антоніна аня аріна
    богдана божена валентина валерія варвара василина вероніка вікторія віолетта віра віталіна
    владислава галина ганна дарина дарія даря даша діана домініка єва евеліна еліна
    єлизавета емілія емма євгенія євангеліна жанна зарина злата зоряна зоя іванна ілона інна ірина
    каміла карина каріна кароліна катерина катя кіра крістіна ксенія лариса леся лідія ліза ліна
    лілія любов людмила майя маргарита марина марія марта маряна маша меланія мілана мілена
    мирослава мія надія настя наталія наталя ніка ніколь ніна оксана олександра олена олеся олівія
    ольга оля поліна роксолана руслана сабіна світлана сніжана соломія соня софія стефанія таїсія
    тамара тетяна уляна устина христина юліана юлія яна ярина ярослава
    адам анатолій андрій антон арсен арсеній артем артур богдан борис вадим валентин валерій василь
    віктор віталій влад владислав володимир вячеслав гліб гордій григорій давид дамір даниїл данило
    даніїл демян денис дмитро євген євгеній єгор захар іван ігор ілля кирило костянтин лев леонід
    лука лукян любомир макар максим марк марко матвій микита микола мирон мирослав михайло назар
    назарій нікіта олег олександр олексій омар орест остап павло петро платон роман ростислав
    руслан сава святослав семен сергій станіслав степан тарас тимофій тимур устим федір юрій яків
    ян ярема ярослав
    александр александра алексей алина алиса анастасия андрей виктория владимир даниил дарья
    дмитрий егор екатерина елена елизавета иван илья кирилл мария матвей михаил никита николай
    полина сергей софия татьяна юлия
    aaron abigail adam aiden aisha alex alexander alice alina amelia amy ana anastasiia andrew
    andrii ann anna anne artem ava ben benjamin bohdan
    carlos charlie charlotte chloe daniel danylo daria
    daryna david denys diana dmytro dylan eleanor elijah elizabeth ella emily emma ethan eva evelyn
    evie freya george grace hanna hannah harry henry illia iryna isabella isla ivan ivy jack jacob
    james jane john jose joseph josé joshua juan julia kate kateryna layla leo liam lily lucas lucy
    luis luke maksym maria mariia mark marko mary maría matthew matvii max maya mia michael mila
    mohammed muhammad mykhailo mykola nazar noah oksana oleh oleksandr olena olha oliver olivia
    omar oscar paul peter polina robert roman rose ruby ryan sam samuel sara sarah sofia sofiia
    solomiia sophia sophie taras theo thomas tom tymofii veronika victoria viktoriia william
    yana yaroslav yuliia zlata zoe zoë
""")
