"""Which words of a hidden name would give it away."""

from fudge_rules.engine.words import SMALL_WORDS, word_set

_TITLES = word_set(
    """abbess abbot admiral archbishop archduke archmage aunt auntie baron baroness bishop brother captain
    cardinal chancellor colonel commander constable corporal count countess dame doctor don dr duchess duke
    earl elder emperor empress father friar general governor granny highness jarl judge king lady lieutenant
    lord madam madame majesty major marquis marshal master mayor miss mister mistress mother mr mrs ms prince
    princess prof professor queen reverend saint ser sergeant sheriff sir sister squire st sultan thane
    uncle"""
)
_PARTICLES = word_set("al ap bin da de del der di du el ibn la le van von")
# They never give a longer name away: Lord Vex does not hold back "the lord is out".
NO_PART_OF_A_NAME = SMALL_WORDS | _TITLES | _PARTICLES

# They count only with a capital. Kinds of creature and trades are left out on purpose: a GM who has hidden
# an Assassin means that one by "the assassin".
COMMON_WORDS = word_set(
    """again all also am any are as back be been being both but can could did do does each else even ever
    every few had has have he here him how if is it just least less many may me might more most much must my
    never no none nor not now once only or other our own same shall she should so some soon still such than
    that them then there these they this those too us very was we well were what when where which who whom
    why will would yes yet you your
    one two three four five six seven eight nine ten hundred thousand first second third last half
    bad big bitter black blind blue bold bright broken brown burning cold dark dead deep dry early east empty
    evil fair false far fast fat fell free full gold golden good grand gray great green grey grim hard heavy
    hidden high hollow holy hot large late left light little lone long lost low mad new north old open pale
    poor quick quiet red rich right secret sharp short silent silver slow small soft south strong sweet swift
    tall thin true west wet white wild wise young
    air arm armor armour arrow ash axe bag bank bell bill blade blood board boat body bone book bow box bridge
    brook camp case castle cave chance chase chest city cliff cloak cloud coin copper cross crown cup dagger
    dawn day death door dream dust earth edge end eye face faith fall field fight fire flame floor fog food
    foot forest form frank frost gate gift glass grace grant grave ground guy hall hammer hand head heart hill
    home hope horn hour house ice inn iron jack joy key knife lake lance land leaf letter level life line luck
    magic man map mark market mask men mind mist moon mountain mouth name night oak order party pass pat path
    people pike place point pool power rain ray reed rest ring river road rob rock roll room rope rose round
    salt sand scale scene sea shield ship side skill sky sleep smoke snow song spear spell spirit spring staff
    star steel stone storm street sue summer sun sword table temple thing time tower town track trail tree
    turn valley village voice wall war watch water wave way wind winter woman women wood word world wound
    ask bear break bring call come cut find get give go help hold keep know lead leave let look make meet move
    pay put run say see send set stand take tell wait walk want"""
)

# The log's own words, which it writes with a capital.
WORDS_OF_THE_LOG = word_set(
    """armor armour axe bow club dagger day death ep fudge health hurt incapacitated knife leather mace mail
    near plate point power round scale scratch session shield spear staff strength sword very willpower"""
)
