"""What the page can ask for."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field, TypeAdapter

# What Discord allows a member who does not pay.
MOST_MEGABYTES = 10
TOO_LARGE = f"The demo takes files of up to {MOST_MEGABYTES} MB. Choose a smaller one."


class Place(BaseModel):
    """A seat and a channel, by their places in the room's lists."""

    seat: int = Field(ge=0)
    channel: int = Field(ge=0)


class Look(Place):
    do: Literal["look"]
    # The version that the page holds. If it is still the newest, nothing is sent.
    since: str = ""


class Suggest(Place):
    do: Literal["suggest"]
    line: str = Field(pattern="^/", max_length=8000)


class File(BaseModel):
    name: str = Field(min_length=1, max_length=255)
    data: Base64Bytes


class Send(Place):
    do: Literal["send"]
    line: str = Field(max_length=8000)
    file: File | None = None


class OnMessage(Place):
    message: int


class Press(OnMessage):
    do: Literal["press"]
    control: str
    # For a menu.
    values: list[str] | None = None


class Fill(Place):
    do: Literal["fill"]
    boxes: dict[str, str]


class UseMenu(OnMessage):
    do: Literal["menu"]
    name: str


class Dismiss(OnMessage):
    do: Literal["dismiss"]


class Skip(Place):
    do: Literal["skip"]
    to: Literal["due", "tomorrow"]


Change = Send | Press | Fill | UseMenu | Dismiss | Skip
Action = Look | Suggest | Change
ACTION: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="do")])
