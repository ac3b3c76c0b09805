"""One Bullet's buttons and menus."""

from functools import partial

from discord import Interaction

from bot.app.maps import Mapped, open_map
from bot.client import Heropool
from bot.ui.games.one_bullet import field, sheet
from bot.ui.interactions.router import handles
from bot.ui.kit.widgets import Panel
from bot.ui.screens import maps
from bot.ui.screens.characters import sheet_by_id
from bot.ui.screens.gm import tools
from cogs.base import Cog
from rules.core.maps.field import field_in
from rules.one_bullet.combat.field_moves import Place, SetField
from rules.one_bullet.combat.typed_moves import Detonate
from rules.one_bullet.supplies import ChangeLoadout, Refresh


def battlefield_panel(found: Mapped) -> Panel:
    """The channel's map if it has one, or else the fight's grid."""
    has_map = field_in(found.scene.table, found.scene.channel)
    return maps.shown(maps.OWN, 0, found) if has_map else field.map_panel(found.scene)


class OneBulletControls(Cog):
    @handles("ob-loadout")
    async def open_loadout(self, interaction: Interaction, who: int) -> None:
        await self.responder.show(interaction, partial(sheet.loadout_panel, who))

    @handles("ob-kit")
    async def pick_gear(
        self, interaction: Interaction, who: int, code: str, key: str, value: str
    ) -> None:
        screen = partial(sheet.loadout_after_picking, who, code, key, value)
        await self.responder.show(interaction, screen)

    @handles("ob-pack")
    async def pack(self, interaction: Interaction, who: int, code: str) -> None:
        move = ChangeLoadout(who=who, code=code)
        await self.responder.play(interaction, move, partial(sheet_by_id, who))

    @handles("ob-map")
    async def open_map(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, battlefield_panel, of=open_map)

    @handles("ob-conditions")
    async def open_conditions(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, field.map_panel)

    @handles("ob-field")
    async def change_field(self, interaction: Interaction, key: str, value: str) -> None:
        await self.responder.play(
            interaction, SetField.model_validate({key: value}), field.map_panel
        )

    @handles("ob-whom")
    async def pick_whom(self, interaction: Interaction, who: int) -> None:
        await self.responder.show(interaction, partial(field.placing_panel, who))

    @handles("ob-place")
    async def place(self, interaction: Interaction, who: int, key: str, value: str) -> None:
        move = Place.model_validate({"who": who, key: value})
        await self.responder.play(interaction, move, partial(field.placing_panel, who))

    @handles("ob-motion")
    async def set_motion(self, interaction: Interaction, who: int, moving: int) -> None:
        move = Place(who=who, moving=bool(moving))
        await self.responder.play(interaction, move, partial(field.placing_panel, who))

    @handles("ob-detonate")
    async def detonate(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, Detonate())

    @handles("ob-refresh")
    async def refresh(self, interaction: Interaction, heal: int) -> None:
        await self.responder.play(interaction, Refresh(heal=bool(heal)), tools)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(OneBulletControls(bot))
