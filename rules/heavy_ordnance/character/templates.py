"""Ready-made characters and the demons' stat blocks."""

from rules.core.character import Template
from rules.core.model import Value
from rules.core.table import Table
from rules.data_files import load
from rules.heavy_ordnance.character.typed_lists import pips_for, read_entries
from rules.heavy_ordnance.state.body import MOST_POINTS, Level
from rules.heavy_ordnance.state.items import ITEMS, MOST_ITEMS, Carried, named_items
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.heavy_ordnance.state.sheet import Sheet
from rules.heavy_ordnance.state.stats import ATTRIBUTES, PIPS_FOR_DICE
from rules.names import Named, find
from rules.text import within

# For the attributes that a home-made stat block leaves out.
ORDINARY_DICE = 2


class _StatBlock(Value):
    title: str
    blurb: str
    copy_name: str
    unique: bool = False
    attributes: dict[str, int]
    skills: dict[str, int]
    gear: list[str]
    skin: int
    down_at: Level | None = None
    immune: bool = False

    def template(self) -> Template[Sheet]:
        sheet = Sheet(
            attributes={name: PIPS_FOR_DICE[dice] for name, dice in self.attributes.items()},
            skills={name: PIPS_FOR_DICE[dice] for name, dice in self.skills.items()},
            gear=[Carried.new(name, ITEMS[name]) for name in self.gear],
            immune=self.immune,
            skin=self.skin,
            down_at=self.down_at,
            stat_block=True,
        )
        return Template[Sheet](
            title=self.title,
            blurb=self.blurb,
            copy_name=self.copy_name,
            unique=self.unique,
            sheet=sheet,
        )


def read_stat_block(table: Table[Sheet], stats: str, gear: str) -> Sheet:
    """Reads dice such as `well 4, str 4, hand to hand 3, skin 2`, and a list of gear."""
    book = rulebook(table, table.gm)
    sheet = Sheet(
        attributes=dict.fromkeys(ATTRIBUTES, PIPS_FOR_DICE[ORDINARY_DICE]), stat_block=True
    )
    for name, number, _ in read_entries(stats, "well 4, str 4, hand to hand 3, skin 2"):
        stat = find(name, [*book.named_stats, Named("Skin", "Skin")], "skill or attribute")
        if stat == "Skin":
            sheet.skin = within(number, 0, MOST_POINTS, "Skin")
        else:
            sheet.set_pips(stat, pips_for(within(number, 0, 5, f"{stat}, in dice,"), as_dice=True))
    names = [
        find(n, named_items(book.items), "weapon or armour") for n in gear.split(",") if n.strip()
    ]
    within(len(names), 0, MOST_ITEMS, "The number of items")
    sheet.gear = [Carried.new(name, book.items[name]) for name in dict.fromkeys(names)]
    return sheet


def unhurt(sheet: Sheet) -> Sheet:
    return sheet.model_copy(update={"injuries": {}, "out_cold": False, "died": False}, deep=True)


HEROES = load("heavy_ordnance", "heroes", dict[str, Template[Sheet]])
FOES = {
    key: block.template()
    for key, block in load("heavy_ordnance", "foes", dict[str, _StatBlock]).items()
}
