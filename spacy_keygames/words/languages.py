"""What differs by language. A language that is not listed gets the defaults."""

from dataclasses import dataclass

from spacy.language import Language


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@dataclass(frozen=True)
class LanguageRules:
    # Closed-class words and fillers that spaCy's stop list lacks, and content words that it holds.
    more_stop_words: frozenset[str] = frozenset()
    content_words: frozenset[str] = frozenset()
    # Stop words that may stand inside a term: "aceite de oliva".
    links: frozenset[str] = frozenset()
    # Words after which a noun is expected, and a finite verb is not.
    articles: frozenset[str] = frozenset()
    # Modifiers that say nothing of a topic.
    generic: frozenset[str] = frozenset()
    calendar: frozenset[str] = frozenset()
    # Words that point into the document when a number follows: "Table 2".
    references: frozenset[str] = frozenset()
    # Words that name a kind when a number follows: "type 2".
    classifiers: frozenset[str] = frozenset()
    # Words that make a term of a name in the possessive before them.
    eponym_heads: frozenset[str] = frozenset()
    # Patterns for what is cut from the front of a word ("l'") and from its back ("'s").
    elided: str = ""
    clitic: str = ""
    # Endings of a lemma that give its part of speech, where there is no tagger.
    verb_endings: tuple[str, ...] = ()
    adjective_endings: tuple[str, ...] = ()
    adverb_endings: tuple[str, ...] = ()
    # Endings of a verb as it is spelt, where a key is only a stem.
    verb_forms: tuple[str, ...] = ()
    # Inflections to try removing from a word that the lemma table lacks.
    inflections: tuple[str, ...] = ()
    adjectives_follow: bool = False
    capitalises_nouns: bool = False


UNITS = _set("kg mg km cm mm ml nm mph kph kwh kw mhz ghz gb lb lbs oz hrs mins secs")
CITATION_MARKS = _set("refs fig figs eq eqs eqn cf pp vol ibid i.e e.g etc viz vs isbn issn doi")

_ENGLISH = LanguageRules(
    more_stop_words=_set(
        """lol lmao rofl omg tbh idk imo imho btw fyi thx pls plz tho cos coz cuz hey hi hello
        hiya yeah yep yup nope nah ok okay oh ah um uh uhm hmm haha hahaha wow ugh meh gonna wanna
        gotta kinda sorta dunno lemme gimme ya ur im ive youre theyre theres thats whats hes shes
        dont doesnt didnt isnt arent wasnt werent cant couldnt wouldnt shouldnt wont hasnt havent
        hadnt aint thanks thank cheers regards sincerely dear sorry asap smh ngl brb wtf irl afaik
        basically actually literally totally super stuff thing things lot lots guys shall having
        mr mrs ms dr prof ie eg said says today yesterday tomorrow tonight despite unlike
        yo kk rn obvs obvi prob probs def ty tysm thanx np nvm fwiw iirc tldr ikr jk bro dude ppl
        anyways yall y'all howdy oops whoops huh yay meh bye goodbye kindly appreciate hereof
        hereunder hereto herewith hereinafter thereof thereto thereunder therewith whereof
        notwithstanding pursuant"""
    ),
    content_words=_set(
        """back call side front part top name bottom amount full empty serious third first move
        show"""
    ),
    links=_set("of"),
    articles=_set("the a an"),
    generic=_set(
        """new novel various different certain particular previous recent current existing proposed
        main major important significant good better best great possible available similar specific
        numerous additional following given present corresponding resulting appropriate suitable
        respective overall entire typical usual useful interesting relevant necessary above
        aforementioned latter earlier later further first second third simple considerable"""
    ),
    calendar=_set(
        """monday tuesday wednesday thursday friday saturday sunday january february march april
        june july august september october november december jan feb aug sept oct nov dec"""
    ),
    references=_set(
        """figure figures table tables tab section sections sec chapter page pages equation theorem
        lemma corollary proposition definition example appendix step algorithm line ref item
        paragraph clause exhibit schedule"""
    ),
    classifiers=_set("type phase stage class grade tier level category"),
    eponym_heads=_set(
        "disease syndrome disorder law theorem principle lemma rule equation test day"
    ),
    clitic=r"(?:['’]\xad*+[sS]|(?<=[sS])['’]\xad*+(?=\s))",
)

_FRENCH = LanguageRules(
    more_stop_words=_set("jusqu' lorsqu' puisqu' quelqu' mme mdr svp bonjour merci aujourd'hui"),
    content_words=_set("tiers avoirs retour"),
    links=_set("de d' du des à"),
    articles=_set(
        """le la les l' un une des du de d' au aux ce cet cette ces son sa ses leur leurs mon ma mes
        notre nos votre vos en"""
    ),
    calendar=_set(
        """lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril mai juin
        juillet août septembre octobre novembre décembre"""
    ),
    references=_set("figure tableau section chapitre page"),
    elided=r"(?:[cdjlmnst]|(?:jus|lors|puis|quoi|quel)?qu)['’]",
    verb_endings=("er", "ir", "re"),
    adverb_endings=("amment", "emment", "ivement", "alement", "ellement", "iquement", "usement"),
    inflections=("s",),
    adjectives_follow=True,
)

_SPANISH = LanguageRules(
    more_stop_words=_set("jaja jajaja hola gracias"),
    content_words=_set(
        "estado estados acuerdo medio poder uso modo verdad trabajo tiempo cuenta final largo total"
    ),
    links=_set("de del"),
    articles=_set("el la los las un una unos unas del al de su sus este esta estos estas cada en"),
    calendar=_set(
        """lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo junio
        julio agosto septiembre octubre noviembre diciembre"""
    ),
    references=_set("figura tabla sección capítulo página"),
    verb_endings=("ar", "er", "ir", "ír", "arse", "erse", "irse"),
    adverb_endings=("mente",),
    inflections=("s", "es"),
    adjectives_follow=True,
)

_PORTUGUESE = LanguageRules(
    content_words=_set(
        """sistema estado área grupo conselho apoio poder tempo nível local valor ponto meio
        geral questão relação posição número maioria corrente
        caminho povo lugar direita pontos números tipo"""
    ),
    links=_set("de do da dos das"),
    articles=_set("o a os as um uma de do da dos das no na nos nas ao aos pelo pela seu sua em"),
    references=_set("figura tabela seção capítulo página"),
    verb_endings=("ar", "er", "ir"),
    adverb_endings=("mente",),
    inflections=("s",),
    adjectives_follow=True,
)

_ITALIAN = LanguageRules(
    content_words=_set(
        """lavoro governo ministro consiglio paese città citta casa vita mondo gruppo stato stati
        tempo uomo persone nazionale generale posto luogo forza fine conto
        registrazione titolo futuro caso anticipo attesa presa mezzo scopo visto"""
    ),
    links=_set("di d' del della dell' dei degli delle"),
    articles=_set(
        """il lo la l' i gli le un uno una un' di del della dell' dei degli delle al alla all' ai
        alle nel nella nell' nei nelle sul sulla dal dalla in"""
    ),
    references=_set("figura tabella sezione capitolo pagina"),
    elided=r"(?:[cdlmstv]|un|(?:a|da|de|ne|su|que)ll|quest)['’]",
    verb_endings=("are", "ere", "ire"),
    adverb_endings=("mente",),
    adjectives_follow=True,
)

_CATALAN = LanguageRules(
    links=_set("de d' del dels"),
    articles=_set("el la l' els les un una de d' del dels al als"),
    elided=r"[dlmnst]['’]",
    verb_endings=("ar", "er", "ir"),
    adjectives_follow=True,
)

_GERMAN = LanguageRules(
    content_words=_set("mensch menschen recht rechte zeit teil ende gott uhr mittel"),
    calendar=_set(
        """montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar märz april mai
        juni juli august september oktober november dezember"""
    ),
    references=_set("abbildung abb tabelle abschnitt kapitel seite"),
    inflections=("e", "en", "er", "es", "em", "s", "n"),
    capitalises_nouns=True,
)

_CHINESE = LanguageRules(
    content_words=_set(
        """问题 设计 安全 服务 发展 经济 管理 技术 企业 工作 合作 生产 研究 市场 集中 保险 高级
        教育 规定 转变 转动 联系 结合 应用 运用 维持 练习 综合 组成 良好 深入 范围 行为 行动
        移动 突出 直接 正常 普通 最高 显著 明确 方便 战斗 强烈 开展
        广泛 巨大 密切 完成 复杂 处理 坚持 基本 反应 双方 到达 决定 共同 个人 任务 现代 人民
        传说 限制 进步 特殊 合理 有效 积极 本地 当地 中间 极端"""
    ),
    more_stop_words=_set("将 还 更 只 都 会 要 能 让 去 这项 更多 许多 越来越 可以 能够"),
)

_SLAVIC_ADJECTIVES = ("ый", "ский", "ной", "ний", "кий", "щий", "ший", "ьний", "ький")

RULES = {
    "en": _ENGLISH,
    "fr": _FRENCH,
    "es": _SPANISH,
    "pt": _PORTUGUESE,
    "it": _ITALIAN,
    "ca": _CATALAN,
    "ro": LanguageRules(links=_set("de"), adjectives_follow=True),
    "de": _GERMAN,
    "nl": LanguageRules(
        articles=_set("de het een"), verb_endings=("en", "aan"), inflections=("e",)
    ),
    "lb": LanguageRules(elided=r"d['’]", capitalises_nouns=True),
    "ru": LanguageRules(
        verb_endings=("ать", "ять", "еть", "ить", "уть", "ыть", "ться", "йти", "сти"),
        adjective_endings=_SLAVIC_ADJECTIVES,
        references=_set("рис рисунок таблица глава"),
    ),
    "pl": LanguageRules(
        verb_forms=tuple("ać eć ić yć ąć aść eść ił ył dł iła yła ało iło ili ują uje ają".split()),
        adjectives_follow=True,
    ),
    "tr": LanguageRules(clitic=r"['’]\p{L}++"),
    "zh": _CHINESE,
    **{lang: LanguageRules(adjectives_follow=True) for lang in ("ar", "fa", "he", "id", "ms")},
    **{lang: LanguageRules(adjectives_follow=True) for lang in ("ga", "th", "vi")},
}


def rules_for(lang: str) -> LanguageRules:
    return RULES.get(lang, LanguageRules())


def language_code(language: type[Language]) -> str:
    """The code of spaCy's own language that a class is, or that a user derived it from."""
    own = (base for base in language.__mro__ if base.__module__.startswith("spacy.lang."))
    return getattr(next(own, language), "lang", None) or "xx"
