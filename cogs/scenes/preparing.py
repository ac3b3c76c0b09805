from functools import partial

import discord
from discord import Interaction, app_commands

from bot.app.prepared import with_notes_too, with_pictures, with_scenes
from bot.app.scene import with_prep
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs.maps.preparing import Uploading
from bot.ui.screens.scenes import editor, forms, listing, looking
from cogs.base import Cog, Prose, Text, completes_from, group
from rules.core.play import Move
from rules.core.scenes.moves import StartScene
from rules.core.scenes.writing import preparing
from rules.text import whole_number

_completes_name = completes_from(with_scenes, name=listing.scene_name)


class Preparing(Cog):
    scene = group("scene", "Prepare scenes in private, and play them")

    @scene.command(description="GM: write a scene in private; with no text, in a box")
    @app_commands.describe(
        name="For you, and for other scenes to lead to",
        text="What is read out when it starts",
        notes="For the GM alone",
        title="What the players see it called (default: its name)",
    )
    async def save(
        self,
        interaction: Interaction,
        name: Text,
        text: Prose = "",
        notes: Prose = "",
        title: app_commands.Range[str, 1, 60] = "",
    ) -> None:
        if text:
            move = preparing.SaveScene(name=name, title=title, text=text, notes=notes)
            await self.responder.play(interaction, move, partial(editor.saved, name))
        else:
            form = partial(forms.for_saving, name, title, notes)
            await self.responder.ask(interaction, form, of=with_scenes)

    @handles("prep-new-form")
    async def ask_new(self, interaction: Interaction, name: str) -> None:
        form = partial(forms.for_saving, name, "", "")
        await self.responder.ask(interaction, form, of=with_scenes)

    @handles("prep-new")
    async def submit_new(
        self,
        interaction: Interaction,
        named: str,
        *,
        name: str = "",
        title: str = "",
        text: str = "",
        notes: str = "",
    ) -> None:
        name = named or name
        move = preparing.SaveScene(name=name, title=title, text=text, notes=notes, must_be_new=True)
        await self.responder.play(interaction, move, partial(editor.saved, name))

    @scene.command(description="GM: change a prepared scene, or give it a map from a file")
    @app_commands.describe(
        name="Which scene",
        file="Its map: a Universal VTT export, a picture or a plan",
        squares="For a picture: how many squares across it is",
        yards="For a file: yards to a square (default: 2)",
    )
    @_completes_name
    async def edit(
        self,
        interaction: Interaction,
        name: Text,
        file: discord.Attachment | None = None,
        squares: int | None = None,
        yards: float | None = None,
    ) -> None:
        if (file, squares, yards) == (None, None, None):
            await self.responder.show(interaction, partial(editor.card, name), of=with_prep)
        else:
            uploading = Uploading(name, file, squares, yards)
            await self.responder.job(interaction, uploading.job, uploading.screen)

    @scene.command(name="list", description="GM: your prepared scenes, and the game's adventure")
    async def list_scenes(self, interaction: Interaction) -> None:
        await self.press_list(interaction)

    @handles("scenes")
    async def press_list(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, 1, 0)

    @handles("scenes-page")
    async def turn_page(self, interaction: Interaction, own: int, leaf: int) -> None:
        screen = partial(listing.listing, bool(own), leaf)
        await self.responder.show(interaction, screen, of=with_prep)

    @scene.command(description="GM: start a prepared scene here; with no name, pick one")
    @app_commands.describe(name="Which scene")
    @_completes_name
    async def start(self, interaction: Interaction, name: Text = "") -> None:
        if name:
            await self.responder.play(interaction, StartScene(scene=name))
        else:
            await self.press_list(interaction)

    @handles("scene-pick")
    async def pick(self, interaction: Interaction, which: str) -> None:
        if which == listing.THE_REST:
            await self.press_list(interaction)
        else:
            own, _, number = which.partition("/")
            move = StartScene(scene=whole_number(number, "A scene's number"), own=own == "1")
            await self.responder.play(interaction, move)

    @handles("scene-open")
    async def open(self, interaction: Interaction, own: int, number: int) -> None:
        if own:
            await self.responder.show(interaction, partial(editor.card, number), of=with_prep)
        else:
            await self.look(interaction, own, number, 0)

    async def _look(
        self, interaction: Interaction, own: bool, number: int, leaf: int, sees_all: bool
    ) -> None:
        screen = partial(looking.look, own, number, leaf, sees_all)
        await self.responder.show(interaction, screen, of=partial(with_pictures, own, number))

    @handles("scene-look")
    async def look(self, interaction: Interaction, own: int, number: int, leaf: int) -> None:
        await self._look(interaction, bool(own), number, leaf, sees_all=True)

    @handles("scene-look-party")
    async def look_as_the_party(self, interaction: Interaction, own: int, number: int) -> None:
        await self._look(interaction, bool(own), number, 0, sees_all=False)


class Editing(Cog):
    """The controls of a scene's card. A `tag` stands for one thing in the list that is `part`."""

    @handles("prep")
    async def page(self, interaction: Interaction, scene: int, page: str) -> None:
        await self.responder.show(interaction, partial(editor.page, scene, page), of=with_prep)

    @handles("prep-item")
    async def item(self, interaction: Interaction, scene: int, part: str, tag: str) -> None:
        screen = partial(editor.item_page, scene, part, tag)
        await self.responder.show(interaction, screen, of=with_prep)

    @handles("prep-form")
    async def ask(self, interaction: Interaction, scene: int, form: str, tag: str) -> None:
        asked = partial(forms.for_editing, scene, form, tag)
        await self.responder.ask(interaction, asked, of=with_scenes)

    async def _edit(
        self, interaction: Interaction, scene: int, part: str, tag: str, typed: dict[str, str | int]
    ) -> None:
        move = preparing.EditScene(scene=scene, part=part, tag=tag, typed=typed)
        then = partial(editor.after_edit, scene, part, tag, list(typed))
        await self.responder.play(interaction, move, then)

    @handles("prep-typed")
    async def submit(
        self, interaction: Interaction, scene: int, part: str, tag: str, **typed: str
    ) -> None:
        await self._edit(interaction, scene, part, tag, {**typed})

    @handles("prep-set")
    async def set_key(
        self, interaction: Interaction, scene: int, part: str, tag: str, key: str, value: str
    ) -> None:
        await self._edit(interaction, scene, part, tag, {key: value * (value != editor.NONE)})

    @handles("prep-link")
    async def link(
        self, interaction: Interaction, scene: int, part: str, tag: str, key: str, to: int
    ) -> None:
        await self._edit(interaction, scene, part, tag, {key: to})

    @handles("prep-remove")
    async def remove(self, interaction: Interaction, scene: int, part: str, tag: str) -> None:
        move = preparing.RemoveFromScene(scene=scene, part=part, tag=tag)
        await self.responder.play(interaction, move, partial(editor.after_removal, scene, part))

    @handles("prep-notes")
    async def list_notes(self, interaction: Interaction, scene: int, leaf: int) -> None:
        screen = partial(editor.notes_page, scene, leaf)
        await self.responder.show(interaction, screen, of=with_notes_too)

    @handles("prep-note")
    async def copy_note(self, interaction: Interaction, scene: int, note: int) -> None:
        move = preparing.HandoutFromNote(scene=scene, note=note)
        await self.responder.play(interaction, move, partial(editor.page, scene, "handouts"))

    async def _map(self, interaction: Interaction, scene: int, move: Move) -> None:
        await self.responder.play(interaction, move, partial(editor.page, scene, "map"))

    @handles("prep-layout")
    async def pick_layout(self, interaction: Interaction, scene: int, menu: int, key: str) -> None:
        move = preparing.PickSceneMap(scene=scene, map=key * (key != editor.NONE))
        await self._map(interaction, scene, move)

    @handles("prep-map")
    async def pick_map(self, interaction: Interaction, scene: int, menu: int, kept: int) -> None:
        await self._map(interaction, scene, preparing.PickSceneMap(scene=scene, map=kept))

    @handles("prep-map-here")
    async def copy_map(self, interaction: Interaction, scene: int) -> None:
        move = preparing.CopyMapToScene(scene=scene)
        await self.responder.play(interaction, move, partial(editor.copied, scene))

    @handles("prep-plan-form")
    async def ask_plan(self, interaction: Interaction, scene: int) -> None:
        await self.responder.ask(interaction, partial(forms.for_a_plan, scene), of=with_prep)

    @handles("prep-plan")
    async def submit_plan(
        self, interaction: Interaction, scene: int, *, plan: str, name: str = ""
    ) -> None:
        move = preparing.TypeSceneMap(scene=scene, plan=plan, name=name)
        await self._map(interaction, scene, move)

    @handles("prep-rename-form")
    async def ask_name(self, interaction: Interaction, scene: int) -> None:
        await self.responder.ask(interaction, partial(forms.for_renaming, scene), of=with_scenes)

    @handles("prep-rename")
    async def rename(self, interaction: Interaction, scene: int, *, name: str) -> None:
        move = preparing.RenameScene(scene=scene, name=name)
        await self.responder.play(interaction, move, partial(editor.card, scene))

    @handles("prep-delete")
    async def delete(self, interaction: Interaction, scene: int) -> None:
        move = preparing.DeleteScene(scene=scene)
        await self.responder.play(interaction, move, listing.after_deleting)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Preparing(bot))
    await bot.add_cog(Editing(bot))
