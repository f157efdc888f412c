"""Enough common names to tell which way round a whole list is written. No pupil has to be here.

They are in lower case, with no apostrophe.
"""

import re

GIVEN_ENDING = re.compile(r"...(?:слав|мир)а?$")
_CYRILLIC = """
    авраам аврора агата агнія ада адам аделіна адель аделя адріан адріана азалія азар алан
    александр александра алексей алина алиса аліна аліса алла альберт альбіна альона амалія амелія
    аміна амір анастасия анастасія анатолій ангеліна андрей андріан андрій анжела анжеліка анна
    антон антоній антоніна анфіса аня аріана аріна аркадій арсен арсеній арсентій артем артемій
    артём артур белла богдан богдана божена борис вадим валентин валентина валерій валерія валік
    ваня варвара василина василиса василь веніамін вероника вероніка веста виктор виктория віка
    віктор вікторія віолета віолетта віра віталій віталіна віталія влад влада вова гаврило галина
    галя ганна геннадій георгій герман глеб гліб гнат гордій григорій давид дамір дана даниил
    даниіл даниїл даниїла данило даніела даніель данііл даніїл дарина даринка дарія дарья даря
    даша демян денис диана діана діма дмитрий дмитро домінік домініка ева евеліна егор едуард
    екатерина елена елеонора елизавета еліза еліна ельвіра еля емілі емілія еміль емма ерік ернест
    есфір єва євангеліна євген євгеній євгенія євдокія єгор єлизавета єремій жанна зарина захар
    зиновій зіна злата зорян зоряна зоя иван илья ирина іван іванка іванна ігнат ігор ізабелла
    ілларіон ілля ілона інна іра ірина йосип каміла камілла карина карім каріна кароліна катерина
    катя кирил кирилл кирило кіра клим костянтин кристина крістіна ксения ксенія ксеня лада лана
    лариса лев левко леон леонід лесь леся лея ліана лідія ліза ліліана лілія ліна лія лука лукія
    лукян люба любов людмила люся майя макар максим марат маргарита марина мария марічка марія
    марк маркіян марко марта мартин марян маряна марянка матвей матвій матвійко маша меланія
    мелісса микита микола мирон михаил михайло міла мілан мілана мілена міра міша мія моніка мотря
    надія назар назарій настя наталія наталка наталя неллі неля неоніла нестор никита николай ніка
    нікіта ніколь ніна оксана олег олекса олександр олександра олексій олелько олена оленка олесь
    олеся олівія ольга оля омар орест орина орися остап павел павлина павло петр петро пётр пилип
    платон полина поліна прохір раїса регіна ренат римма річард роберт родіон роза роксана
    роксолана роман руслан руслана сабіна сава савелій самір самуїл сара сашко світлана северин
    семен серафима сергей сергій сніжана соломія соня софия софійка софія степан стефанія тадей
    таїсія тамара таня тарас татьяна тая теодор тереза тетяна тимофей тимофій тимур тихон тімур
    тіна томас трохим ульяна уля уляна устим устина фаїна федір христина эмилия юлия юліан юліана
    юлія юля юрій юрко юстина юхим яків ян яна яніна ярема ярина яринка ясміна
"""
_LATIN = """
    aaliyah aaron abby abigail adam addison ahmed aidan aiden aisha alan albert alex alexander
    alexandra alexis alfie alice alina alisa alisha alyssa amara amber amelia amir amira amy ana
    anastasiia andrea andrew andrii angel angela anhelina ann anna anne anthony anton archie aria
    ariana arjun arlo arsen artem arthur asher ashley aubrey audrey aurora ava avery ayesha
    beatrice bella ben benjamin beth bethany billy bohdan bohdana bonnie brandon brian brooke
    caleb callum cameron camila carlos caroline catherine charlie charlotte chloe chris christian
    christopher claire clara connor daisy daniel danylo daria daryna david delilah demian denys
    diana diego dmytro dominic dylan eden edward eleanor elena eli elijah eliza elizabeth ella
    ellie eloise elsie emily emma eric erin esme ethan eva eve evelyn evie ezra faith fatima felix
    finley finn fiona florence frank freddie freya gabriel gabriella gavin george georgia gianna
    grace hailey hanna hannah harper harriet harry hassan hazel heidi helen henry hlib holly hugo
    ian ibrahim ihor illia imogen iris iryna isaac isabel isabella isabelle isaiah isla ivan
    ivanna ivy jack jacob jacqueline jade jake james jamie jane jasmine jason jayden jennifer
    jenny jessica jo joe john jonathan jordan jose joseph josephine josh joshua josé juan jude
    julia julian justin kai karyna kate kateryna katherine katie kayla kevin khrystyna kira kyle
    kyrylo laura lauren layla leah leo leon levi liam lillian lily linda lisa logan lola louis
    luca lucas lucy luis luke lukian luna lydia madison maisie makar maksym margaret maria mariana
    mariia mark marko marta martha mary maryna maría mason mateo matilda matthew matvii max maya
    megan melissa mia michael michelle miguel mike mila milana millie mohammed molly muhammad
    mykhailo mykola mykyta nadia nadiia naomi natalie nataliia nathan nazar niamh nicholas nick
    nicole nina noah noor nora oksana oleh oleksandr oleksandra oleksii olena olha oliver olivia
    omar oscar ostap paige patrick paul pavlo penelope peter petro phoebe polina poppy priya
    rachel rebecca richard riley robert roman rose rosie ruby ruslan ruth ryan sam samantha samuel
    santiago sara sarah scarlett sean sebastian serhii sienna simon sofia sofiia solomiia sophia
    sophie stella stepan stephen steven susan taras teddy tetiana theo theodore thomas tim timothy
    toby tom tommy tyler tymofii tymur uliana ustym vadym valentina varvara vasyl veronika
    victoria viktor viktoriia violet vladyslav volodymyr wei william willow wyatt xavier yana
    yaroslav yasmin yehor yelyzaveta yeva yevhen yuliia yurii yusuf zach zachary zakhar zara zlata
    zoe zoey zoë
"""
GIVEN_NAMES = frozenset((_CYRILLIC + _LATIN).split())
_ALSO_FAMILY = """
    адам андрій богдан борис василь давид данило захар карім клим лев левко лука макар максим
    марко мартин мирон назар нестор остап павло пилип платон роман сава семен тарас тимур устим
    ярема adam albert alexander andrew anthony arthur benjamin bohdan charlie daniel david dylan
    edward frank gabriel george grace henry isaac jack jacob james john jordan joseph kai leon
    levi logan lucas luke mason michael muhammad nicholas oliver omar patrick paul peter richard
    riley robert roman rose ryan samuel simon stephen thomas tyler william
"""
ALSO_FAMILY_NAMES = frozenset(_ALSO_FAMILY.split())
