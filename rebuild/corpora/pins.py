"""Where the corpora that only the rebuild reads come from."""

from . import cuts
from .excerpts import Cut, Excerpt

_QUESTIONS = "wild/stackexchange.tar.xz"
_TRAVEL_AND_COOKING = (
    _QUESTIONS,
    "mike-camp/stack-exchange-data-analysis",
    "f0b9e5147931686765c91d70fce797a6804d7e4b",
)
_ABSA = (
    "wild/absa14.tar.xz",
    "davidsbatista/Aspect-Based-Sentiment-Analysis",
    "1d9c8ec1131993d924e96676fa212db6b53cb870",
)
_PAPYRUS = ("smolPixel/French-keyphrase-generation", "1c2baadb389eb2168b437337dd2da7f20ec08a93")
_MEETINGS = {
    "Academic": ("Bed003", "Bed008", "Bed016"),
    "Committee": ("covid_4", "covid_9", "education_13"),
    "Product": ("ES2004a", "ES2004b", "ES2004c", "ES2004d"),
}


def _icml(volume: str, commit: str, digest: str) -> Excerpt:
    repository = f"mlresearch/{volume}"
    return Excerpt("wild/icml.tar.xz", repository, commit, ["_posts/*.md"], digest, f"{volume}/")


def treebank(
    lang: str, name: str, commit: str, paths: list[str], digest: str, cut: Cut = iter
) -> Excerpt:
    repository = f"UniversalDependencies/{name}"
    return Excerpt(f"ud/{lang}.tar.xz", repository, commit, paths, digest, f"{name}/", cut)


ALEXA = Excerpt(
    "wild/alexa-reviews.tar.xz",
    "sakshinarvekar/Sentiment-Analysis-on-Amazon-Alexa-Reviews",
    "82357a72749f6b7a35c207211184d53aa26f3d7d",
    ["amazon_alexa.tsv"],
    "df6c12838ddb47b2ecf836987aeb4dce",
)
RESTAURANTS = Excerpt(
    *_ABSA,
    ["datasets/ABSA-SemEval2014/Restaurants_Train_v2.xml"],
    "e42aad59169c96c600a040339ad2401f",
)
LAPTOPS = Excerpt(
    *_ABSA, ["datasets/ABSA-SemEval2014/Laptop_Train_v2.xml"], "ecb3dea0a91f5a55e80fe388bfa9cfaa"
)
BANKING = Excerpt(
    "wild/banking77.tar.xz",
    "PolyAI-LDN/task-specific-datasets",
    "57ec275d8078af65b7731c2a98be812d844a6d6b",
    ["banking_data/train.csv"],
    "060cec06a81db286662263310418e2fe",
)
TRAVEL = Excerpt(*_TRAVEL_AND_COOKING, ["data/travel.csv"], "caea003e5f27004ac1bcc84b041c1639")
COOKING = Excerpt(*_TRAVEL_AND_COOKING, ["data/cooking.csv"], "376bafa110bad26f8913f6b6fe523539")
ROBOTICS = Excerpt(
    _QUESTIONS,
    "Jaspereclipse/kaggle-transfer-learning-on-stack-exchange-tags",
    "9c94959526ae0e0534cc2cae5a63cfebfc79f091",
    ["data/train/robotics.csv"],
    "d211c089be849ba6aac17e4dbd0998ef",
)
AI = Excerpt(
    _QUESTIONS,
    "abuchireddygari/Spark_ML",
    "7d80fe28bdad0755e80bfe7c4c1f8878042262fd",
    ["data/ai.stackexchange.com/Posts.xml"],
    "68aeb99822902f767a7bfee687adb4ad",
)
COFFEE = Excerpt(
    _QUESTIONS,
    "Yoav-Shafir/Elasticsearch-Coffee-Search-Engine-JS",
    "97e93c92aaa379fed6d0ee9be94b2024371d6aba",
    ["Posts.xml"],
    "41dbc4e9f3fee8f307e229210d3a1c43",
)
AGROVOC = Excerpt(
    "wild/agrovoc.tar.xz",
    "zelandiya/RAKE-tutorial",
    "14e153aa9cb2c02456df3880cd5fd30f7ee3aa95",
    ["data/vocabulary/agrovoc_en.rdf.gz"],
    "32b522cc402b51c5a696eaa379c12b12",
)
BLOG = Excerpt(
    "wild/blog-18f.tar.xz",
    "18F/18f.gsa.gov",
    "0a55c75e6d9bc71c80136a3867dac52356177443",
    ["content/posts/*.md"],
    "0c235c785b8179b2fbc146596cb03edf",
)
WEB = Excerpt(
    "wild/web-pages.tar.xz",
    "scrapinghub/article-extraction-benchmark",
    "4a3bc979f76c0df73cb95fe272e2fc1b96f9f010",
    ["ground-truth.json"],
    "048793cc0e64fec5f9ebeb2681932da1",
    cut=cuts.first_articles,
)
MEETINGS = Excerpt(
    "wild/meetings.tar.xz",
    "Yale-LILY/QMSum",
    "83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e",
    [f"data/{kind}/test/{name}.json" for kind, names in _MEETINGS.items() for name in names],
    "a896e174cca59a00b2d98cf0640feac6",
)
NOVEL = Excerpt(
    "wild/novel.tar.xz",
    "GITenberg/Pride-and-Prejudice_1342",
    "81db45c9c48c592f0b77f01fc59e677ad0a5634e",
    ["1342-0.txt"],
    "f5f874c6be951627ce75e99067b12c1c",
)
ICML = (
    _icml("v28", "4ef98976f63bd95406d472ee0faddab4d46c4469", "8e34f4582f1e8e0cc419118c14d0b3e1"),
    _icml("v37", "a171729da16195400566d190b5138cf3a1655549", "4ca850bb83f1f72bafb19ed434a596b1"),
    _icml("v48", "f0dd3708596bb3ffa1e41a76440d2b703f8d766d", "99e918afa408dc01ffc56e7d5b6d8d33"),
)
BBC = Excerpt(
    "wild/bbc-news.tar.xz",
    "suraj-deshmukh/BBC-Dataset-News-Classification",
    "e337a35e552c65d996343f80e6403afad9367b3c",
    ["dataset/data_files/*/*.txt"],
    "83acedc126f9c238de96ec28ad782233",
)
EWT_DOCUMENTS = treebank(
    "en",
    "UD_English-EWT",
    "15d613d8447b3478787d4c278730a1e48a945efb",
    ["not-to-release/sources/*/*.xml.conllu", "en_ewt-ud-dev.conllu", "en_ewt-ud-test.conllu"],
    "cc4171c4ed88585a5447a2b26412562b",
    cuts.training_documents,
)
KP20K = Excerpt(
    "wild/kp20k-small.tar.xz",
    "jiacheng-ye/kg_one2set",
    "acad0f197844e24b6b4102ea9f36b8deaadd5342",
    [
        f"data/kp20k_small/{part}_{side}.txt"
        for part in ("train", "valid", "test")
        for side in ("src", "trg")
    ],
    "41e21b6613302eff074f9701f29f7b10",
)
PAPYRUS_DEV = Excerpt(
    "wild/papyrus.tar.xz",
    *_PAPYRUS,
    ["data/papyrus_e/dev.tsv", "data/papyrus_f/dev.tsv"],
    "0750e9b2551b07bcd294dbfef72862cf",
)
PAPYRUS_PAGES = Excerpt(
    "wild/papyrus-pages.tar.xz",
    *_PAPYRUS,
    ["Preprocessing/Pages/*.html"],
    "9a54f4e34f55fc1f977f5ee2bf32f1a3",
    cut=cuts.first_heads,
)
RUSSIAN_NEWS = Excerpt(
    "wild/ru-ng.tar.xz",
    "mannefedov/ru_kw_eval_datasets",
    "f0492949945f669d8fc064d703eb6f02c2e9f553",
    ["data/ng_0.jsonlines.zip", "data/ng_1.jsonlines.zip"],
    "c38fe63a6175bbe604bdd8dca95def1d",
)
CSL = Excerpt(
    "wild/csl-zh.tar.xz",
    "ydli-ai/CSL",
    "0f1ac0626d584cd3c72f8be26d329eb4f967cfd0",
    ["benchmark/kg/dev.tsv", "benchmark/kg/test.tsv"],
    "66bdd72c05fcb4991a3a02f87cedee43",
)
ABEJA = Excerpt(
    "wild/abeja-ja.tar.xz",
    "flatton/keyphrase_extraction_tools",
    "044b42e5d959de0d99439b8cea0a9833d3715e69",
    ["dataset/evaluation/dataset.json", "dataset/evaluation/label.json"],
    "769e12dd1acdbf700b37cc191956bf3d",
)
TIB_SID = Excerpt(
    "wild/tibsid-de.tar.xz",
    "sciknoworg/tib-sid",
    "9e6f2eacf452726e64c261de86b2b65058de8568",
    ["library-records-dataset/data/dev/*/de/*.jsonld"],
    "f65fe16a0045d80a25684e0ddcd57a8a",
)
