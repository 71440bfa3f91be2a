import base64
import csv
import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

import tgbench
from support import ORDER, TIMING, invented, scorecard
from tgbench.contracts.headers import SuiteHeader

HOSTILE = ["<script>alert(1)</script>", "=1+1", "a|b", "$x_1 & 50%", "_$a^{$"]


@pytest.fixture(scope="module")
def hostile():
    scores = {name: lambda *_, n=n: 0.1 + n / 5 for n, name in enumerate(HOSTILE)}
    return invented(scores | {"broken": lambda *_: None})


@pytest.fixture
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    flags = "headless no-sandbox disable-gpu disable-quic no-first-run disable-sync"
    for flag in [*flags.split(), "disable-background-networking", "disable-component-update"]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    driver = shutil.which("chromedriver")
    assert driver, "This test needs Chromium and its driver; .ci/run shows how to install them."
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium


@pytest.mark.slow
def test_the_page_works_offline_and_sorts(hostile, browser):
    page = hostile.report("report.html").resolve().as_uri()
    browser.get(page)
    board = browser.find_element(By.TAG_NAME, "table")

    def models():
        return [cell.text for cell in board.find_elements(By.CSS_SELECTOR, "td:nth-child(2)")]

    assert models() == [*HOSTILE[::-1], "broken"]
    score = board.find_element(By.XPATH, ".//button[text()='score']")
    score.click()
    assert models() == [*HOSTILE, "broken"]
    score.click()
    assert models() == [*HOSTILE[::-1], "broken"]
    assert "it broke" in browser.find_element(By.TAG_NAME, "body").text
    assert browser.execute_script("return [...document.images].every(i => i.naturalWidth > 0)")
    assert browser.execute_script("return document.scripts.length") == 1
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    sent = [each["params"] for each in events if each["method"] == "Network.requestWillBeSent"]
    urls = {each["request"]["url"] for each in sent if each["documentURL"] == page}
    assert {url for url in urls if not url.startswith("data:")} == {page}


def test_labels_stay_text_in_the_plots(hostile):
    page = hostile.report("report.html").read_text()
    first = base64.b64decode(re.findall(r"base64,([^\"]+)", page)[0])
    assert set(HOSTILE) <= {node.text for node in ElementTree.fromstring(first).iter()}
    hostile.save_figures("figures", "pdf")
    assert Path("figures/map.pdf").read_bytes().startswith(b"%PDF")


def test_labels_stay_text_in_csv(hostile):
    hostile.save("out")
    for text in (hostile.to_text("csv"), Path("out/scores.csv").read_text()):
        labels = {row["model"] for row in csv.DictReader(text.splitlines())} - {"broken"}
        assert labels == {name.replace("=", "'=") for name in HOSTILE}


def test_labels_stay_text_in_markdown(hostile):
    from markdown_it import MarkdownIt

    html = MarkdownIt("commonmark").enable("table").render(hostile.to_text("markdown"))
    assert set(HOSTILE) <= {
        cell.text for cell in ElementTree.fromstring(f"<a>{html}</a>").iter("td")
    }


def test_labels_stay_text_in_latex(hostile):
    latex = hostile.to_text("latex")
    for escaped in [r"\textless{}script\textgreater{}", r"a\textbar{}b", r"\$x\_1 \& 50\%"]:
        assert escaped in latex


def test_every_output_says_that_a_part_is_no_suite():
    suite = SuiteHeader("mine", ("t", "o", "third"))
    results = tgbench.Results([TIMING, ORDER], [scorecard("m", lambda *_: 1.0)], suite=suite)
    results.save("out")
    results.save_figures("out/figures")
    outputs = [results.to_text(each) for each in ("table", "json", "csv", "markdown", "latex")]
    outputs += [results._repr_html_(), results.leaderboard().suite[0], results.scores.suite[0]]
    for name in ("report.html", "leaderboard.json", "scores.csv", "figures/map.svg"):
        outputs.append(Path("out", name).read_text())
    assert [text for text in outputs if "mine, 2 of 3 tasks" not in text] == []
    boards = [block for block in results.to_text().split("\n\n") if " both " in block]
    assert len(boards) == 2
    assert all("mine, 2 of 3 tasks" in board for board in boards)


@pytest.mark.parametrize(
    ("tasks", "text"), [(("o", "t"), "mine"), (("t",), "mine, 1 of 1 tasks and 1 other")]
)
def test_only_exactly_its_tasks_are_a_whole_suite(tasks, text):
    cards = [scorecard("m", lambda *_: 1.0)]
    suite = tgbench.Results([TIMING, ORDER], cards, suite=SuiteHeader("mine", tasks)).to_dict()[
        "suite"
    ]
    assert (suite["text"], suite["whole"]) == (text, text == "mine")


def test_a_notebook_shows_tables(hostile):
    html = hostile._repr_html_()
    assert "<table" in html
    assert "<script" not in html


def test_terminal_tables_fit_100_columns():
    results = invented({"long-" * 40: lambda *_: 1.0, "x" * 150: lambda *_: None})
    assert max(map(len, results.to_text().splitlines())) <= 100


def test_no_two_labels_of_a_crowded_map_overlap():
    points = np.random.default_rng(0).choice([0, 0.05, 0.5, 0.97, 1], (25, 2))
    scores = {
        f"model-{n}": lambda task, *_, p=p: p[int(task.cue == "order")]
        for n, p in enumerate(points)
    }
    (axes,) = invented(scores).figures()["map"].axes
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) == 25 + 4
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
