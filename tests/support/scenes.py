"""A tabletop as one user's screens see it."""

from dataclasses import replace

from bot.ui.jobs.rehearsal import scene_of
from tests.support.tabletop import CHANNEL


def scene_for(top, user):
    return replace(scene_of(top.state, CHANNEL), user=user)
