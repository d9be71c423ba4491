"""Words of narration, by their part of speech. Any form of one will do.

None has a meaning in the rules, so a word that could stand for a condition, a death or a cost
must stay out. They count only where a line can't be read with them.
"""

from rolegend_desktop.commandbar.things import stem


def _stems(words: str) -> frozenset[str]:
    """With the stem of its other forms, since shred and sing only look as if they had endings."""
    return frozenset(stem(word + ending) for word in words.split() for ending in ("", "s"))


MOVING = _stems("""
    advance amble approach back barge barrel bolt bound burst careen charge circle clamber climb
    close come came crash crawl creep crept cross dart descend dive dove drift duck edge flank
    flap flit float flutter fly flew follow gallop glide head hobble hop hover hurry hurtle inch
    jog jump leap leapt limp loom lope lumber lunge lurch march move ooze pace pad pivot plod
    pounce pour prowl race ran reposition retreat ride rode rise rose run rush sail saunter
    scamper scoot scrabble scramble scurry scuttle shamble shuffle sidestep sidle skid skitter
    slide slid slink slither slip soar spill spin spun spring sprang stagger stalk step stomp
    storm stream stride strode stroll stumble surge swagger swarm sweep swept swim swam swing
    swoop tiptoe trot trudge tumble vault wade waddle walk wander weave wheel whirl wade dig
    dug claw burrow tunnel materialize materialise emerge erupt
""")
ARRIVING = MOVING | _stems("drop fall fell land appear break broke")
# What only shows. Whatever it is done with or to is scenery as well.
SHOWING = MOVING | _stems("""
    aim bare bark beam bellow blink bow brace brandish breathe cackle call chant cheer
    chitter choke chuckle clasp clench click clutch cough cower crack crane cringe croak crouch
    cry curse drool dust examine exhale eye flail flare flash flex flick flinch flourish focus
    frown fumble gag gasp gaze gesture giggle glance glare glint glow glower gnash grimace grin
    grip grit groan growl grumble grunt gurgle heave heft hiss hoot howl huff hum inhale
    inspect jeer kneel knelt laugh lean level lick lift listen look moan mouth mumble murmur
    mutter narrow nock nod notch pant pause peek peer plant play pluck point pray
    press pull puff quiver raise rally rasp rattle reach rear recall recoil reel roar rub rummage
    scan scowl scream screech search shake shook shiver shout shriek shrug shudder sigh sing sang
    smile smirk snap snarl sneer sniff snort sob spit spat splutter spot spread square squeal
    squint stamp stare steady stoop straighten strain strum study survey swear swore sway sweat
    tense thrash tighten touch trace tremble twirl twist twitch unfurl unsheathe wail watch
    wave weep wept wheeze whimper whine whisper whistle wince wink wipe wobble writhe yell yelp
    yowl draw drew open gather summon channel lay laid place clap read check
    speak spoke talk lie convince haggle crackle blaze flicker gleam shimmer
    shine sizzle hold held throw threw fan extend stretch unleash wind line steel wiggle waggle
    appear form rain billow ripple bloom boom echo ring fill streak arc lance spray wash
    crumple slump sag buckle faceplant hulk
""")
# What one does to another, with its result told beside it: drags her down, and she is prone.
HANDLING = _stems("""
    drag seize pull haul yank tug wrap coil bowl sweep swept send sent leave left find found
    catch caught splash spatter engulf envelop wash douse soak shower cover coat fill grip
    clutch snatch clamp latch hook snag lift hoist toss fling flung shake shook touch tap reach
    throw threw slam pin bind bound bathe wreathe surround grant bestow bolster
""")
# What hurts, and so is an attack.
HURTING = _stems("""
    bludgeon belt biff bop boot bruise brain bust butcher butt cleave clobber club clip conk
    cream crack crunch crush cudgel deck demolish dent destroy devastate disembowel drill drub
    eviscerate flatten flay flog gore gouge graze hammer harpoon hew hurt injure jolt knife lacerate
    lambaste lance lash maim mangle mash massacre mince munch nail nick paste peck pelt perforate
    pierce pinch plaster plug pound pulverize pulverise puncture rap ram rend rip rock run sear
    scald scorch scrape scratch shank shiv shred skewer slap slam slice slit slug smush snipe sock
    spear spike splatter squash sting stung stick stuck swat tear tore thrash thump tonk trounce
    wallop whack whale whip whomp wreck wound zap blast burn roast fry toast singe bonk nibble
    pop poke bash chop hack swipe stab slash chomp snap jab smack
""")
THINGS = _stems("""
    arm ankle back beak belly body bone brow cheek chest chin ear elbow eye face finger fist flank
    flesh foot feet gut hair hand head heart heel hide hip jaw knee leg limb lip lung mouth muzzle
    neck nose palm rib ribcage scale shin shoulder side skin skull snout spine stomach temple thigh
    throat toe tongue torso tusk voice waist wing wrist fur feather blood wound vein sinew
    air alley altar arch archway balcony bank bar barn battlefield beach bed bog boulder branch
    bridge brush bush camp canopy cave cavern ceiling cellar chamber chasm clearing cliff coffin
    corner corridor courtyard crowd crypt dark darkness deck dirt distance ditch door doorway
    dust earth edge entrance fence field floor fog forest fray gap gate gloom grass grave ground
    hall hallway hill hole house hut lake ledge mist mud night passage path pillar pit pond pool
    rafter rain ravine ridge river road rock roof room rope rubble ruin sand sarcophagus shadow
    shore shrine sky slope snow stair staircase stone stream street swamp table tavern tent thicket
    tomb tower track trail tree treeline tunnel undergrowth underbrush wagon wall water way well
    wind window wood world lock chain rune symbol amulet idol statue fountain book tome map banner
    blade steel weapon point tip hilt pommel haft shaft string bowstring quiver armor armour helm
    helmet cloak robe mail plate lute flute harp instrument holy focus wand
    anger courage fury might nerve pain panic strength terror vigor will effort force power ease
    fervor gusto glee malice abandon desperation agony triumph frustration disgust relief
    roar growl snarl shout cry scream hiss howl grin smile laugh grunt groan sigh curse prayer oath
    flourish gesture flick wave nod wink look glance song tune note chord word whisper
    light glow energy magic spark flash burst blaze gout jet wisp mote streak volley flurry hail
    blow moment second instant time opening chance luck quarry prey target mark crunch thud crack
    list heap pile spray shower pieces bits everything all lot
""")
QUALITIES = _stems("""
    ancient angry awful bloody bright brilliant brutal clean cold colossal crackling cruel dark
    deadly deep desperate divine dreadful enormous faint fearsome ferocious fierce fiery filthy
    final foul fresh furious gentle ghostly giant glancing gleaming glowing golden great grim heavy
    hideous high horrible horrid hot hungry icy jagged keen large loud low lucky mad massive mean
    monstrous old pale perfect powerful precise pure quiet ragged rapid rotten rotting rusty savage
    searing sharp shimmering shining sickening sickly silent slow small smooth soft solid spectral
    stout strong sudden swift terrible thick thin tiny tremendous trusty ugly vicious violent warm
    weak wet white wicked wide wild forward forwards ahead aside around across overhead
    past close closer nearby upward upwards downward downwards backward backwards sideways inward
    outward home apart together fast first true flat open shut aloud soon even
    instead anyway though however somehow indeed kinda sorta kind sort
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

_ALL = SHOWING | HANDLING | HURTING | THINGS | QUALITIES


def is_adverb(word: str) -> bool:
    return len(word) > 4 and word.endswith("ly") and word not in TELLING_ADVERBS


def is_scenery(word: str) -> bool:
    return stem(word) in _ALL or word in EXCLAMATIONS or is_adverb(word)
