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


FAMILY = _set("""
    прізвище прізвища прізв призвище прізвіще фамилия фамілія surname surnames lname nazwisko
    nachname
""")
GIVEN = _set("імя імена ім имя forename forenames fname imię vorname")
FULL = _set("піб пі фи fullname")
# These head a column of names only when no other word says otherwise, as in "Student ID".
LOOSE = {"name": "given", "names": "given", "first": "given", "given": "given"} | {
    "last": "family",
    "family": "family",
    "sn": "family",
}
PUPIL = _set("""
    учень учня учні учнів учениця учениці дитина дитини діти дітей здобувач здобувача здобувачі
    здобувачів вихованець вихованця ученик ученика ученики учащегося учащийся ребенка ребёнка
    хлопці хлопчики дівчата дівчатка pupil pupils student students child childs children learner
    learners boys girls
""")
FILLER = _set("""
    та і й и and of the full legal повне повністю освіти власне побатькові отчество patronymic
    what is your за наявності
""")
ADULT = _set("""
    мати матері мама мами батько батька батьки батьків тато тата опікун опікуна представника
    вчитель учитель вчителька учителька вчителя учителя керівник керівника класовод директор
    директорка заступник асистент вихователь матери мать отец отца родители родителей родителя
    руководитель mother mothers father fathers parent parents guardian guardians contact emergency
    teacher teachers principal headteacher tutor mr mrs ms miss
    бабуся бабусі дідусь дідуся секретар психолог логопед медсестра медична виконавець педагог
    склав склала підготував підготувала відповідальний відповідальна carer carers mum mums mom
    moms dad dads staff assistant secretary instructor
""")
STAMP = _set("затверджую затверджено погоджено")
OTHERS = _set("""
    вибули вибулі батьки батьківський вчителі учителі педагоги parents teachers staff leavers
    withdrawn
""")
# After a list of others, a heading with one of these begins more pupils.
RESUMING = PUPIL | _set("прибули клас група class group")
ALSO_SURNAMES = _set("школа батько рік так child childs parent march list boys tutor")
OTHER_SPELLING = _set("латиницею латинкою англійською англ транслітерація preferred phonetic")
TOTAL = _set("всього усього разом загалом підсумок кількість итого всего total totals subtotal")
NOT_A_NAME = (FAMILY | GIVEN | FULL | PUPIL | ADULT | OTHERS | STAMP | TOTAL) | _set("""
    січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня
    january february march september october november december
    список списки клас класу класі класний класс класса група групи підгрупа школа школи ліцей
    ліцею гімназія гімназії заклад закладу нвк зош ззсо рік року семестр журнал облік відомість
    хлопців хлопчиків дівчат дівчаток осіб середнє
    середній підпис дата примітка примітки сторінка
    аркуш станом стать телефон адреса номер математика вибули вибув вибула прибули звіт дані
    джерело сформовано створено експорт немає так ні чол жін чоловіча жіноча хлопчик дівчинка
    міністерство департамент управління відділ області району громади комунальний додаток наказ кл
    присутні присутніх відсутні відсутніх харчування відвідування
    понеділок вівторок четвер пятниця
    elementary primary kindergarten homeroom attendance present absent confidential points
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


def heads_others(heading: str) -> bool:
    """Whether a heading, or a sheet's name, says that those under it are not the class."""
    found = words(heading)
    return len(found) <= 3 and not OTHERS.isdisjoint(found) and not re.search(r"\d$", heading)
