"""How a GM writes scenes, and what is checked in them."""
