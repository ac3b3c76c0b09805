"""A random player for any game of fights by turns. It plays through the draft's menus."""

from rules.core.combat.drafts import EditDraft, RepeatLastRound, SubmitDraft, open_draft
from rules.core.turns import choosing


class PlayerByTurns:
    """A game's own adds `secret_roll` and `meddle`, and perhaps `equip`."""

    def equip(self, rng, name):
        return []

    def answer(self, rng, table, fight, character):
        prompt = fight.prompt.id
        now = open_draft(table, table.controller(character), fight.channel, prompt)
        person = now.focused[0]
        targets = choosing.targets(table, fight, person, now.actions[person.id])
        offer = rng.choice(choosing.offers(table, fight, person))
        menus = [*now.dials(person), *filter(None, [now.move_menu()])]
        dials = [(b.key, rng.choice(b.choices).value) for b in menus if b.choices]
        moves = [
            *[SubmitDraft(prompt=prompt)] * 6,
            *[EditDraft(prompt=prompt, offer=offer.key)] * 3,
            *[
                EditDraft(prompt=prompt, dial=dial)
                for dial in rng.sample(dials, min(len(dials), 2))
            ],
            EditDraft(prompt=prompt, target=rng.choice(targets or [0])),
            EditDraft(prompt=prompt, focus=f"one/{character.id}", spread=True),
            RepeatLastRound(prompt=prompt),
            EditDraft(prompt=prompt, other=("hide", self.secret_roll)),
        ]
        return rng.choice(moves)
