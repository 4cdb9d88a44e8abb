import io
import shutil

import pytest
import spacy
from playwright.sync_api import sync_playwright

from spacy_keygames import corpus_keyphrases, extract, plot, render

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
    button = page.locator("ol").get_by_role("button", name="gas boilers").first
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


def test_a_report_of_documents_has_contents_and_search_and_shows_prose(browser, keygames, tmp_path):
    (tmp_path / "a.md").write_text(
        "# Heat pumps\n\nA **heat pump** needs [a grant](https://example.org)."
    )
    (tmp_path / "b.html").write_text(
        "<html><script>var x;</script><p>The caf&eacute; has a <b>gas boiler</b>.</p></html>"
    )
    keygames("extract", "a.md", "b.html", "--output", "report.html")
    page = browser.new_page(viewport={"width": 375, "height": 300})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator(".text").all_text_contents() == [
        "Heat pumps\n\nA heat pump needs a grant.",
        "The café has a gas boiler.",
    ]
    page.get_by_role("button", name="b.html").press("Enter")
    assert (
        page.evaluate("scrollY > 0 && document.activeElement.querySelector('h2').textContent")
        == "b.html"
    )
    page.get_by_role("searchbox").fill("CAFE boiler")
    assert page.locator("h2:visible").all_text_contents() == ["b.html"]
    assert page.locator("nav li:visible").count() == 1


def test_html_in_a_tables_cell_is_shown_as_prose(browser, keygames, jsonl, tmp_path):
    body = '<p>My <b>heat</b> pump &amp; <a href="x">gas boiler</a>.</p><p>&lt;img src=x&gt;</p>'
    jsonl("in.jsonl", [{"title": "Noise", "text": body}])
    keygames("extract", "in.jsonl", "--output", "report.html")
    page = browser.new_page()
    page.goto((tmp_path / "report.html").as_uri())
    assert (
        page.locator(".text").text_content() == "Noise\n\nMy heat pump & gas boiler.\n<img src=x>\n"
    )
    assert "heat pump" in page.locator("mark").all_text_contents()


def test_a_collections_report_works_by_keyboard_on_a_phone(browser, keygames, jsonl, tmp_path):
    rows = [
        *(
            {"text": f"Customer service ignored my {n} calls.", "stars": 1, "year": 2024}
            for n in range(6)
        ),
        *({"text": f"Great Wi-Fi range in {n} rooms.", "stars": 5, "year": 2023} for n in range(8)),
        {
            "id": HOSTILE,
            "text": HOSTILE + " {{ 6 * 7 }} </template>" + "x" * 90,
            "stars": HOSTILE,
            "year": 2023,
        },
    ]
    jsonl("in.jsonl", rows)
    keygames(
        "corpus", "in.jsonl", "--by", "stars", "--date-field", "year", "--output", "report.html"
    )
    page = browser.new_page(viewport={"width": 375, "height": 700})
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", errors.append)
    page.goto((tmp_path / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    first, *_, last = (bar.bounding_box()["width"] for bar in page.locator("#top .bar").all())
    assert first == pytest.approx(8 * last, rel=0.05)
    complaints = page.locator("article", has_text="stars: 1")
    assert complaints.locator("blockquote p").first.text_content() == rows[0]["text"]
    assert "Customer service" in page.locator("article", has_text="Rising").text_content()

    page.get_by_role("searchbox").fill("wifi range")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    dialog = page.get_by_role("dialog")
    assert "Wi-Fi range" in dialog.locator("h2").text_content()
    assert dialog.locator("tr").all_text_contents() == ["20238 of 988.9%", "20240 of 60.0%"]
    assert dialog.locator("blockquote").first.text_content() == rows[6]["text"] + "in.jsonl:7"
    page.keyboard.press("Escape")
    assert not dialog.is_visible() and "Wi-Fi range" in page.evaluate(
        "document.activeElement.textContent"
    )

    page.locator("article", has_text="stars: <img").get_by_role("button").first.click()
    assert dialog.locator("cite").first.text_content() == HOSTILE
    assert (page.locator("img").count(), page.evaluate("window.ran")) == (0, None)
    assert (len(requests), errors) == (1, [])


def test_a_notebook_shows_a_collections_report_in_a_frame(browser):
    page = browser.new_page()
    page.set_content(render(corpus_keyphrases(["Great battery life!", HOSTILE]))._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="battery life").first.click()
    assert frame.locator("dialog blockquote p").text_content() == "Great battery life!"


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


@pytest.mark.parametrize("method", ["keyphrases", "keygames"])
@pytest.mark.parametrize("settings", [{}, {"exclude": ["heat pumps"]}, {"min_score": 1}])
def test_the_plot_of_a_game_names_just_the_listed_phrases(method, settings, text):
    legend = plot(text, method, top_n=30, **settings).axes[0].get_legend()
    listed = extract(text, method=method, top_n=30, **settings)
    assert [label.get_text().lower().rstrip("s") for label in legend.texts] == [
        phrase.text.lower().rstrip("s") for phrase in listed
    ]


def test_a_method_with_nothing_to_plot_says_so(text):
    with pytest.raises(ValueError, match="neither a game nor a graph"):
        plot(text, "tfidf")


def test_a_missing_extra_gives_its_install_command(python):
    script = "import sys, spacy_keygames; sys.modules['matplotlib'] = None; spacy_keygames.plot('heat pump')"
    assert "pip install 'spacy-keygames[plot]'" in python("-c", script, check=False).stderr
