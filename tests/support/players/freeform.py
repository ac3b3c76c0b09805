from rules.core.characters.moves import EditCharacter
from rules.freeform.definition import definition_of
from rules.freeform.writing.files import PRESETS
from rules.freeform.writing.moves import AdoptPreset, RemoveRule, SaveField, SaveFight
from tests.support.players.by_turns import PlayerByTurns


class Player(PlayerByTurns):
    secret_roll = "max(1d6, 2) + 1 vs 5"

    @property
    def set_ups(self):
        presets = sorted(PRESETS, key="d20".__ne__)
        return {key: (AdoptPreset(preset=key),) for key in presets} | {"blank": ()}

    def meddle(self, rng, table, character):
        """The rules themselves change in the middle of a fight."""
        rules = definition_of(table)
        field = rng.choice(rules.sheet_fields).name
        value = rng.choice(["0", "-1", "+2", "7", "1/3", "d10", "none"])
        action = rng.choice([each.name for each in rules.actions] or ["Gone"])
        return rng.choice(
            [
                *[EditCharacter(field=field, value=value, character=character.name)] * 12,
                SaveField(name=field, start=rng.choice(["2", "4/4", "0/3", "d4", "text"])),
                SaveField(name="Luck", formula=f"6 / {field}"),
                SaveFight(initiative=f"1d6 / {field}", track=rules.fight.track, move=field),
                RemoveRule(part="fields", name=field),
                RemoveRule(part="actions", name=action),
            ]
        )
