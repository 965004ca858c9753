"""The dozen verbs that run an evening. The README and the first page of help teach the same lines."""

# Each line, and what it is for. In this order they play from an empty campaign.
EVENING = (
    ("pc Bran: Sword Great", "Add a player character"),
    ("npc Orc x3: Axe Fair", "Add foes"),
    ("roll Bran Climbing vs Good", "Roll a trait"),
    ("advance 2h", "Move the clock"),
    ("fight", "Fight, until “fight end”"),
    ("round", "Play a whole round"),
    ("attack Bran vs Orc 2", "Play one exchange"),
    ("wound Bran Hurt", "Mark a wound"),
    ("effect Bran prone -1 for=1m", "Any modifier or condition"),
    ("give Bran 50 gold", "Hand out loot"),
    ("note the ferry is sunk", "Keep a note"),
    ("recap", "Write up the evening"),
)
