import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
LABELS_FIT = """[...document.querySelectorAll(".node")].every(
    node => node.querySelector("text").getBBox().width < node.querySelector("rect").getBBox().width
)"""


def test_browsing_a_user_whose_id_is_awkward(server, tenant, backend, person):
    user_id = "<b>ü #1 & ?co+%41"
    user = tenant.client(user_id)
    user.say(*(f"Turn {at} of many." for at in range(55)), conversation_id="a/b?c")
    user.remember(content="Allergic to <peanuts>.")
    paragraphs = [f"# {name}\n\n" + f"{name} is described here. " * 30 for name in ("Leave", "Salary")]
    user.index_now(source="handbook", documents=[{"path": "hr/rules.md", "text": "\n\n".join(paragraphs)}])
    backend.remember(content="The office closes at six.", visibility="tenant")
    person.sign_in(server, backend.key)
    person.follow(user_id)
    person.follow("a/b?c")
    person.follow("Next page")
    person.sees("Turn 54 of many.")
    person.open("Profile")
    person.follow("Source", "Allergic to <peanuts>.")
    person.sees("Importance")

    person.open("Documents")
    person.follow("handbook")
    person.follow("hr/rules.md")
    person.press("Suppress", "Salary is described")
    expect(person.page.locator("blockquote")).to_contain_text("Salary is described")
    person.press("Suppress this text")
    person.sees("Suppressed.")
    person.sees("Leave is described")
    assert "Salary is" not in user.get_document(source="handbook", path="hr/rules.md")["content"]

    person.open("Users")
    person.follow("Shared memory")
    expect(person.page.locator(".rows .text")).to_have_text(["The office closes at six."])
    person.open("Users")
    person.press("Erase", user_id)
    person.fill("Type the id above to confirm", user_id)
    person.press("Erase this user")
    person.sees("Memories deleted: 57")


def test_search_shows_why_and_each_hit_can_be_acted_on(server, ana, person):
    page = person.page
    coffee = ana.remember(content="\nI drink my coffee black.\nNo sugar.")["id"]
    tea = ana.remember(content="In the evening I drink tea.")["id"]

    person.sign_in(server, ana.key)
    person.search("How do I drink my coffee?")
    best = page.locator(".hits > li").first
    person.click(best.get_by_text("Why it ranks here"))
    expect(best).to_contain_text(re.compile("coffee black.*rarer words", re.DOTALL))
    score = float(best.locator(".score strong").inner_text().split()[-1])
    drawn = best.locator(".meter").evaluate(
        "bar => [...bar.children].reduce((sum, part) => sum + part.getBBox().width, 0) / bar.clientWidth"
    )
    assert drawn == pytest.approx(score, abs=0.02)
    assert sum(map(float, best.locator(".reasons dt").all_inner_texts())) == pytest.approx(score, abs=0.02)
    person.press("Pin", "coffee black")
    person.sees("Unpin")
    person.press("Cool", "evening")
    expect(page.locator(".hits .badge")).to_have_text(["Pinned", "Cooled"])
    assert [ana.get_memory(id=one)["tier"] for one in (coffee, tea)] == ["hot", "cold"]

    person.follow("Correct", "coffee black")
    assert page.get_by_label("Text").input_value() == "\nI drink my coffee black.\nNo sugar."
    person.fill("Text", "I drink my coffee white.\nNo sugar.")
    person.press("Save")
    person.follow("Note", "coffee white")
    expect(page.get_by_role("list", name="History")).to_contain_text("coffee black")
    assert ana.get_memory(id=coffee)["content"] == "I drink my coffee white.\nNo sugar."
    person.follow("Correct")
    person.fill("Text", "I gave up coffee.")
    page.get_by_label("It was true, and has changed").check()
    person.press("Save")
    person.sees("supersedes")
    person.press("Archive")
    person.sees("Archived.")
    assert ana.contents() == ["In the evening I drink tea."]
    person.press("Restore")
    person.sees("Restored.")

    person.search("How do I drink my coffee?")
    person.press("Delete", "evening")
    person.follow("Cancel")
    person.press("Delete", "evening")
    person.press("Delete this memory")
    person.sees("Deleted.")
    assert ana.contents() == ["I gave up coffee."]
    assert not [url for url in person.urls if "coffee" in url]


def test_reviewing_and_the_graphs(server, clock, ana, person):
    page, old = person.page, clock.ago(days=10)
    said = ("We moved the Atlas project to Lisbon.", "The Atlas project likes Lisbon.")
    ana.say(*({"role": "user", "content": text, "chat_time": old} for text in said))
    for text in ("I prefer dark roast coffee.", "I prefer dark roast coffee, always."):
        ana.remember(content=text, created_at=old)
    pool = ana.remember(content="The pool is too small.", created_at=clock.ago(days=300))["id"]
    for text, kind in (("Checkout times out.", "CAUSES"), ("THE LOGO IS WARM MAUVE.", "BLOCKS")):
        ends = {"from_memory_id": pool, "to_memory_id": ana.remember(content=text)["id"]}
        ana.create_memento_relationship(**ends, relationship_type=kind, confidence=0.2)
    person.sign_in(server, ana.key)

    person.open("Graph")
    expect(page.locator(".edge.doubtful")).to_have_count(2)
    assert page.evaluate(LABELS_FIT)
    person.click(page.locator(".node", has_text="Checkout"))
    person.sees("To this one")
    person.open("Graph")
    person.follow("People and things")
    expect(page.locator(".node.chosen")).to_have_count(1)
    assert page.evaluate(LABELS_FIT)
    person.click(page.locator(".node", has_text="Lisbon"))
    expect(page.get_by_role("list", name="Mentions").get_by_role("listitem")).to_have_count(2)
    assert "lisbon" not in page.url.lower()

    person.open("Review")
    person.press("Set confidence", "Checkout")
    person.sees("confidence is set")
    page.get_by_label("Tick this one").check()
    person.press("Remove ticked links")
    person.press("Remove this link")
    person.fill("The merged note", "Dark roast, always.")
    person.press("Merge")
    person.sees("Merged.")
    person.click(page.locator("summary", has_text="We moved"))
    page.get_by_label("The fact to keep").first.fill("Atlas is in Lisbon.")
    person.press("Save as a note", "We moved")
    person.sees("Saved as a note.")
    person.press("Tick all on this page")
    person.press("Nothing to keep in the ticked")
    person.sees("Marked as reviewed")
    page.get_by_label("Tick this one").check()
    person.press("Archive the ticked")
    person.sees("Nothing to review")
    assert [link["confidence"] for link in ana.list_relationships()["relationships"]] == [0.8]
    kept = {"Checkout times out.", "THE LOGO IS WARM MAUVE.", "Dark roast, always.", "Atlas is in Lisbon."}
    assert set(ana.contents(forms=["note"])) == kept


def test_a_hit_opens_at_its_place_and_every_way_leads_back(server, ana, person):
    page = person.page
    ana.say(*(f"Turn {at} is about {'narwhals' if at == 90 else 'nothing much'}." for at in range(120)))
    sections = (
        f"# Part {at}\n\n" + f"The {'narwhal' if at == 60 else 'office'} rule {at} applies. " * 30 for at in range(70)
    )
    ana.index_now(source="handbook", documents=[{"path": "rules.md", "text": "\n\n".join(sections)}])
    server.catch_up()
    page.goto(f"{server.url}/console/search")
    person.fill("API key", ana.key)
    person.press("Sign in")
    expect(page.get_by_label("Query")).to_be_visible()
    person.search("narwhal")
    for text in ("Turn 90 is about narwhals", "narwhal rule 60"):
        person.click(page.locator(".hits > li", has_text=text).first.locator(".byline a").first)
        expect(page.locator("#marked")).to_contain_text(text)
        expect(page.locator("#marked")).to_be_in_viewport()
        page.go_back()
    person.press("Delete file", "narwhal rule 60")
    person.sees("rules.md")
    expect(page.get_by_role("heading", name="Delete this whole file?")).to_be_in_viewport()
    person.follow("Cancel")

    last = page.locator(".hits > li").last
    person.click(last.get_by_role("button", name="Pin"))
    for _ in range(2):
        expect(last.get_by_role("button", name="Unpin")).to_be_in_viewport()
        assert page.evaluate("scrollY") > 0
        page.reload()
    assert not [url for url in person.urls if "narwhal" in url]
    assert {one["last_used_at"] for one in ana.list_memories(limit=100)["memories"]} == {None}


def test_adding_recalling_and_exporting(server, tenant, backend, person):
    page = person.page
    person.sign_in(server, backend.key)
    person.fill("Part of an id", "ana")
    person.press("Find")
    person.follow("Add a first note for ana")
    person.sees("No such user")
    person.unfold("New note")
    person.fill("Text", "Allergic to peanuts.")
    person.fill("Tags", "health, food")
    person.press("Save note")
    person.sees("The note is saved")
    person.open("Conversations")
    person.sees("1 note")
    person.open("Documents")
    person.unfold("Upload files")
    files = {"menu.md": "# Menu\n\nSatay has peanuts.".encode("utf-16"), "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(99)}
    sent = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    page.get_by_label("Files", exact=True).set_input_files(sent)
    person.press("Upload")
    person.sees("1 file stored, 1 failed")

    person.open("Try recall")
    person.fill("The user's message", "Can I eat the satay?")
    person.press("Recall")
    expect(page.locator("#context")).to_contain_text("Satay has peanuts")
    assert (
        page.locator("#context").text_content()
        == backend.recall(query="Can I eat the satay?", user_id="ana")["context"]
    )

    person.open("Users")
    person.press("Erase", "ana")
    with page.expect_download() as download:
        person.press("Export first")
    restored = server.tenant().client("ana")
    restored.import_memories(body=download.value.path().read_bytes())
    assert restored.contents(tags=["food"]) == ["Allergic to peanuts."]


def test_a_correction_overwrites_nothing_unseen_and_says_what_it_means(server, ana, person):
    page = person.page
    old = ana.remember(content="I live in Lisbon.", title="Home", summary="Lisbon is home.", kind="fact")["id"]
    person.sign_in(server, ana.key)
    person.search("Where do I live?")
    person.follow("Correct")
    server.clock.advance(seconds=1)
    ana.update(id=old, content="I live in Braga.")
    person.fill("Text", "I live in Porto.")
    person.press("Save")
    person.was_refused(409, "has changed since")
    person.sees("I live in Braga.")
    person.press("Save")
    person.sees("summary is unchanged")
    assert ana.contents() == ["I live in Porto."]

    new = ana.remember(content="I live in Faro.", supersedes=[old])["id"]
    page.goto(f"{server.url}/console/memory?id={old}")
    person.press("Archive")
    person.press("Restore")
    person.sees("still superseded")
    assert ana.contents() == ["I live in Faro."]
    person.follow("Correct")
    person.follow("Correct its successor")
    expect(page.get_by_label("Text")).to_have_value("I live in Faro.")
    page.goto(f"{server.url}/console/memory?id={new}")
    person.press("Delete")
    person.sees("What it superseded stays out of search")
    person.press("Delete this memory")
    person.click(page.locator(".message", has_text="stay superseded").get_by_role("link"))
    person.press("Make current")
    person.sees("It is current again")
    assert ana.contents() == ["I live in Porto."]


def test_a_fact_that_a_model_drew_goes_out_of_date_with_its_turn(set_up, start_server, language_model, person):
    server = start_server(**set_up(), **language_model.settings)
    ana = server.tenant(settings={"language_model": True}).client("ana")
    language_model.answers["facts"] = lambda material: {
        "facts": [{"text": "The user's cat is Miso.", "sources": [material["memories"][0]["label"]], "contradicts": []}]
    }
    ana.say("My cat is called Miso.")
    server.catch_up(600)
    assert ana.contents(forms=["note"]) == ["The user's cat is Miso."]
    person.sign_in(server, ana.key)
    person.search("cat")
    person.follow("Correct", "My cat is called")
    person.fill("Text", "My cat is called Mochi.")
    person.press("Save")
    expect(person.page.locator(".hits .text")).to_have_text(["My cat is called Mochi."])


def test_a_long_review_is_paged_and_done_in_bulk(server, clock, ana, person):
    page = person.page
    ana.say(*({"role": "user", "content": f"Turn {at}. " * 40, "chat_time": clock.ago(days=5)} for at in range(45)))
    person.sign_in(server, ana.key)
    person.open("Review")
    person.follow("Next page")
    person.sees("Turn 20.")
    assert page.evaluate("document.documentElement.scrollHeight") < 1500
    for left, first in ((25, "Turn 40."), (20, "Turn 0.")):
        person.press("Tick all on this page")
        person.press("Nothing to keep in the ticked")
        person.sees(f"Turns to draw facts from ({left})")
        expect(page.locator(".review > li").first).to_contain_text(first)
