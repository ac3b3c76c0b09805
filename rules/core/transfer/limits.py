"""How much a file may hold. Each is far above real use, and is stated in the manual."""

DEEPEST = 32
MOST_DOCUMENTS, MOST_LOGGED = 5000, 20_000
MOST_PLACES = 2000
MOST_LINES, LONGEST_LINE = 300, 2000
# For text sheets: the characters in one file, all their values, and the things in one list.
MOST_SHEETS, MOST_VALUES, MOST_ENTRIES = 25, 2000, 60
# For an adventure: home-made things in it, the faults named, and all of a campaign's as stored.
MOST_GEAR, MOST_FAULTS, MOST_PREP_MEGABYTES = 75, 25, 4

LONGEST_TEXT = 4000
HIGHEST_ID = 10**6
# Room for money, and for a time in seconds.
HIGHEST_NUMBER = 10**12
# What the database holds, which takes in Discord's ids.
HIGHEST_STORED = 2**63 - 1
# In Unix seconds. Much later, and it is no longer a date.
LATEST_TIME = 10**11
