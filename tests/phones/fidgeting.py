"""A player who taps at random on whatever their phone offers."""

from random import Random

from tests.phones.wires import Wire


class Fidget(Wire):
    def __init__(self, url, seed, meanwhile):
        self.random, self.granted = Random(seed), set()
        super().__init__(url, meanwhile=meanwhile, max_queue=None)

    def ask(self, kind, **fields):
        reply = super().ask(kind, **fields)
        assert "went wrong" not in reply.get("refusal", "")
        if "refusal" not in reply:
            self.granted.add(kind)
        return reply

    def tap(self):
        self.ask("withdraw", ticket="")  # The window answers it, so the view is up to date.
        pick, luck = self.random.choice, self.random.random()
        if not self.seat or (luck < 0.05 and not self.asks):
            if heroes := self.board.get("heroes"):
                self.ask("sit", hero=self.board["rows"][pick(heroes)]["id"])
        elif self.asks:
            ask = pick(self.asks)
            offer = {"decline": luck < 0.3, "slot": pick([None, *ask.get("slots", ())])}
            roll = {"called": pick((None, 1, 12, 20))}
            self.ask("answer", ask=ask["id"], **(offer if ask["kind"] == "offer" else roll))
        elif luck < 0.3 and (sent := self.seat.get("sent")):
            self.ask("withdraw", ticket=pick(sent)["ticket"])
        else:
            self.propose()

    def form(self, plan):
        return self.ask("shape", plan=plan).get("form", {})

    def some(self, choices):
        return self.random.sample(choices, self.random.randint(0, min(2, len(choices))))

    def propose(self):
        pick, form = self.random.choice, self.form({})
        cards = [card["name"] for card in form.get("cards", ())]
        plan = {"card": pick(pick((cards, cards, form.get("spells"), form.get("others"))) or [""])}
        if targets := (form := self.form(plan)).get("targets"):
            plan["targets"] = self.random.choices(targets, k=min(2, form["most"]))
        plan["picks"] = {
            each["name"]: pick(each["options"])[0] if "options" in each else ""
            for each in self.some(self.form(plan).get("switches", []))
        }
        boxes = self.form(plan).get("boxes", [])
        filled = [*(box for box in boxes if box.get("needed")), *self.some(boxes)]
        plan["totals"] = {box["key"]: self.random.randint(0, 25) for box in filled}
        self.ask("propose", ticket=str(self.random.getrandbits(32)), plan=plan)
