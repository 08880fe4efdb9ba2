"""The scorer's page, used as a player would use it."""

from playwright.sync_api import expect

from games.codec import event_json
from matches.replays import replay_afresh, stored_events


class Phone:
    def __init__(self, page, match):
        self.page, self.match, self.taps = page, match, 0

    @staticmethod
    def is_expected(error):
        """Browsers log every request that fails, and tests make them fail on purpose."""
        return "Failed to load resource" in error or "Cross-Origin-Opener-Policy" in error

    def tap(self, selector):
        self.taps += 1
        # Forced only so as not to wait out the press's animation. It is a real click, in place.
        self.page.locator(selector).click(force=True)

    def press(self, *labels):
        for label in labels:
            within = "#sheet :is(button, label)" if self.sheet_is_open() else "main .tap"
            self.tap(f'{within}:has-text("{label}") >> visible=true >> nth=0')

    def sheet_is_open(self):
        return self.page.locator("#sheet[open]").count()

    def roll(self, *faces):
        for face in faces:
            self.tap(f'[data-face="{face}"]')

    def tap_pitch(self, x, y):
        """At yards from the top left corner of the pitch as it is drawn."""
        self.taps += 1
        box = self.page.locator("#pitch .cloth").bounding_box()
        self.page.mouse.click(box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 60)

    def flick(self, outcome, to=None):
        if to:
            self.tap_pitch(*to)
        self.tap(f'[data-outcome="{outcome}"]')

    def end_period(self):
        self.tap("#end")
        self.press("End it now")

    def offline(self, offline=True):
        self.page.context.set_offline(offline)

    def sees(self, words, within="main"):
        expect(self.page.locator(within)).to_contain_text(words)

    def needs_no_scrolling(self):
        return self.page.evaluate(
            """() => [document.documentElement, document.getElementById("pad")].every((box) =>
                box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)"""
        )

    def saved(self):
        """The match on the server, once the page says that it is all there."""
        self.sees("All saved", "#saving")
        self.match.refresh_from_db()
        return replay_afresh(self.match)

    def stored(self):
        self.saved()
        return [event_json(event) for event in stored_events(self.match)]

    def played(self):
        """What stands, each event by its face, its outcome or else its type."""
        events = [event_json(step.event) for step in self.saved().steps()]
        return [event.get("face") or event.get("outcome") or event["type"] for event in events]
