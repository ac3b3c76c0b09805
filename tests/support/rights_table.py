"""Who may use each command and handler. It states the design, and is never read from the code.

A name with a slash is a command, and one with a capital is a message's context menu. Any other is
the handler of a button, menu or form. What follows a colon is a case with a right of its own. Each
part is walked by one test in `test_rights.py`.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Right:
    """Ann plays the character in question, and Ben another. Cat has none, but has Manage Channels.

    Ann also wrote the post or note in question. Whoever is in none of the lists must be refused.
    """

    allowed: tuple[str, ...]
    # They may be refused or act for themselves, but must leave all that is Ann's as it was.
    for_themselves: tuple[str, ...] = ()
    # Where no character is in question, one player stands for both.
    untried: tuple[str, ...] = ()
    # It is meant to reach the user's own data in every campaign, wherever it is used.
    everywhere: bool = False
    # Otherwise a co-GM may do whatever the GM may.
    not_a_co_gm: bool = False


ANYONE = Right(("cat", "gm", "ann"), untried=("ben",))
ANY_PLAYER = Right(("ben", "ann"), for_themselves=("gm",))
PLAYER_OR_GM = Right(("gm", "ann"))
GM_ONLY = Right(("gm",), untried=("ben",))
HEAD_GM_ONLY = replace(GM_ONLY, not_a_co_gm=True)
GM_OR_MODERATOR = Right(("cat", "gm"))
HEAD_GM_OR_MODERATOR = replace(GM_OR_MODERATOR, not_a_co_gm=True)
MEMBERS = Right(("gm", "ben", "ann"))
STRANGERS = Right(("cat",))
THAT_USER_ONLY = Right(("ann",))
# These name nobody: they are about whoever uses them.
EACH_USERS_OWN = Right(("ann",), for_themselves=("cat", "ben", "gm"))
EACH_USERS_OWN_EVERYWHERE = replace(EACH_USERS_OWN, everywhere=True)
EACH_PLAYERS_OWN = Right(("ann",), for_themselves=("ben", "gm"))
OWN_OR_AS_GM = Right(("gm", "ann"), for_themselves=("cat", "ben"))

CAMPAIGNS = {
    ANYONE: """/campaign start, /campaign status, /campaign settings, settings, /campaign approvals,
        approvals, /log recent, /log export, /log dice, /help, help, help-in, help-game,
        help-more, /macro list""",
    GM_OR_MODERATOR: "/campaign start: in a campaign's thread, /campaign resume: an ended one",
    HEAD_GM_OR_MODERATOR: "/campaign gm",
    HEAD_GM_ONLY: "/campaign delete, delete-campaign",
    GM_ONLY: """/campaign settings: a change, setting, rule, reject, /campaign rename,
        /campaign link, /campaign link: from the other end, /campaign unlink, /campaign pause,
        /campaign resume, unpause, /campaign end, repair, mend,
        /macro save: the campaign's, /macro delete: the campaign's,
        /help: a GM's topic, help-in: a GM's topic""",
    EACH_USERS_OWN: "/macro save, /macro delete, /me timezone, /me reminders",
    EACH_PLAYERS_OWN: "/me away",
    OWN_OR_AS_GM: "/undo, undo",
}

CHARACTERS = {
    ANYONE: """/character create, new-character, name-form, create, /character sheet, sheet,
        /character list, /npc list, npcs, /roll, /odds, /turn, turn""",
    PLAYER_OR_GM: """/character edit, /character portrait, /character retire, /say,
        /roll: as a character, /odds: of a character, call, view, reveal, /character lend,
        /orders, orders, order""",
    THAT_USER_ONLY: "/character use, use",
    GM_ONLY: """/call, /npc add, add-npcs, /npc create, /npc save, /npc forget, /npc reveal,
        /npc side, npc-sides, npc-side,
        /npc remove, gm, /character sheet: an NPC's, sheet: an NPC's, /character edit: an NPC,
        /orders: an NPC's, order: an NPC's, view: the GM's roll, reveal: the GM's roll""",
}

FIGHTS = {
    ANYONE: "/combat status, dice",
    PLAYER_OR_GM: "answer",
    EACH_USERS_OWN: "speak",
    EACH_PLAYERS_OWN: "draft, said",
    GM_ONLY: """/combat start, start-fight, start-revealing, /combat add, join, /combat remove,
        leave, /combat next, next, /combat damage, /combat effect, /combat end, end-fight, round,
        ruling-form, ruling, resolve, answer: the GM's question""",
}

FILES = {
    ANYONE: "/campaign import, import-campaign, /character import, import-offered",
    PLAYER_OR_GM: "/character export",
    EACH_USERS_OWN: "import-pasted",
    THAT_USER_ONLY: """import-name-form, import-name, import-save, import-cancel, import-pick,
        import-remarks""",
    GM_OR_MODERATOR: """/campaign import: in a campaign's thread,
        import-campaign: in a campaign's thread""",
    GM_ONLY: """/campaign export, /character give, bring-fight, /scene export, /scene import,
        scene-import, scene-export""",
}

PRIVACY = {EACH_USERS_OWN_EVERYWHERE: "/me export, /me forget, forget-me"}

POSTS = {
    ANYONE: "Who said this?",
    MEMBERS: "Add to story",
    PLAYER_OR_GM: """Delete post, Delete post: an ordinary message, delete-post, /say: in a box,
        /say: with a picture, /declare dodge: with a post, cue-pass""",
    THAT_USER_ONLY: "Edit post, edit-post, Edit post: an ordinary message, said-as",
    EACH_PLAYERS_OWN: "act-post-form, act-post",
    GM_ONLY: """/say: as a voice, /say: as a voice in a box, said: as a voice,
        /character portrait: a voice's, Edit post: the GM's, edit-post: the GM's,
        Delete post: the GM's, /cue, cue-form, cued, /campaign story, story, /roll: hidden,
        /call: with a hidden note""",
}

WHISPERS = {
    ANYONE: "Who said this?: a whisper",
    MEMBERS: "whisper: from Ann to Ben",
    PLAYER_OR_GM: """/say: a whisper, whisper, whisper: from the GM to Ann, whisper-back,
        whispered-back, Delete post: a whisper""",
    THAT_USER_ONLY: "Edit post: a whisper, edit-post: a whisper",
}

NOTES = {
    # The form of `note-form` is empty; `note-add` is what stores it.
    ANYONE: "/note list, notes, notes-page, note-form",
    MEMBERS: "/note add, note-add, /note show, note",
    PLAYER_OR_GM: """/note edit, /note edit: in a box, note-edit-form, note-edit, /note delete,
        note-delete, /note show: for the GM, note: for the GM, /note edit: for the GM""",
    THAT_USER_ONLY: """/note show: for herself, note: for herself, /note edit: for herself,
        note-edit-form: for herself, note-edit: for herself, /note delete: for herself,
        note-delete: for herself, /note edit: to keep it to herself""",
    GM_ONLY: """/note reveal, note-reveal, /note show: the GM's, note: the GM's, summary-form,
        note-add: the story so far""",
}

ITEMS = {
    # The form of `item-form` is empty too.
    ANYONE: "/item list, items, item-form",
    MEMBERS: "/item give: the stash, /item pass: the stash, /item drop: the stash",
    PLAYER_OR_GM: "/item give, /item pass, /item drop, item: on a sheet",
    EACH_PLAYERS_OWN: "item",
    GM_ONLY: "/item list: an NPC's, /item give: an NPC, /item drop: an NPC",
}

READING = {
    # Each is shown only what they may read.
    ANYONE: """/recap, recap-latest, recap, caught-up, /log search, search-form, searched, search,
        /log export: as a book, /log export: to share""",
    EACH_USERS_OWN_EVERYWHERE: "turn-everywhere, /me away: everywhere",
}

PLAYERS = {
    STRANGERS: "ask-to-join",
    GM_ONLY: """players, player, player-away, player-lend, player-remove-ask, player-remove,
        /campaign away, /campaign remove, rule: on a newcomer""",
    HEAD_GM_ONLY: "/campaign cogm, /campaign cogm: to remove one, player-cogm",
}

MAPS = {
    GM_ONLY: "/map new, /map place, /map door, /map wall, /map cover, /map reveal, /map close, "
    "map-new, map-tools, map-form, map-place, map-door, map-wall, map-cover, map-reveal, map-fog, "
    "map-close, map-layout, map-plan-form, map-plan, bring-map",
    ANYONE: "/map show, /map measure, map, map-look, map-who, map-measure-form, map-measure",
    PLAYER_OR_GM: "map-move, map-go-form, map-go",
    EACH_USERS_OWN: "act-goal-form, act-goal",
}
PREPARING_SCENES = {
    GM_ONLY: """/scene save, /scene edit, /scene list, /scene start, scenes, scenes-page,
        scene-open, scene-pick, scene-look, scene-look-party, prep, prep-new-form, prep-new,
        prep-item, prep-form, prep-typed, prep-set, prep-link, prep-remove, prep-notes, prep-note,
        prep-layout, prep-map, prep-map-here, prep-plan-form, prep-plan, prep-rename-form,
        prep-rename, prep-delete""",
}
PLAYING_SCENES = {
    ANYONE: "kit, adventures",
    ANY_PLAYER: "take, drive, scene-choose, scene-roll",
    Right(
        ("ben", "ann")
    ): "scene-begin, scene-again, scene-go-on, scene-bring, gm-propose, gm-stand",
    HEAD_GM_ONLY: "gm-to-bot, gm-back",
    GM_ONLY: """/adventure, scene, award, scene-start, scene-anyway, scene-now, scene-next,
        scene-award, setting: with the bot as GM""",
}
HOME = {
    # The forms of `roll-form`, `away-form` and `gear-form` are empty, and `wounds` shows what the
    # tracker does.
    ANYONE: """more, wounds, characters, campaign, house-rules, log-recent, log-export, roll-form,
        rolled, away-form, gear-form""",
    PLAYER_OR_GM: "edit-form, edit, first-aid",
    EACH_PLAYERS_OWN: "away, back, gear, gear-typed, hero, improve, seal-form, seal",
    EACH_USERS_OWN_EVERYWHERE: """reminders, zone-form, zone, zone-ask, zone-clock, zone-pick,
        remind-by""",
    GM_ONLY: """call-form, called, damage-form, damage, effect-form, effect, pause-form, pause,
        rename-form, rename, export, npc-form, npc-create, npc-reveal, npc-remove, next-with,
        doctor, resting, rest-days, rest-form, rest-typed, wake, awards, award-for, award-form,
        award-typed, overruling, overrule-form, overrule, zone-set-form, zone-set, task-form,
        task-start""",
}

OF_GAME = {
    "heavy-ordnance": {
        ANYONE: "/homebrew list",
        ANY_PLAYER: "task",
        PLAYER_OR_GM: """/declare shoot, /declare spray, /declare throw, /declare strike,
            /declare dodge, /declare move, /declare reload, /declare treat, /declare other, /bid,
            /hero claim, /hero improve, /hero spend, pips-form, pips, /task roll, /heal treat,
            /gear give, /gear buy, /gear drop, /gear pass, /gear ammo, /gear money, /gear pay,
            /gear cover, chain""",
        EACH_USERS_OWN: "build, build-form, build-typed, build-page, build-finish, bid-form",
        EACH_PLAYERS_OWN: """plan, plan-who, plan-action, plan-also, plan-target, plan-seal,
            plan-spread, plan-form, plan-other, plan-submit, repeat, bids, bid,
            bid-typed, claim""",
        GM_ONLY: """/hero award, /task start, /task cancel, /heal rest,
            rest, /heal wake, /combat zone, /overrule, jam, /homebrew skill, /homebrew gun,
            /homebrew grenade, /homebrew weapon, /homebrew armour, /homebrew remove,
            /homebrew reveal, reveal-gear,
            bid: for an NPC, bid-form: for an NPC, bid-typed: for an NPC""",
    },
    "hero-world": {
        ANYONE: "/heroworld world, hw-world, hw-groups: the list",
        PLAYER_OR_GM: """/heroworld attack, /heroworld buy, /heroworld drop, /heroworld improve,
            /heroworld groups, /heroworld found, /heroworld join, /heroworld leave, hw-shop,
            hw-buy, hw-fit, hw-improve, hw-groups, hw-found-form, hw-found, hw-join, hw-leave,
            hw-vote, hw-lead""",
        EACH_USERS_OWN: "make-press",
        EACH_PLAYERS_OWN: "hw-points",
        THAT_USER_ONLY: "hw-vote: in public",
        GM_ONLY: """/heroworld award, /heroworld rest, /heroworld generate, /heroworld buy: free,
            hw-award, hw-rest, hw-range, hw-sun, hw-generate, hw-world-form, hw-describe""",
    },
    "one-bullet": {
        # `ob-whom` shows what the tracker card does, with controls that check for themselves.
        ANYONE: "/onebullet map, ob-map, ob-whom, ob-conditions",
        PLAYER_OR_GM: """/onebullet shoot, /onebullet act, /onebullet aid, /onebullet loadout,
            /onebullet place, ob-loadout, ob-kit, ob-pack, ob-place, ob-motion""",
        THAT_USER_ONLY: "/onebullet detonate, ob-detonate",
        GM_ONLY: """/onebullet cover, /onebullet battlefield, /onebullet refresh, ob-field,
            ob-refresh""",
    },
    "chain-reaction": {
        # The form of `cr-figures` shows only what the tables do; `cr-typed` is what changes them.
        ANYONE: """/skirmish company, /skirmish map, cr-map, /skirmish tables, cr-table, cr-row,
            cr-figures, cr-company""",
        PLAYER_OR_GM: "/skirmish move, /skirmish attack",
        GM_ONLY: """/skirmish start, cr-start, /skirmish terrain, /skirmish place, /skirmish force,
            cr-forces, cr-force, cr-result, cr-typed, cr-restore""",
    },
    "freeform": {
        ANYONE: "/freeform rules, /freeform export, ff-rules, ff-export",
        ANY_PLAYER: "ff-roll-it",
        GM_ONLY: """/freeform field, /freeform preset, /freeform import, ff-presets, ff-preset,
            ff-replace,
            ff-form, ff-field, ff-roll, ff-action, ff-hero, ff-fight-form, ff-fight, ff-remove""",
    },
    # Also the builder and the fight by turns, which the smaller games share.
    "battleforce": {
        PLAYER_OR_GM: "/battleforce attack, /battleforce epic, /battleforce retreat, bf-retreat",
        EACH_USERS_OWN: "make, make-form, make-typed, make-page, make-finish",
        EACH_PLAYERS_OWN: """act, act-who, act-offer, act-target, act-dial, act-spread, act-form,
            act-other, act-submit, act-again""",
        GM_ONLY: "/battleforce deed, /battleforce rest, bf-deed, bf-rest",
    },
}


def rights_in(*parts):
    listed = [
        (name.strip(), right)
        for part in parts
        for right, names in part.items()
        for name in names.split(",")
    ]
    assert len(dict(listed)) == len(listed), "A name is listed twice"
    return dict(listed)


RIGHTS = rights_in(
    *(CAMPAIGNS, CHARACTERS, FIGHTS, FILES, PRIVACY),
    *(POSTS, WHISPERS, NOTES, ITEMS, READING, PLAYERS, HOME, MAPS),
    PREPARING_SCENES,
    PLAYING_SCENES,
    *OF_GAME.values(),
)
