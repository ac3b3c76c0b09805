from typing import Any, ClassVar

from rules.core.marks import GameText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.settings import Setting
from rules.core.table import Table
from rules.names import Named, find

_SYNONYMS = {
    "on": ("yes", "true"),
    "off": ("no", "false", "plain"),
    **{
        day: (f"{n} hours", f"{n}h") for day, n in {"1 day": 24, "2 days": 48, "3 days": 72}.items()
    },
}


class SettingChanged(Event, stored="core.SettingChanged"):
    title: GameText
    before: GameText
    after: GameText


def named_settings(table: Table[Any]) -> list[Named[Setting]]:
    described = table.settings(table.game.settings).described()
    return [Named(setting.title, setting, (setting.key,)) for setting in described]


class ChangeSetting(Move, stored="core.ChangeSetting"):
    gm_only: ClassVar[str] = "change the settings"
    manages: ClassVar[bool] = True

    setting: GameText
    value: GameText

    def apply(self, play: Play[Any]) -> None:
        setting = find(self.setting, named_settings(play.table), "setting")
        choices = [Named(each, each, _SYNONYMS.get(each, ())) for each in setting.choices]
        value = find(self.value, choices, f"choice for {setting.title}")
        settings = play.table.put(play.table.settings(play.table.game.settings))
        setattr(settings, setting.key, value)
        play.tell(SettingChanged(title=setting.title, before=setting.value, after=value))
