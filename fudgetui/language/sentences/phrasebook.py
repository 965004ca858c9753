"""The shapes of sentence in which a GM tells what happens, and the lines that they stand for.

In a shape, `a|b` is either word, `pick_up` is two words, `[a]` may be left out, `<a>` is a class of words,
and capitals are a slot. A word may end in -s, and an article may come before anything. The first shape that
fits the whole line, and whose own line can be read, wins.
"""

WORD_CLASSES = {
    "<is>": "is_now are_now is are was were",
    "<become>": "is_now are_now is are was were get become fall go",
    "<give>": "give hand pass toss lend gave",
    "<award>": "give award grant",
    "<gain>": "get gain earn receive got find found loot pick_up",
    "<lose>": "lose lost pay paid spend spent",
    "<grab>": "take grab steal loot pick_up took stole",
    "<suffer>": "take suffer took",
    "<ep>": "xp ep exp experience_point experience",
    "<fp>": "fp fudge_point fudge_pt",
    "<damage>": "point_of_damage damage_point damage dmg hp",
    "<lift>": "remove clear cure lift end",
    "<add>": "npc foe add add_npc new spawn create",
    "<fight>": "fight combat battle encounter",
    "<clock>": "time clock",
    "<treat>": "heal treat bandage tend patch_up",
    "<fully>": "fully full all completely to_full everything all_wound",
    "<overnight>": "overnight for_the_night night all_night",
    "<vs>": "vs v vs. versus against",
}

_GEARING = (
    "WHO <gain>|has|have|wear|buy [a|an] TEXT MOD",
    "WHO <gain>|has|have|wear|buy [a|an] MOD TEXT",
    "give WHO [a|an] TEXT MOD",
    "give WHO [a|an] MOD TEXT",
)

SAYINGS: tuple[tuple[str, tuple[str, ...]], ...] = (
    # Sessions and notes
    ("session end", ("session [is] over|done|end|stop|finished", "end|close|stop|finish [of] session")),
    (
        "session TEXT",
        ("session start [:] [TEXT:title]", "session begin", "start|begin|new|open session [:] [TEXT]"),
    ),
    (
        "secret note TEXT",
        (
            "secret|gm|private|secretly : TEXT",
            "private|hidden|gm_only note [:] TEXT",
            "note (secret)|(gm)|(private)|secret_:|gm_:|private_:|gm_only_:|to_self [:] TEXT",
        ),
    ),
    ("note on WHO: TEXT", ("note on|about WHO : TEXT", "WHO note [:] TEXT")),
    # Experience and Fudge Points
    (
        "award WHO ep=N points=M",
        (
            "<award> WHO N <ep> [and|,] M <fp>",
            "WHO [each] <gain> N <ep> [and|,] M <fp> [each]",
            "<award> WHO N <ep> [each]",
            "WHO [each] [<gain>] N <ep> [each]",
            "[<award>] WHO [each] [<gain>] N <ep> [each] for TEXT:reason",
            "WHO N:plus <ep>",
            "[<award>] N <ep> [each] to|for WHO [each]",
        ),
    ),
    ("award party ep=N", ("[<award>] N <ep> [each|all_round]", "<award> <ep> N")),
    (
        "award WHO points=N",
        (
            "<award> WHO N <fp> [each]",
            "WHO [each] [<gain>] N <fp> [each]",
            "[<award>] WHO [each] [<gain>] N <fp> [each] for TEXT:reason",
            "WHO N:plus <fp>",
            "[<award>] N <fp> [each] to|for WHO [each]",
        ),
    ),
    ("award WHO points=1", ("[<award>] <fp> to|for WHO", "<award> WHO <fp>", "WHO <gain> <fp>", "<fp> WHO")),
    ("award party points=N", ("[<award>] N <fp> each|all_round",)),
    ("fudge WHO MOD", ("WHO <lose>|use [one|1] <fp> [for|to_get|,] MOD",)),
    ("fudge WHO succeed", ("WHO <lose>|use [one|1] <fp> to succeed",)),
    ("fudge WHO for=TEXT", ("WHO spend|use|burn [one|1] <fp> to|for|on|so|: TEXT",)),
    (
        "take WHO N fudge points",
        (
            "WHO <lose>|use|burn N <fp>",
            "WHO N:minus <fp>",
            "WHO <fp> N:minus",
            "<fp> WHO N:minus",
            "spend|remove N <fp> from|for WHO",
        ),
    ),
    (
        "take WHO 1 fudge points",
        ("WHO <lose>|use|burn <fp>", "spend|use WHO <fp>", "spend|use <fp> [for] WHO"),
    ),
    ("take WHO N ep", ("WHO lose N <ep>", "WHO N:minus <ep>", "take WHO N <ep>", "take N <ep> from WHO")),
    (
        "raise WHO TRAIT",
        (
            "WHO raise|improve TRAIT to NEXT",
            "raise|improve WHO TRAIT to NEXT",
            "WHO spend <ep> on|to_raise TRAIT",
        ),
    ),
    ("raise WHO gift TEXT", ("WHO buy gift TEXT",)),
    # Wounds and healing
    (
        "wound WHO N",
        (
            "WHO <suffer> N [<damage>|point|pt]",
            "WHO <suffer> N [<damage>] from|by TEXT",
            "WHO <suffer> N TEXT:words damage",
            "WHO [get] N damage|dmg",
            "WHO lose N hp",
            "WHO N:minus hp",
            "WHO [<is>] hit for N [<damage>]",
            "[deal|do] N damage|dmg|point_of_damage to|on WHO",
            "deal|give|wound|hit|damage WHO [for] N <damage>",
            "hit WHO for N",
        ),
    ),
    ("wound WHOM N", ("WHO hit|wound WHOM for N [<damage>]", "WHO deal|do N <damage> to WHOM")),
    ("wound WHO TEXT", ("WHO <suffer>|get [a|an] TEXT wound",)),
    ("wound WHO Incapacitated", ("WHO <become> down", "WHO:foe fall|drop")),
    (
        "set WHO: WOUND",
        ("<lift>|heal WHO [one|1] WOUND", "<lift>|heal [one|1] WOUND from|on WHO", "WHO heal [one|1] WOUND"),
    ),
    (
        "heal WHO all",
        (
            "heal|cure WHO <fully>",
            "full|fully heal WHO",
            "WHO [<is>] fully|completely heal|healed",
            "WHO <is> healed",
            "WHO heal <fully>",
            "clear|remove|heal WHO wound",
            "clear|remove|heal [all] wound on|from|for WHO",
        ),
    ),
    (
        "heal WHO N",
        (
            "heal|cure WHO [by|for] N level|step|wound_level|wound",
            "WHO heal|recover N level|step|wound_level",
        ),
    ),
    ("heal WHOM N", ("WHO heal|cure WHOM [by|for] N level|step|wound_level|wound",)),
    (
        "heal WHOM by WHO",
        (
            "WHO:healer <treat> WHOM [wound]",
            "heal WHOM by WHO:healer",
        ),
    ),
    ("heal WHOM by WHO TRAIT MOD", ("[roll] WHO [use|roll|try] TRAIT:healing [MOD] [on|to|for] WHOM",)),
    ("heal WHOM by WHO first aid", ("[roll] WHO [use|roll|do|give|try] first_aid [on|to|for] WHOM",)),
    (
        "heal WHOM by WHO TRAIT",
        ("WHO <treat> WHOM with|using TRAIT", "[roll] WHO [roll|use] TRAIT to <treat> WHOM"),
    ),
    ("fatigue WHO +1", ("WHO <become> tired|fatigued", "fatigue|tire WHO", "WHO tire")),
    ("fatigue WHO +N", ("WHO gain|get|take N [level_of] fatigue", "WHO N:plus fatigue")),
    ("fatigue WHO -N", ("WHO recover N [level_of] fatigue", "WHO N:minus fatigue")),
    # Sheets and the roster
    *((f"{sort} NEW: TRAITS", (f"{sort} NEW TRAITS",)) for sort in ("pc", "npc", "spirit")),
    ("rename WHO to TEXT", ("rename WHO TEXT:name",)),
    (
        "unset WHO: TRAIT",
        ("remove|delete WHO [skill|trait] TRAIT:whole", "remove|delete [skill|trait] TRAIT:whole from WHO"),
    ),
    ("set WHO: TRAIT LEVEL", ("WHO TRAIT <is>|=|go_to|go_up_to|drop_to|now LEVEL",)),
    (
        "set WHO: TEXT LEVEL",
        (
            "WHO has|have|gain|learn [skill] TEXT:words [at] LEVEL",
            "give WHO [skill] TEXT:words [at] LEVEL",
            "add [skill] TEXT:words [at] LEVEL to WHO",
        ),
    ),
    ("set WHO: fudge points N", ("WHO has|have N <fp>",)),
    ("set WHO: ep N", ("WHO has|have N <ep>", "set WHO <ep> [to] N")),
    ("set WHO: item ITEM xN", ("WHO has|have|carry N ITEM", "set WHO ITEM:stack [to] N")),
    *(
        (
            f"set WHO: {item} TEXT",
            (
                f"WHO has|have|get|gain {item} [:] TEXT",
                f"give WHO {item} [:] TEXT",
                f"add {item} TEXT to WHO",
            ),
        )
        for item in ("gift", "fault", "power", "weapon", "armor", "armour", "shield")
    ),
    *(
        (f"set WHO: {item} TEXT MOD", tuple(shape.replace("TEXT", f"TEXT:{item}") for shape in _GEARING))
        for item in ("weapon", "armor")
    ),
    ("set WHO: side party", ("WHO <become> ally|friend|friendly|on_our_side", "WHO join party")),
    ("set WHO: side neutral", ("WHO <become> neutral|bystander",)),
    ("set WHO: side foes", ("WHO <become>|turn hostile|enemy|foe",)),
    ("hide WHO", ("WHO <is> hidden",)),
    ("reveal WHO", ("WHO appear",)),
    ("away WHO", ("WHO <is> away|absent",)),
    ("back WHO", ("WHO <is>|come back",)),
    ("remove fallen", ("remove|clear|delete [all] dead|bodies|fallen",)),
    (
        "npc CREATURE xN",
        (
            "[<add>] N more CREATURE:known [arrive|appear|show_up]",
            "[<add>] N CREATURE arrive|appear|show_up",
        ),
    ),
    ("npc CREATURE xN", ("npc|foe|spawn|add_npc N CREATURE", "<add> N CREATURE:known", "add N CREATURE:new")),
    (
        "npc CREATURE xN: TEXT",
        ("<add> N CREATURE :|with TEXT", "npc|foe|add_npc N CREATURE TEXT", "N CREATURE : TEXT"),
    ),
    ("npc CREATURE x1", ("[<add>] another|a_new CREATURE:known [arrive|appear|show_up]",)),
    # Effects
    (
        "end WHO EFFECT",
        (
            "WHO [<is>] no_longer|not|isnt|isn't|arent|aren't EFFECT [anymore|any_more]",
            "effect WHO EFFECT off|over|end",
            "WHO recover_from|shake_off|lose EFFECT",
            "<lift> EFFECT from|on|off WHO",
            "remove|clear|lift WHO EFFECT",
            "remove|clear|lift EFFECT WHO",
            "WHO EFFECT end|wear_off",
        ),
    ),
    ("effect WHO dead", ("WHO [<is>] destroyed|slain|killed",)),
    ("end WHO prone", ("WHO stand|get up",)),
    ("effect WHOM unconscious", ("WHO knock_out|ko WHOM", "WHO knock WHOM out")),
    ("end BORNE", ("<lift> BORNE", "BORNE end|wear_off")),
    (
        "effect WHO unconscious for=TIME",
        ("WHO [<become>] knocked_out|unconscious|out_cold|pass_out|faint [for] [TIME]",),
    ),
    (
        "effect WHO TRAIT MOD trait=TRAIT for=TIME",
        (
            "[give|effect] WHO [get|has|have|take] MOD [to|on] TRAIT [for] TIME",
            "WHO TRAIT MOD for TIME",
            "give|effect WHO MOD to|on TRAIT",
            "WHO get|has|have MOD to TRAIT",
        ),
    ),
    (
        "effect WHO STATE MOD for=TIME",
        (
            "WHO [<become>] STATE:any [,] [at] MOD [,] [for] TIME",
            "WHO <is> STATE:any [,] [at] MOD",
            "WHO <is> STATE:any for TIME",
            "WHO [<is>] STATE [,] MOD to_all_roll|to_everything [,] [for] [TIME]",
            "[give] WHO [get|take] MOD STATE:any [for] TIME",
            "WHO [get|take] MOD [for|from] STATE",
            "WHO [get|take] MOD for|from|due_to STATE:any",
        ),
    ),
    ("effect WHO STATE MOD for=UNTIL", ("[effect] WHO [<become>] STATE [,] [MOD] until|till|til UNTIL",)),
    (
        "effect WHO Modifier MOD for=TIME",
        (
            "[give|effect] WHO [get|has|have|take|<is>] [at] MOD [to_all_roll|to_everything] [for] TIME",
            "effect WHO MOD",
        ),
    ),
    # Gear and money
    (
        "wield WHO WEAPON",
        ("WHO draw|ready|switch|swap|change|unsheathe|pull_out|take_out [weapon] [to] WEAPON",),
    ),
    ("use WHO ITEM xN", ("WHO use|drink|eat|light|burn|consume N ITEM:own",)),
    (
        "give WHO ITEM xN to WHOM",
        (
            "WHO <give>|pay WHOM [N] ITEM:own",
            "WHO <give>|pay [N] ITEM:own to WHOM",
        ),
    ),
    ("give WHO ITEM xN to WHOM", ("WHO <give>|pay WHOM [N] ITEM", "WHO <give>|pay [N] ITEM to WHOM")),
    ("give WHOM N ITEM", ("WHO:npc <give>|pay WHOM N ITEM", "WHO:npc <give>|pay N ITEM to WHOM")),
    (
        "give WHOM ITEM xN to WHO",
        ("WHO <grab>|get [N] ITEM:known from|off WHOM", "WHO <grab> WHOM [N] ITEM:known"),
    ),
    ("give WHO ITEM xN to WHOM", ("give|move|transfer [N] ITEM:known from WHO to WHOM",)),
    (
        "take WHO N ITEM",
        (
            "WHO <lose>|drop N ITEM:known",
            "WHO pay|paid N ITEM",
            "WHO <lose> N ITEM:known for|on TEXT",
            "WHO N:minus ITEM:stack",
            "WHO ITEM:stack N:minus",
            "take|remove|deduct N ITEM:known from WHO",
        ),
    ),
    ("take WHO N ITEM each", ("WHO each <lose> N ITEM:known", "WHO <lose> N ITEM:known each")),
    (
        "take WHO 1 ITEM",
        ("WHO lose|drop|throw_away ITEM:own", "take|remove ITEM:known from WHO", "remove WHO ITEM:own"),
    ),
    (
        "give party N ITEM each",
        (
            "give [each_pc|each_player|everyone|everybody] N ITEM each",
            "give each_pc|each_player|everyone|everybody N ITEM",
            "everyone|everybody|each_pc <gain> N ITEM [each]",
        ),
    ),
    (
        "give party N ITEM",
        (
            "split|share|divide N ITEM [between|among|amongst|with] [party|everyone]",
            "[loot|treasure] [:] N ITEM [,] split|shared|divided [between|among] [party|everyone]",
        ),
    ),
    (
        "give WHO N ITEM",
        (
            "split|share|divide N ITEM between|among WHO",
            "WHO N:plus ITEM:stack",
            "WHO ITEM:stack N:plus",
            "add N ITEM to WHO",
        ),
    ),
    ("give WHO N ITEM each", ("WHO each <gain> N ITEM",)),
    (
        "give WHO 1 ITEM",
        ("<give>|add [a|an] ITEM:new to WHO", "WHO pick_up ITEM:new", "give WHO the ITEM:new"),
    ),
    ("give WHO N TEXT", ("WHO <gain> N TEXT:loot",)),
    ("give party N TEXT", ("loot|found|treasure [:] N TEXT:loot", "they|we <gain> N TEXT:loot")),
    ("give HELD to WHO", ("<give> HELD to WHO", "give WHO the HELD", "WHO <grab> the HELD")),
    # Time
    (
        "advance TIME",
        (
            "TIME later|pass|go_by",
            "<clock> [pass|forward|ahead] TIME",
            "advance|move|forward <clock> [forward|ahead|on] [by] TIME",
            "pass|spend|fast_forward|forward [by] TIME",
            "[party|they|we] wait|travel|walk|ride|march [for] TIME",
        ),
    ),
    (
        "advance to WHEN",
        (
            "[set|advance|move] <clock> [to|is|is_now|=|:] WHEN",
            "it_is|it's|its [now] WHEN [now]",
            "[until|till] WHEN",
            "fast_forward|jump|go|party_wait|they_wait to|until|till|til WHEN",
        ),
    ),
    ("advance to dusk", ("night|darkness fall", "sun set")),
    ("advance sunrise", ("sun rise",)),
    ("rest party TIME", ("they|we rest|camp [for] [TIME]",)),
    ("sleep party TIME", ("they|we sleep [for] [TIME]",)),
    ("rest WHO UNTIL", ("WHO rest|camp until|till|til UNTIL",)),
    ("rest party UNTIL", ("rest|camp until|till|til UNTIL",)),
    ("sleep WHO UNTIL", ("WHO sleep until|till|til UNTIL",)),
    ("sleep party UNTIL", ("sleep until|till|til UNTIL",)),
    ("sleep WHO 8h", ("WHO sleep|rest|camp <overnight>",)),
    ("sleep party 8h", ("sleep|rest|camp <overnight>", "[party_take] long rest")),
    ("rest party 1h", ("[party_take] short rest",)),
    ("remind TIME TEXT", ("remind|reminder|timer [me] [to|that|:] TEXT:undated in|after TIME",)),
    ("remind at WHEN TEXT", ("at WHEN [,|:] TEXT", "remind|reminder [me] [to|that|:] TEXT:undated at WHEN")),
    ("remind every TIME TEXT", ("every TIME [,|:] TEXT",)),
    ("remind every 1h TEXT", ("[remind] [me] every hour [,|:] TEXT",)),
    ("remind every 1d TEXT", ("[remind] [me] every day [,|:] TEXT",)),
    ("counter TEXT of=N", ("[new] clock|counter TEXT:words [of|with] N [segment|step|tick]",)),
    ("remind TIME TEXT", ("timer|remind TEXT:undated [for] TIME",)),
    ("remind TIME time is up", ("[set] timer [for] TIME",)),
    (
        "remind TIME the TEXT burns out",
        (
            "[WHO] light|lit [a|an] TEXT:light [,] [it] [last|burn] [for] TIME",
            "TEXT:light [lit] [,] [last|burn] [for] TIME",
        ),
    ),
    (
        "unremind TEXT",
        (
            "cancel|delete|remove|clear reminder|timer [:] TEXT",
            "cancel|delete|remove|clear [the] TEXT reminder|timer",
        ),
    ),
    ("count COUNTER MOD", ("tick|advance COUNTER [MOD]", "COUNTER MOD")),
    # Fights
    ("fight end", ("<fight> [is] end|over|done|finished", "end|stop|finish <fight>")),
    ("fight WHO, WHOM", ("[start|begin] <fight> [:] WHO <vs> WHOM",)),
    (
        "fight party, WHO",
        ("start|begin <fight> with|<vs> WHO", "<fight> <vs> WHO", "[start|begin] <fight> WHO:enemy"),
    ),
    ("fight add WHO", ("add WHO to <fight>", "WHO enter|join <fight>")),
    (
        "fight leave WHO",
        ("remove|take WHO from|out_of <fight>", "WHO:fighter [<is>] run_off|out_of_the_fight"),
    ),
    (
        "engage WHO all-out=WHO",
        ("WHO:fighter [go] all_out|all-out [attack]", "WHO:fighter attack all_out|all-out"),
    ),
    (
        "attack WHO vs WHOM all-out=WHO",
        ("WHO all_out|all-out attack [on] WHOM", "WHO attack WHOM [,] all_out|all-out"),
    ),
    ("hold WHO", ("WHO:fighter wait|do_nothing|does_nothing|stay_back|hang_back|hold_back",)),
    ("engage WHO vs WHOM", ("WHO:fighter on|->|>|target|take_on|go_for|gang_up_on|switch_to WHOM:fighter",)),
    (
        "roll WHO TRAIT vs WHOM MORE",
        ("[roll|opposed|contest] WHO:bystander <vs> WHOM [in|on|at|,|:] TRAIT [MORE]",),
    ),
    ("attack WHO vs WHOM MORE", ("WHO:fighter <vs> WHOM:fighter [,] [MORE:dice]",)),
    ("attack WHO vs WHOM with SHOOTS oneway MORE", ("WHO SHOOTS [arrow|bolt] [at] WHOM [MORE]",)),
    ("attack WHO vs WHOM oneway MORE", ("WHO fire|loose|shoot [arrow|bolt] at WHOM [MORE]",)),
    ("attack WHO vs WHOM with WEAPON oneway MORE", ("WHO throw WEAPON at WHOM [MORE]",)),
    ("attack WHO vs WHOM MORE", ("WHO bite|claw|maul|smash|bash WHOM [MORE]",)),
    ("attack WHO vs WHOM unaware MORE", ("WHO backstab|sneak_attack|ambush WHOM [MORE]",)),
    ("attack WHO vs WHOM", ("WHO:fighter fight WHOM:fighter",)),
    ("effect WHOM dead", ("WHO kill|slay|finish_off WHOM",)),
    # Rolls
    ("roll WHO TRAIT vs WHOM", ("WHO [try_to] TRAIT:dealing [with] WHOM:person",)),
    ("roll WHO TRAIT vs WHOM Willpower", ("WHO [try_to] TRAIT:swaying WHOM:person",)),
    (
        "roll WHO Strength vs WHOM",
        ("WHO arm_wrestle WHOM [strength]", "arm_wrestle WHO <vs> WHOM [strength]"),
    ),
    ("roll WHO TRAIT got=LEVEL", ("WHO roll|rolled|get|got LEVEL on|for|at TRAIT",)),
    ("roll WHO TRAIT dice=MOD", ("WHO roll TRAIT and|, get|got|roll MOD",)),
    ("roll WHO TRAIT dice=N", ("WHO roll|rolled N:figure on|for TRAIT",)),
    ("roll 4dF", ("roll [fudge] dice",)),
    # Magic
    ("control WHO WHOM MORE", ("WHO <vs> WHOM:spirit [MORE]",)),
    ("summon WHO WHOM MORE", ("WHO call|call_up WHOM:spirit [MORE]",)),
    ("locate WHO WHOM MORE", ("WHO find|seek|look_for|search_for WHOM:spirit [MORE]",)),
    ("press", ("press|push on",)),
    ("dismiss WHOM", ("WHO dismiss|release|send_back WHOM:spirit",)),
    (
        "service WHOM TEXT",
        (
            "[WHO] use|spend [one|1] service [from|of] WHOM:spirit [:|to] [TEXT]",
            "[WHO] ask|tell|command WHOM:spirit to TEXT",
            "[WHO] use|spend WHOM:spirit service [:|to] [TEXT]",
        ),
    ),
    (
        "project WHO",
        ("WHO go astral", "WHO enter|go_to|go_into spirit_world|astral|astral_plane", "WHO leave body"),
    ),
    ("service WHOM TEXT", ("WHOM:spirit , TEXT",)),
    ("shift WHO TEXT", ("WHO turn|change into [a|an] TEXT",)),
    ("cast WHO TRAIT LEVEL MORE", ("WHO cast TRAIT <vs> LEVEL [MORE]", "cast WHO TRAIT <vs> LEVEL [MORE]")),
    ("cast WHO TEXT maintain", ("WHO cast TEXT [,|and] maintain_it|keep_it_up|keep_it_going",)),
    ("drop WHO TEXT", ("WHO stop maintaining|casting TEXT",)),
    ("drop WHO SPELL", ("WHO drop|end|stop|lose SPELL [spell]", "drop|end WHO SPELL [spell]")),
    ("drop WHO TEXT", ("WHO drop|end|stop [the] TEXT:words spell",)),
)

# Tried only when no other reading is left.
LAST_SAYINGS: tuple[tuple[str, tuple[str, ...]], ...] = (
    (
        "effect WHO STATE MOD for=TIME",
        (
            "WHO <become> STATE [MOD] [for] [TIME]",
            "WHO STATE:known [MOD] [for] [TIME]",
            "WHO STATE MOD",
            "WHO STATE [for] TIME",
        ),
    ),
    ("heal WHO all", ("heal WHO",)),
    ("recap", ("recap [this] session|evening|tonight",)),
    ("fight leave WHO", ("WHO:fighter run|leave",)),
    (
        "engage WHO guard=WHO",
        ("WHO:fighter [go] [all_out|all-out|full] defend|defense|defence|defensive|parry",),
    ),
    ("away WHO", ("WHO leave",)),
    *((f"set WHO: {item} TEXT", (f"WHO {item} [:] TEXT",)) for item in ("gift", "fault", "weapon", "armor")),
    ("show WHO", ("check [on] WHO",)),
    ("show", ("show|list|status WHO:several",)),
    ("roll WHO TRAIT: TEXT MOD", ("WHO TRAIT:doing TEXT:thing [MOD]",)),
    ("roll WHO TRAIT: TEXT MOD vs LEVEL", ("WHO TRAIT:doing TEXT:thing [MOD] [<vs>] LEVEL",)),
    ("give WHO N ITEM", ("give|add WHO ITEM N:times", "WHO <gain> ITEM N:times")),
    ("give WHO 1 ITEM", ("give WHO ITEM:new", "WHO get|receive|grab|pocket|steal the ITEM:new")),
    ('give WHO 1 "TEXT worth N gold"', ("WHO <gain>|<grab> [a|an] TEXT:words worth N gold|gp",)),
    ("remind TIME TEXT", ("TEXT:event in TIME",)),
    ("secret note TEXT", ("secret|gm TEXT:prose",)),
)
