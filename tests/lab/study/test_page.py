"""Headless Chromium takes part in each kind of study."""

import xml.etree.ElementTree as ElementTree
from xml.sax.saxutils import quoteattr

import pytest
from selenium.webdriver import Keys

from browser import Page
from served import AWKWARD, MOODS, clips_study, eventually, skittish


def test_clips_by_keyboard_alone_on_a_phone(chromium, serve, video):
    served = serve(f"""
        <study title={quoteattr(AWKWARD)} scenario="meadow">
          <camera from="1" until="1.5" width="96" height="64" fps="4"/>
          <condition name="Filmed"><set path="rules.emotion" value="off"/></condition>
          <condition name={quoteattr(AWKWARD[:40])} video="{video}"/>
          <question name="__proto__" text={quoteattr(AWKWARD)} from="0" to="10"/>
          <remarks/>
        </study>""")
    page = Page(chromium, served, 320)
    page.reads(AWKWARD)
    page.press(Keys.TAB, Keys.ENTER)
    for step in (1, 2):
        page.reads(f"Clip {step} of 2")
        page.reads(AWKWARD)
        page.press(Keys.TAB, Keys.SPACE)
        page.reads("Watch again")
        page.press(Keys.TAB, Keys.TAB, Keys.ENTER)
        page.reads("Please answer every question.")
        page.press(*[Keys.ARROW_RIGHT] * (3 * step), Keys.TAB, Keys.ENTER)
    page.reads("Before you go")
    page.press(Keys.TAB, AWKWARD)
    chromium.refresh()
    page.reads("Before you go")
    assert page.find("textarea").get_property("value") == AWKWARD
    page.press(Keys.TAB, Keys.TAB, Keys.ENTER)
    page.reads("Thank you")
    page.kept_to_itself()

    assert served.sql("SELECT condition, value FROM answers") == [
        ("Filmed", 3), (AWKWARD[:40], 6), ("", AWKWARD)]
    assert page.read_report(served).count(AWKWARD) == 3


def test_reloads_double_clicks_and_a_crash_lose_nothing(chromium, serve, video):
    served = serve(clips_study(video, "AB"))
    page = Page(chromium, served, 1200)
    page.reads("Begin")
    page.double_click("button")
    page.reads("Clip 1 of 2")
    page.find("input[value='5']").click()
    page.find("form button").click()
    page.reads("Please watch the clip to its end.")
    page.find(".stage button").click()
    page.reads("Watch again")

    for leave_and_return in ([chromium.refresh], [chromium.back, chromium.forward]):
        for move in leave_and_return:
            move()
        page.reads("Clip 1 of 2")
        assert page.find("input:checked").get_property("value") == "5"
    page.double_click("form button")
    page.reads("Clip 2 of 2")
    assert page.find(".problem").text == ""

    page.find(".stage button").click()
    page.reads("Watch again")
    page.find("input[value='2']").click()
    served.kill()
    page.find("form button").click()
    page.reads("cannot be reached")
    served.start()
    page.reads("Thank you")
    chromium.refresh()
    page.reads("Thank you")
    assert served.sql("SELECT participant, value FROM answers") == [(1, 5), (1, 2)]

    page.find("button").click()
    page.reads("You will watch 2 clips")
    page.find("button").click()
    page.reads("Clip 1 of 2")
    assert page.js("document.querySelector('input:checked')") is None
    assert served.sql("SELECT number, steps_done FROM participants") == [(1, 2), (2, 0)]


def test_moods_are_tuned_rated_and_proposed(chromium, serve):
    served = serve(f"""
        <study kind="moods" scenario="moods" title={quoteattr(AWKWARD)}>
          <mood name="angry"/> <mood name="sad"/>
        </study>""")
    page = Page(chromium, served, 360)
    page.reads("Begin")
    page.find("button").click()
    page.reads("looks angry")
    pictures = set()
    eventually(lambda: pictures.add(page.js("document.querySelector('canvas').toDataURL()"))
               or len(pictures) > 3)

    page.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.HOME, *[Keys.ARROW_RIGHT] * 40)
    values = page.js("[...document.querySelectorAll('[type=range]')].map((s) => s.valueAsNumber)")
    assert values[0] == 40 and sum(values[:4]) == pytest.approx(100)
    page.find("form > .onward button").click()
    page.reads("Please give a rating, or name another mood.")
    page.press(*[Keys.ARROW_RIGHT] * 9, Keys.ENTER)

    page.reads("looks sad")
    eventually(lambda: page.js("document.querySelector('canvas').toDataURL().length") > 9000)
    page.find("[type=text]").send_keys(AWKWARD, Keys.ENTER)
    page.reads("Thank you")
    page.kept_to_itself()

    assert served.sql("SELECT condition, value FROM answers WHERE question IN "
                      "('rating', 'proposal')") == [("angry", 4), ("sad", AWKWARD)]
    assert page.read_report(served).count(AWKWARD) == 2
    presets = ElementTree.parse(served.out / "presets.xml").getroot()
    assert presets.get("note").startswith(AWKWARD)
    assert presets.find("mood[@name='angry']").get("separation") == "40"
    assert skittish("run", "moods", "--brains", "inline", "--duration", "0.1", "--set",
                    f"swarm.presets={served.out / 'presets.xml'}").returncode == 0


def test_shapes_are_named(chromium, serve, tmp_path):
    (tmp_path / "herd.xml").write_text("""
        <scenario duration="20"><field width="30" depth="30"/>
          <herd count="12" radius="4"><formation at="0" points="-5,-4 5,-4 0,5"/></herd>
        </scenario>""")
    served = serve("""
        <study kind="shapes" scenario="herd.xml">
          <camera at="20" width="96" height="64" pitch="90"/>
          <shape name="triangle" reasonable="pyramid"/>
          <shape name="square"><set path="formation.points" value="-4,-4 4,-4 4,4 -4,4"/></shape>
        </study>""")
    page = Page(chromium, served, 360)
    page.reads("Begin")
    page.find("button").click()
    for step, name in ((1, "A Pyramid?"), (2, AWKWARD)):
        page.reads(f"Shape {step} of 2")
        eventually(lambda: page.js("document.images[0].naturalWidth") == 96)
        assert "triangle" not in chromium.page_source and "square" not in chromium.page_source
        page.press(Keys.TAB, name, Keys.ENTER)
    page.reads("Thank you")
    page.kept_to_itself()

    assert AWKWARD in page.read_report(served)
    rows = [(row["condition"], row["answer"], row["match"]) for row in served.table("answers.csv")]
    assert rows == [("triangle", "A Pyramid?", "reasonable"), ("square", "'" + AWKWARD, "none")]


def test_the_page_needs_nothing_that_safari_14_lacks(chromium, serve):
    """ESLint holds its syntax to that age. Here the browser loses what came later."""
    older = chromium.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": """
        delete AbortSignal.timeout; delete AbortSignal.any; delete HTMLElement.prototype.inert;
        delete HTMLFormElement.prototype.requestSubmit;
        delete Array.prototype.at; delete Array.prototype.findLast; delete Array.prototype.toSorted;
        delete window.structuredClone; delete window.BroadcastChannel; delete Promise.withResolvers;
        delete Crypto.prototype.randomUUID; delete CanvasRenderingContext2D.prototype.roundRect;
        """})
    try:
        served = serve(MOODS)
        page = Page(chromium, served, 360)
        page.begin_moods()
        page.find("input[value='3']").click()
        served.kill()
        page.press(Keys.ENTER)
        page.reads("cannot be reached")
        assert not page.find("input[value='1']").is_enabled()
        served.start()
        page.reads("looks sad")
    finally:
        chromium.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", older)
    assert served.sql("SELECT value FROM answers WHERE question = 'rating'") == [(3,)]


def test_a_second_tab_is_told_that_its_answers_came_too_late(chromium, serve, video):
    served = serve(clips_study(video, "A", '<question text="?"/><background text="?"/><remarks/>'))
    page = Page(chromium, served, 800)
    page.reads("Begin")
    page.find("button").click()
    page.reads("Clip 1 of 1")
    page.find(".stage button").click()
    page.reads("Watch again")
    first = chromium.current_window_handle
    chromium.switch_to.new_window("tab")
    second = chromium.current_window_handle
    try:
        chromium.get(page.url)
        page.reads("Watch again")

        chromium.switch_to.window(first)
        page.find("input[value='2']").click()
        page.find(".onward button").click()
        page.reads("Before you go")
        page.find("textarea").send_keys("half a thought")

        chromium.switch_to.window(second)
        page.find("input[value='6']").click()
        page.find(".onward button").click()
        page.reads("These answers were not saved")
        page.reads("another tab")
        page.find("button").click()
        page.reads("Before you go")
        assert page.find("textarea").get_property("value") == "half a thought"
    finally:
        chromium.switch_to.window(second)
        chromium.close()
        chromium.switch_to.window(first)
    assert served.sql("SELECT value FROM answers") == [(2,)]


def test_the_whole_link_works_without_its_last_slash(chromium, serve, video):
    served = serve(clips_study(video, "A"), "0.0.0.0")
    page = Page(chromium, served, 360)
    chromium.get(f"http://{served.address}/")
    page.reads("open the whole link")
    chromium.get(served.link.rstrip("/"))
    page.reads("Begin")
    page.find("button").click()
    page.reads("Clip 1 of 1")
    page.find(".stage button").click()
    page.reads("Watch again")
    page.find("input[value='4']").click()
    page.find(".onward button").click()
    page.reads("Thank you")
    page.kept_to_itself()


def test_the_report_shows_text_as_it_was_typed(chromium, serve, video):
    served = serve(f"""<study kind="shapes"><shape name="star" exact="étoile" video="{video}"/>
                       <remarks/></study>""")
    remark = "Two things:\n  1. too fast\n\n  2. too small"
    for guess in ("ÉCLAIR À LA CRÈME", "Étoile"):
        token = served.join()
        served.post("answer", token=token, step=0, answers={"shape": guess})
        served.post("answer", token=token, step=1, answers={"remarks": remark})
    page = Page(chromium, served, 800)
    page.read_report(served)
    shown = page.js("document.body.innerText")
    assert "ÉCLAIR À LA CRÈME\tnone" in shown and "Étoile\texact" in shown and remark in shown
