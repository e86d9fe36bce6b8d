"""The workshop, as a person uses it."""

from tests.workshop.serving import OURS, until


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def rules(page):
    return page.get_by_role("textbox", name="Your rules")


def type_at_the_end(page, text):
    rules(page).focus()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def saved(file, words):
    return until(lambda: words in (text := file.read_text("utf-8")) and text)


def test_a_variant_is_begun_and_changed_by_form_grid_and_recipe(edit, folder, page):
    page.goto(edit(None).link)
    page.get_by_label("A name for your version").fill("../outside")
    press(page, "Start")
    page.get_by_text("Give it a short name").wait_for()
    page.get_by_label("A name for your version").fill("Easy dragons")
    press(page, "Start")
    page.get_by_role("spinbutton", name="Dragons").fill("4")
    page.keyboard.press("Enter")
    file = folder / "easy_dragons.rules"
    saved(file, "set dragons = 4")
    tab(page, "Cards")
    page.get_by_label("bend, copies").fill("9")
    page.keyboard.press("Tab")
    saved(file, "| bend | 9      |")
    tab(page, "House rules")
    page.get_by_text("How do I give one more choice?").click()
    page.locator("details[open]").get_by_role("button", name="Put this in my rules").click()
    assert "# A line that starts with # is only a note." in saved(file, "action bribe")
    press(page, "Undo")
    until(lambda: "action bribe" not in file.read_text())
    tab(page, "Names")
    press(page, "fend_off")
    base = page.get_by_role("textbox", name="dash.rules")
    assert not base.is_editable()
    assert page.locator(".code:visible .lit").inner_text().startswith("action fend_off")
    press(page, "Print")
    with page.expect_popup() as opened:
        press(page, "Show the pages")
    opened.value.get_by_text("What Easy Dragons changes from Dragon Dash").wait_for()
    assert opened.value.locator(".is-tile").count() == 3
    opened.value.close()
    assert not list(folder.parent.glob("outside*"))


def test_a_rule_is_typed_mended_played_kept_as_a_test_and_judged(edit, folder, page):
    page.goto((served := edit()).link)
    table = page.frame_locator("iframe[title='The table']")
    table.locator(".asking").wait_for()
    type_at_the_end(page, 'after wiat:\nsay "🍪 <b>Patience</b> pays."\nadd 3 to player.j')
    page.get_by_role("option", name="joy").click()
    press(page, "Mend it")
    page.get_by_text("No problems").wait_for()
    assert (
        rules(page)
        .input_value()
        .endswith('wait:\n    say "🍪 <b>Patience</b> pays."\n    add 3 to player.joy')
    )
    word = page.locator(".copy .is-action", has_text="wait").bounding_box()
    page.mouse.move(word["x"] + 5, word["y"] + 5)
    assert "action wait" in page.locator(".about:visible").inner_text()

    press(page, "Play from the start")
    page.get_by_text("Click a line of the story").wait_for()
    until(lambda: table.locator(".shield").count() == 0)
    table.get_by_role("button", name="Wait").click()
    table.locator(".story [data-line]", has_text="<b>Patience</b>").first.click()
    page.locator(".copy .lit", has_text="say").wait_for()

    press(page, "Keep this as a test")
    page.get_by_label("What does it show?").fill("Waiting pays")
    press(page, "Write the test")
    assert "expect seat(1).joy is 3" in saved(folder / "ours.rules", 'scenario "Waiting pays"')
    tab(page, "Test")
    press(page, "Test my rules")
    page.get_by_text("1 test passed.").wait_for(timeout=120_000)

    tab(page, "Compare")
    press(page, "Compare them")
    until(lambda: (job := served.workshop.jobs.get("compare")) and job.progress[1] >= 60)
    press(page, "Stop")
    report = page.frame_locator("iframe[title='The report']")
    report.get_by_text("What Ours changes from Biscuits").wait_for(timeout=120_000)
    told = report.locator("main").inner_text()
    assert "Games of Ours are longer" in told and "--" not in told


def test_no_typing_and_no_outside_edit_is_lost(edit, folder, page):
    file = folder / "ours.rules"
    page.goto(edit().link)
    rules(page).wait_for()
    file.write_text(OURS + "# From Notepad.\n")
    page.locator(".copy", has_text="From Notepad").wait_for()

    page.route("**/save?", lambda route: route.abort())
    type_at_the_end(page, "# Typed.")
    page.reload()
    assert rules(page).input_value().endswith("# From Notepad.\n# Typed.")

    file.write_text(OURS + "# Again from Notepad.\n")
    page.unroute("**/save?")
    page.get_by_text("changed somewhere else while you typed").wait_for()
    assert "Again" in file.read_text()
    press(page, "What I typed here")
    saved(file, "# Typed.")
    press(page, "Earlier versions")
    page.locator(".preview", has_text="Again from Notepad").wait_for()


def test_a_seats_link_has_the_table_and_no_workshop(edit, page):
    served = edit()
    served.ask("play", from_here=False)
    key = served.at_table("start", seats=["human", "link"], options={}).json()["host"]["links"]["2"]
    page.goto(f"{served.address}workshop#{key}")
    page.get_by_text("No workshop here").wait_for()
    page.goto(f"{served.address}#{key}")
    page.locator(".room").wait_for()
    assert page.locator("textarea, [data-line]").count() == 0


def test_the_table_keeps_its_empty_places_while_the_rules_change(edit, folder, page):
    (folder / "ours.rules").write_text('variant "Ours" of "dash"\n')
    page.goto(edit().link)
    table = page.frame_locator("iframe[title='The table']")
    table.locator(".asking").wait_for()
    places = table.locator(".zone.empty").count()
    page.get_by_role("spinbutton", name="Dragons").fill("12")
    page.keyboard.press("Enter")
    page.get_by_text("earlier rules").wait_for()
    page.wait_for_timeout(3000)
    assert table.locator(".zone.empty").count() == places == 2
