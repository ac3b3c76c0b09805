"""A Heavy Ordnance fight against the pure rules."""

from rules.core.characters.moves import EditCharacter
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.drafts import EditDraft, open_draft
from rules.core.combat.moves import Answer, Damage, StartFight
from rules.core.maps.moves import Place
from rules.heavy_ordnance.attacks.zones import SetZone
from rules.heavy_ordnance.gear.moves import GiveGear
from rules.heavy_ordnance.round.bid_move import Bid
from rules.heavy_ordnance.round.declaring import Declare
from rules.heavy_ordnance.round.turn import Acted
from rules.heavy_ordnance.state.fight import Sealed, Step
from tests.support.maps import lay, square_of
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop


class Arena(Tabletop):
    """Ann's Sniffles, Ben's Scout and the GM's Demon 1 and Demon 2. Moves go by character."""

    def __init__(self):
        super().__init__()
        self.create(ANN, "Sniffles", "sniffles")
        self.create(BEN, "Scout", "scout")
        self.play(GM, AddNpcs(template="average-demon", count=2))

    def user(self, name):
        owners = {each.name: each.owner for each in self.table.characters}
        return owners.get(name) or GM

    @property
    def battle(self):
        return self.table.fights[0]

    def now(self, name):
        return self.battle.now(self.character(name).id)

    def names(self, ids):
        return [self.table.character(each).name for each in ids]

    @property
    def asked(self):
        """The kind of prompt, then who is asked."""
        return [self.battle.prompt.kind, *self.names(self.battle.prompt.who)]

    @property
    def choices(self):
        return list(self.battle.prompt.choices)

    def start(self, who="", surprised=""):
        self.play(GM, StartFight(who=who, surprised=surprised))

    def declaration(self, name, kind, target="", **options):
        sealed = {key: options.pop(key) for key in Sealed.model_fields if key in options}
        more = {key: options.pop(key) for key in ("more", "toward") if key in options}
        step, answers = Step(kind=kind, **options), Sealed(**sealed)
        return Declare(step=step, target=target, character=name, answers=answers, **more)

    def declare(self, name, kind, target="", *faces, **options):
        self.play(self.user(name), self.declaration(name, kind, target, **options), *faces)

    def bid(self, name, dice, *faces, **options):
        self.play(self.user(name), Bid(dice=dice, character=name, **options), *faces)

    def answer(self, choice, *faces):
        prompt = self.battle.prompt
        user = self.user(self.names(prompt.who)[0]) if prompt.who else GM
        self.play(user, Answer(prompt=prompt.id, choice=str(choice)), *faces)

    def roll(self, *faces):
        assert self.battle.prompt.kind == "roll"
        self.answer(self.choices[0], *faces)

    def damage(self, name):
        return self.sheet(name).damage

    def give(self, name, item, **options):
        self.play(GM, GiveGear(item=item, character=name, **options))

    def edit(self, name, **fields):
        for field, value in fields.items():
            self.play(GM, EditCharacter(field=field, value=str(value), character=name))

    def hurt(self, name, amount, location, *faces):
        self.play(GM, Damage(who=name, amount=amount, location=location), *faces)

    def toughen(self, name):
        """5 hit points, so that a test's hits stay below any Well Being roll."""
        self.edit(name, well_being=150)

    def ambush(self, kind="shoot", target="Demon 1", **options):
        """Sniffles attacks those who are surprised, and is about to roll."""
        self.start(f"Sniffles, {target}", surprised=target)
        self.declare("Sniffles", kind, target, bid=0, **options)

    @property
    def rolled(self):
        """The size and difficulty of the last move's first roll."""
        pool = self.told(Acted)[0].roll.pool
        return pool.size, pool.difficulty


class ZoneArena(Arena):
    """Those named stand this many yards along the line, and are the only ones in the fight."""

    def __init__(self, surprised="", **yards):
        super().__init__()
        names = [name.replace("_", " ") for name in yards]
        self.start(", ".join(names), surprised)
        for name, far in zip(names, yards.values(), strict=True):
            self.play(GM, SetZone(name=f"At {far}", yards=far, who=name))


class MapArena(Arena):
    """Those named are put on these squares, and are the only ones in the fight."""

    def __init__(self, plan, surprised="", start=True, **squares):
        super().__init__()
        lay(self, plan)
        names = [name.replace("_", " ") for name in squares]
        for each in self.table.characters:
            self.put(each.name, "off")
        for name, square in zip(names, squares.values(), strict=True):
            self.put(name, square)
        if start:
            self.start(", ".join(names), surprised)

    def put(self, name, square):
        self.play(GM, Place(character=name, square=square))

    def at(self, name):
        return square_of(self, name)

    def action(self, name):
        return self.now(name).actions[0]

    def draft(self, user):
        return open_draft(self.table, user, CHANNEL, self.battle.prompt.id)

    def edit_draft(self, user, **change):
        self.play(user, EditDraft(prompt=self.battle.prompt.id, **change))
