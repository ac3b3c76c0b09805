"""Reading sheets as people post them. Whatever is left out or assumed is remarked on."""
