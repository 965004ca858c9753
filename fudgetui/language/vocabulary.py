"""The words of the language that no verb declares: short forms and synonyms."""

from fudge_rules.engine.words import DIFFICULTY, VERSUS, word_set

# In a shorthand's line, this stands for the names that were typed first after it.
NAMES = "…"

# Words that GMs reach for, and the lines that they stand for, the likeliest first. A declared verb of the
# same name is tried before them. A line whose verb is not in use is passed over.
SHORTHANDS: dict[str, tuple[str, ...]] = {
    word.strip(): tuple(line.strip() for line in lines.split("|"))
    for words, lines in {
        "check, test, try, save, make": "roll",
        "listen, spot, notice, search, look around": "roll … Perception",
        "hide": "roll … Stealth",
        "hit, strike, atk, stab, swing, punch, kick, slash, charge, lunge": "attack",
        "shoot": "attack … oneway",
        "init, initiative, combat, start fight, start a fight, begin fight, fight start, start combat, "
        "roll initiative, roll for initiative": "fight",
        "join, join fight, join the fight": "fight add",
        "flee, retreat, run away, escape, surrender, yield, give up, "
        "leave fight, leave the fight": "fight leave",
        "end combat, end the fight, stop fight, fight over, fight stop": "fight end",
        "next turn, end turn, pass": "next",
        "skip": "next | advance",
        "next day, next morning, tomorrow": "advance sunrise",
        "rest, make camp": "rest party",
        "wake, wake up": "wake party | wake",
        "sleep": "sleep party",
        "next round, new round, play round, resolve round, run round, rnd": "round",
        "damage, dmg, injure": "wound",
        "hurt": "wound … Hurt | wound",
        "scratch": "wound … Scratch",
        "cure": "heal | end",
        "kill, die, dead, died, slay, slain": "effect … dead",
        "stun": "effect … stunned",
        "ko, knockout, knock out": "effect … unconscious",
        "revive": "end … dead | end … unconscious",
        "stabilize, stabilise": "end … dying",
        "condition, buff, debuff, mod, modifier": "effect",
        "bless": 'effect … "Blessed"',
        "curse": 'effect … "Cursed"',
        "poison": 'effect … "Poisoned"',
        "uncurse": "end … cursed",
        "stop, cancel": "drop | end | unremind",
        "tire": "fatigue",
        "xp, ep, exp": "award | award party",
        "fp": "award … points",
        "delete, del, rm": "remove",
        "add pc, new pc, create pc, make pc, player, add player, new player, "
        "new character, add character": "pc",
        "add npc, new npc, create npc, make npc, add foe, enemy, monster": "npc",
        "add spirit, new spirit": "spirit",
        "edit, change": "set",
        "learn, improve, level up, train": "raise",
        "new scene, start scene": "scene",
        "new clock, new counter": "counter",
        "chance, chances, odds of, odds for, what are the odds": "odds",
        "group check, group roll": "roll party",
        "equip": "wield",
        "drink, eat, quaff": "use",
        "unhide": "reveal",
        "look, view, stats, status, inspect, info": "show",
        "show party, show all, show everyone, show foes, party, list, who": "show",
        "time, clock, date, show time, whose turn": "show clock",
        "adv, travel, skip ahead": "advance",
        "downtime, camp": "rest party | rest",
        "remind me, in, reminder, timer, alarm, deadline": "remind",
        "log, journal, remember": "note",
        "oops, oops undo, oops undo that, u, undo that, undo last, "
        "go back, cancel that, scratch that, never mind, nevermind": "undo",
        "journey": "project",
        "transform, shapeshift": "shift",
    }.items()
    for word in words.split(",")
}

# These are done to the first name after them. `Tam hides` does not hide him, but `Tam is healed` heals him.
UNDERGONE = word_set("award hide remove reveal take unset")
PASSIVE = word_set("dismiss effect end heal remove reveal wound")
BEING = word_set("is are was were")
TRYING = word_set("try tries attempt attempts")

# Conditions that a GM may tell of, besides the rules' own. After `is`, any word that ends in -ed is one too.
STATES = {
    *word_set(
        """prone blind deaf drunk sick ill invisible afraid bleeding burning frozen bound slow weak dizzy
        poisoned blinded cursed blessed charmed frightened scared dazed entangled grappled paralyzed paralysed
        slowed exhausted confused disarmed pinned hungry thirsty"""
    ),
    *("on fire", "knocked down", "tied up", "in cover"),
}
# What is rolled against the other's same trait, and what against their will.
DEALINGS = word_set("haggle barter negotiate wrestle gamble argue debate")
SWAYINGS = word_set("persuade convince intimidate threaten charm seduce deceive bluff taunt interrogate") | {
    "fast talk"
}
HEALINGS = word_set("medicine healing physician doctor surgery herbs herbalism") | {"first aid", "herb lore"}
# What a GM may say after a modifier, to give its reason.
REASONS = word_set(
    "flank flanking armor armour dark darkness cover rain fog wet mud range distance height help tired drunk"
)
LIGHTS = word_set("torch lantern lamp candle")
SUPPLIES = word_set("rations torches arrows potions")
STATING = word_set(
    "is are was were has have had knows wants will works lies killed stole sold hid owes plans betrayed lied"
)

# In a hurried line, the keyword or option that each of these stands for.
SYNONYMS = {
    **dict.fromkeys((*VERSUS, *DIFFICULTY), "vs"),
    **dict.fromkeys(("until", "till", "til", "as"), "to"),
    **dict.fromkeys(("keep", "kept", "maintained", "sustain"), "maintain"),
    **dict.fromkeys(("xp", "exp"), "ep"),
    **dict.fromkeys(("fp", "point"), "points"),
    **dict.fromkeys(("named", "called"), "name"),
    **dict.fromkeys(("secretly", "gm", "hidden", "private"), "secret"),
    **dict.fromkeys(("lasts", "lasting"), "for"),
    "and": ",",
    "result": "got",
    "service": "services",
    "rolled": "dice",
    "armour": "armor",
}

# The keywords that a line may be clear without, and the prepositions that English has in their place.
DISPENSABLE = {":": (), "=": (), "vs": ("at", "on"), "on": ("at",), "to": (), "at": ()}
