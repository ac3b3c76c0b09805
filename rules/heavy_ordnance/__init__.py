"""Heavy Ordnance, by Christopher Blankley. R-numbers name the rulings in docs/rulings.md."""
