"""Ready-made characters and the demons' stat blocks."""

from rules.core.character import Template
from rules.core.model import Value
from rules.heavy_ordnance.body import Level
from rules.heavy_ordnance.sheet import Sheet
from rules.heavy_ordnance.stats import PIPS_FOR_DICE
from rules.heavy_ordnance.tables import load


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

    def template(self) -> Template[Sheet]:
        sheet = Sheet(
            attributes={name: PIPS_FOR_DICE[dice] for name, dice in self.attributes.items()},
            skills={name: PIPS_FOR_DICE[dice] for name, dice in self.skills.items()},
            gear=self.gear,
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


HEROES = load("heroes", dict[str, Template[Sheet]])
FOES = {key: block.template() for key, block in load("foes", dict[str, _StatBlock]).items()}
