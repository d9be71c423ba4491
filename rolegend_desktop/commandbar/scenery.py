"""Words of narration, by their part of speech. Any form of one will do.

None has a meaning in the rules, so a word that could stand for a condition, a death or a cost
must stay out. They count only where a line can't be read with them.
"""

from rolegend_desktop.commandbar.things import stem


def _stems(words: str) -> frozenset[str]:
    """With the stem of its other forms, since shred and sing only look as if they had endings."""
    return frozenset(stem(word + ending) for word in words.split() for ending in ("", "s"))


MOVING = _stems("""
    advance amble approach back barge barrel bolt bound burrow burst came careen charge circle
    clamber claw climb close come crash crawl creep crept cross dart descend dig dive dove drift
    duck dug edge emerge erupt flank flap flew flit float flutter fly follow gallop glide head
    hobble hop hover hurry hurtle inch jog jump leap leapt limp loom lope lumber lunge lurch march
    materialise materialize move ooze pace pad pivot plod pounce pour prowl race ran reposition
    retreat ride rise rode rose run rush sail saunter scamper scoot scrabble scramble scurry
    scuttle shamble shuffle sidestep sidle skid skitter slid slide slink slip slither soar spill
    spin sprang spring spun stagger stalk step stomp storm stream stride strode stroll stumble
    surge swagger swam swarm sweep swept swim swing swoop tiptoe trot trudge tumble tunnel vault
    waddle wade walk wander weave wheel whirl
""")
ARRIVING = MOVING | _stems("drop fall fell land appear break broke")
# What only shows. Whatever it is done with or to is scenery as well.
SHOWING = MOVING | _stems("""
    aim appear arc bare bark beam bellow billow blaze blink bloom boom bow brace brandish breathe
    cackle call channel chant check cheer chitter choke chuckle clang clap clasp clench click
    clutch convince cough course cower crack crackle crane cringe croak crouch cry curse draw drew
    drip drool dust echo examine exhale extend eye fan fill flail flare flash flex flick flicker
    flinch flourish focus form frown fumble gag gasp gather gaze gesture giggle glance glare gleam
    glint glow glower gnash grimace grin grip grit groan growl grumble grunt gurgle gush haggle
    heave heft held hiss hold hoot howl huff hulk hum inhale inspect jeer kneel knelt laid lance
    laugh lay lean level lick lie lift line listen look melt moan mouth mumble murmur mutter narrow
    nock nod notch open pant pause peek peer place plant play pluck point pray press puff pull
    pulse quiver rain raise rally rasp rattle reach read rear recall recoil reel ring ripple roar
    rub rummage sang scan scowl scream screech search seep shake shimmer shine shiver shook shout
    shriek shrug shudder sigh sing sizzle smile smirk snap snarl sneer sniff snort sob spat speak
    spit splutter spoke spot spray spread square squeal squint stamp stare steady steel stoop
    straighten strain streak stretch strum study summon survey sway swear sweat swore talk tense
    thrash threw throw thud tighten touch trace tremble trickle twirl twist twitch unfurl unleash
    unsheathe waggle wail wash watch wave weep wept wheeze whimper whine whisper whistle wiggle
    wince wind wink wipe wobble writhe yell yelp yowl
""")
# These may mean that someone is down, unless the line goes on to say what comes of it.
FALLING = _stems("crumple slump sag buckle faceplant sink sank wilt fold")
# What one does to another, with its result told beside it: drags her down, and she is prone.
HANDLING = _stems("""
    bathe bear bestow bind bolster bore bound bowl catch caught clamp clutch coat coil cover douse
    drag engulf envelop fill find fling flung found grant grip haul hoist hook latch leave left
    lift pin pull reach seize send sent shake shook shower slam snag snatch soak spatter splash
    surround sweep swept tap threw throw toss touch tug wash wrap wreathe yank
""")
# What hurts, and so is an attack.
HURTING = _stems("""
    bash belt biff blast bludgeon bonk boot bop brain bruise burn bust butcher butt chomp chop
    cleave clip clobber club conk crack cream crunch crush cudgel deck demolish dent destroy
    devastate disembowel drill drub eviscerate flatten flay flog fry gore gouge graze hack hammer
    harpoon hew hurt injure jab jolt knife lacerate lambaste lance lash maim mangle mash massacre
    mince munch nail nibble nick paste peck pelt perforate pierce pinch plaster plug poke pop pound
    pulverise pulverize puncture ram rap rend rip roast rock run scald scorch scrape scratch sear
    shank shiv shred singe skewer slam slap slash slice slit slug smack smush snap snipe sock spear
    spike splatter squash stab stick sting stuck stung swat swipe tear thrash thump toast tonk tore
    trounce wallop whack whale whip whomp wound wreck zap
""")
THINGS = _stems("""
    abandon agony air all alley altar amulet anger ankle arch archway arm armor armour back balcony
    bank banner bar barn battlefield beach beak bed belly bits blade blaze blood blow body bog bone
    book boulder bowstring branch bridge brow brush burst bush camp canopy cave cavern ceiling
    cellar chain chamber chance chasm cheek chest chin chord clearing cliff cloak coffin corner
    corridor courage courtyard crack crowd crunch cry crypt curse dark darkness deck deity
    desperation dirt disgust distance ditch door doorway dust ear earth ease edge effort elbow
    energy entrance everything eye face feather feet fence fervor field finger fist flank flash
    flesh flick floor flourish flurry flute focus fog foot force forest fountain fray frustration
    fur fury gap gate gesture glance glee gloom glow god goddess gout grass grave grin groan ground
    growl grunt gusto gut haft hail hair hall hallway hand harp head heap heart heel helm helmet
    hide hill hilt hip hiss hole holy house howl hut idol incantation instant instrument jaw jet
    knee knuckle lake laugh ledge leg light limb lip list lock look lot luck lung lute magic mail
    malice map mark might mist moment mote mouth mud muzzle neck nerve night nod nose note oath
    opening pain palm panic passage path pieces pile pillar pit plate point pommel pond pool power
    prayer prey quarry quiver rafter rain ravine relief rib ribcage ridge river road roar robe rock
    roof room rope rubble ruin rune sand sarcophagus scale scream second shadow shaft shin shore
    shoulder shout shower shrine side sigh sinew skin skull sky slope smile snarl snout snow song
    spark spell spine spray stair staircase statue steel stomach stone streak stream street
    strength string swamp symbol table tail target tavern teeth temple tent terror thicket thigh
    throat thud time tip toe tomb tome tongue torso tower track trail tree treeline triumph tune
    tunnel tusk underbrush undergrowth vein vigor voice volley wagon waist wall wand water wave way
    weapon well whisper will wind window wing wink wisp wood word world wound wrist
""")
QUALITIES = _stems("""
    across ahead aloud ancient angry anyway apart around aside awful backward backwards bloody
    bright brilliant brutal clean close closer cold colossal crackling cruel dark deadly deep
    desperate divine downward downwards dreadful enormous even faint fast fearsome ferocious fierce
    fiery filthy final first flat forward forwards foul fresh furious gentle ghostly giant glancing
    gleaming glowing golden great grim heavy hideous high home horrible horrid hot however hungry
    icy indeed inward jagged keen kind kinda large loud low lucky mad massive mean
    monstrous nearby old open outward overhead pale past perfect powerful precise pure quiet ragged
    rapid rotten rotting rusty savage searing sharp shimmering shining shut sickening sickly
    sideways silent slow small smooth soft solid somehow soon sort sorta spectral stout strong
    sudden swift terrible thick thin though tiny together tremendous true trusty ugly upward
    upwards vicious violent warm weak wet white wicked wide wild
""")
EXCLAMATIONS = frozenset(
    """aw aww argh bam bang blam bonk boo booyah crunch dammit eek gah geez gosh hah haha hehe huh
    hurray jeez kapow kaboom meh oh ohh oho okey omg oo ow owie phew pow rofl shit splat swoosh
    thud thunk thwack thwip ugh uhh umm welp wham whack whew whoa whoosh woah woo woohoo wooo yikes
    yo yea yess yum zap btw fyi asap anyhow lastly nope gg baby buddy bro sweet awesome
    brutal rekt yeehaw huzzah crap heck hell wait whoop kay mkay righto sigh gulp""".split()  # noqa: SIM905
)
# These end in -ly, but say that something didn't quite happen, or change what did.
TELLING_ADVERBS = frozenset(
    """allegedly apparently doubly hypothetically fatally lethally likely mortally partially partly
    potentially presumably recklessly scarcely seemingly supposedly temporarily theoretically
    unsuccessfully vainly harmlessly uselessly ineffectually wrongly mistakenly incorrectly ally
    mostly practically virtually essentially effectively probably possibly
    rally fly reply bully belly""".split()  # noqa: SIM905
)

DETERMINERS = frozenset({"the", "a", "an", "his", "her", "its", "their", "some", "that", "this"})
# Whatever follows one of these is a place, and nobody's target.
PLACING = frozenset({
    "in", "into", "inside", "across", "behind", "through", "under", "underneath", "beneath", "past",
    "from", "off", "out", "over", "around", "near", "beside", "by", "along", "between", "among",
    "amid", "above", "below", "atop", "up", "down", "of", "like", "despite", "outside", "beyond",
})  # fmt: skip
AIMING = frozenset(
    {"to", "on", "onto", "upon", "at", "against", "toward", "towards", "with", "for"}
)
REASONS = (
    ("because",), ("since",), ("cause",), ("cuz",), ("coz",), ("cos",), ("bc",), ("thanks", "to"),
    ("due", "to"), ("as", "he"), ("as", "she"), ("as", "it"), ("as", "they"), ("owing", "to"),
)  # fmt: skip

_ALL = SHOWING | FALLING | HANDLING | HURTING | THINGS | QUALITIES


def is_adverb(word: str) -> bool:
    return len(word) > 4 and word.endswith("ly") and word not in TELLING_ADVERBS


def is_scenery(word: str) -> bool:
    return stem(word) in _ALL or word in EXCLAMATIONS or is_adverb(word)
