import io
import shutil

import pytest
import spacy
from playwright.sync_api import sync_playwright

from spacy_keygames import plot, render

HOSTILE = '<img src=x onerror="window.ran=1"></div><script>window.ran=1</script> & a $\\heat$ pump'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # With no Chromium on the path, Playwright uses its own.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def test_choosing_a_phrase_shows_its_occurrences(browser, keygames, jsonl, tmp_path, text):
    jsonl("in.jsonl", [{"id": "first", "text": text}, {"id": HOSTILE, "text": HOSTILE}])
    keygames("extract", "in.jsonl", "--output", "report.html")
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    ranked, beside = (page.locator(name).first.bounding_box() for name in ("ol", ".text"))
    assert ranked["x"] + ranked["width"] <= beside["x"]
    button = page.get_by_role("button", name="gas boilers").first
    button.click()
    assert page.locator("mark.chosen").all_text_contents() == [
        "gas boilers",
        "gas boilers",
        "gas boiler",
    ]
    button.click()
    assert page.locator("mark.chosen").count() == 0
    assert page.locator(".text").all_text_contents() == [text, HOSTILE]
    assert page.locator("h2").last.text_content() == HOSTILE
    assert (page.evaluate("window.ran"), len(requests)) == (None, 1)


def test_render_shades_by_score_and_keeps_overlapping_text_whole(browser, text):
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases", config={"ranker": "tfidf", "top_n": None})
    page = browser.new_page()
    page.set_content(render(nlp(text + HOSTILE))._repr_html_())
    assert page.locator("div").text_content() == text + HOSTILE
    marks = page.locator("mark").evaluate_all(
        "marks => marks.map(m => [m.title.split(': ').pop(), m.style.background])"
    )
    shades = [float(shade.rstrip(")").split(",")[-1]) for _, shade in sorted(marks)]
    assert shades[0] < shades[-1]
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize(
    "method",
    [
        "keygames",
        "keygames_plus",
        "keyphrases",
        "sgrank",
        "textrank",
        "topicrank",
        "multipartiterank",
    ],
)
def test_plots_name_the_best_phrases(method, text):
    figure = plot(text, method, top_n=6)
    figure.savefig(io.BytesIO(), format="png")
    (axes,) = figure.axes
    labels = [label.get_text().lower() for label in (axes.get_legend() or axes).texts]
    assert len(labels) == 6 and any("heat" in label for label in labels)
    for thin in ("", "Paris"):
        plot(thin, method).savefig(io.BytesIO(), format="png")


def test_a_method_with_nothing_to_plot_says_so(text):
    with pytest.raises(ValueError, match="neither a game nor a graph"):
        plot(text, "tfidf")


def test_a_missing_extra_gives_its_install_command(python):
    script = "import sys, spacy_keygames; sys.modules['matplotlib'] = None; spacy_keygames.plot('heat pump')"
    assert "pip install 'spacy-keygames[plot]'" in python("-c", script, check=False).stderr
