"""The shared events that are about the table, and no part of the story."""

from bot.app import campaigns
from bot.app.transfer.importing import CampaignImported
from bot.app.undo import Undone
from bot.ui.kit.wording import as_bookkeeping
from rules.core import approvals
from rules.core.campaign import away, deadlines, joining, settings
from rules.core.campaign.co_gms import CoGmSet
from rules.core.characters import moves as characters
from rules.core.combat.moves import MovedPast
from rules.core.combat.standing_orders import OrderedByGm
from rules.core.mending import forgetting, repair
from rules.core.rolls import macros
from rules.core.rolls.moves import RolledInSecret
from rules.core.story import cues, posts, saying, typed
from rules.core.transfer.characters import CharacterImported, ImportOffered
from rules.core.transfer.handing_over import CharactersGiven, FightBrought

as_bookkeeping(
    *(campaigns.CampaignStarted, campaigns.CampaignRenamed, campaigns.CampaignEnded),
    *(campaigns.CampaignResumed, campaigns.GmReplaced, campaigns.ChannelLinked),
    *(CampaignImported, CharacterImported, ImportOffered, CharactersGiven, FightBrought),
    *(Undone, repair.Repaired, forgetting.PersonForgotten, settings.SettingChanged),
    *(approvals.ApprovalAsked, approvals.RequestsRuled, macros.MacroChanged),
    *(away.WentAway, away.CameBack, away.Lent, away.Returned, away.Paused, away.Unpaused),
    *(deadlines.Nudged, deadlines.Lapsed, deadlines.KeepsMissing, MovedPast, OrderedByGm),
    *(joining.AskedToJoin, joining.Welcomed, joining.PlayerRemoved, CoGmSet),
    *(characters.CharacterCreated, characters.CharacterChosen, characters.SheetEdited),
    *(posts.PostChanged, posts.Whispered, saying.VoiceWanted, typed.StoryChannelSet),
    *(cues.Cued, cues.CuePassed, cues.CueAnswered, RolledInSecret),
)
