"""Time the review page in headless Chromium, against a real `biopassage serve` with folders of its own.

python benchmarks/review_page.py journey FILE         from dropping FILE to a GAF row, as a new user
python benchmarks/review_page.py views INDEX          each view, on an index that is only read
python benchmarks/review_page.py screenshot OUT.png   the picture in the docs, of a made-up article
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from biopassage.examples import example_files

SEARCHES = {
    "GO evidence": "task=evidence&protein=TP53&go=apoptotic process",
    "suggested terms": "task=suggest&protein=CDC42",
    "one method": "task=methods&method=two hybrid",
    "a protein's methods": "task=methods&protein=CDC42",
    "free text": "task=search&text=sirolimus",
}


@contextmanager
def timed(what):
    start = time.perf_counter()
    yield
    print(f"{time.perf_counter() - start:6.2f} s  {what}")


@contextmanager
def page_of_a_new_server(*options, cold=False, scale=1):
    """`cold` also gives it an empty cache, as on the day of installing."""
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        own = {"BIOPASSAGE_DATA": scratch} | ({"BIOPASSAGE_CACHE": f"{scratch}/cache"} if cold else {})
        own |= {"BIOPASSAGE_INDEX": "", "BIOPASSAGE_DECISIONS": ""}
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        command = [sys.executable, "-m", "biopassage", "serve", "--port", "0", *options]
        with subprocess.Popen(command, env=os.environ | own, stdout=subprocess.PIPE, text=True) as server:
            try:
                with timed("starting the server"):
                    url = server.stdout.readline().split()[5]
                viewport = {"width": 1280, "height": 840}
                yield browser.new_context(base_url=url, viewport=viewport, device_scale_factor=scale).new_page()
            finally:
                server.terminate()


def wait_until_shown(page):
    page.wait_for_function("() => document.querySelector('.view:not([aria-busy])')", timeout=120_000)


def drop(page, file):
    page.goto("/")
    page.set_input_files("#files", file)
    page.wait_for_selector(".card[aria-current]")


def journey(file):
    with page_of_a_new_server(cold=True) as page, timed("in all, after the start"):
        with timed("from opening the page to the dropped article's suggestions"):
            drop(page, file)
        with timed("accepting the first that breaks no rule"):
            page.locator("[aria-label^='GO terms'] .card:not(:has(.problem))").first.click()
            page.keyboard.press("a")
            page.wait_for_selector(".verdict")
        with timed("downloading the GAF"):
            page.get_by_role("link", name="Decisions").click()
            with page.expect_download() as download:
                page.get_by_role("link", name="GAF 2.2").click()
        print(download.value.path().read_text(), end="")


def views(index):
    with page_of_a_new_server("--index", index) as page:
        addresses = {"start page": "/", "articles": "/articles"}
        addresses |= {name: f"/search?{query}" for name, query in SEARCHES.items()}
        page.goto("/search?task=search&text=Cdc42")
        addresses["an article"] = page.locator(".card a").first.get_attribute("href").partition("&")[0]
        for name, address in addresses.items():
            seconds = []
            for _ in range(2):
                page.goto(address)
                wait_until_shown(page)
                seconds.append(page.evaluate("performance.now()") / 1000)
            cards = page.locator(".card").count()
            print(f"{seconds[0]:6.2f} s  {name} ({seconds[1]:.2f} s when reloaded; {cards} cards)")


def screenshot(path):
    with page_of_a_new_server(scale=1.5) as page:
        drop(page, next(file for file in example_files() if "cdc42" in file.name))
        page.locator(".card", has_text="GO:0005886").click()
        page.keyboard.press("e")
        page.get_by_label("Reference").fill("10.5555/made-up")
        page.keyboard.press("Enter")
        page.wait_for_selector(".verdict")
        page.goto("/search?task=evidence&protein=CDC42&go=GO:0030036")
        wait_until_shown(page)
        page.goto(page.locator(".card a").first.get_attribute("href"))
        wait_until_shown(page)
        page.evaluate("document.querySelector('.reading').scrollTo(0, 0)")
        page.screenshot(path=path)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    {"journey": journey, "views": views, "screenshot": screenshot}[sys.argv[1]](str(Path(sys.argv[2]).absolute()))
