"""The words that the bar knows, by sense. Names and abilities come from the table instead.

Phrases are in lower case with no apostrophes, and a comma parts them. A phrase that is listed
under several senses is tried in each. A word that is here is never read as a name cut short.
"""

from rolegend_desktop.content.classes import HIT_DIE_OF
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, CONDITIONS, DAMAGE_TYPES, SKILLS

ACTS_ON = "⋯"  # Stands between two names, for a verb that is only narration.

# The first phrase of each sense is the one that completions offer.
SENSES: dict[str, str] = {
    # Words that change nothing, wherever they stand.
    "filler": "the, an, now, just, please, pls, ok, okay, also, too, so, well, um, uh, oh,"
    " another, more, extra, additional, some, that, this, worth, currently, immediately, finally,"
    " right now, as well, alright, lets, let, successfully, solid, whopping, nice, ouch, anymore,"
    " any more, in total, !, [, ], must, needs to make, has to, have to, quickly, simply,"
    " actually, really, still, yay, wow, hmm, hey, yes, yeah, total of, big, massive, whole,"
    " single, quick, i think, for me, away, already, instantly, promptly, suddenly, easily,"
    " barely, narrowly, cleanly, squarely, badly, hard, wildly, angrily, furiously, savagely,"
    " brutally, carefully, quietly, desperately, straight, directly, right, completely, totally,"
    " utterly, officially, sadly, unfortunately, luckily, only, poor, good, huge, mighty, nasty,"
    " further, altogether, overall, going to, gonna, wants to, want to, decides to, decide to,"
    " proceeds to, manages to, managed to, gets to, need to, needs to, go ahead and, this time,"
    " this turn, this round, here, there, lol, thanks, thx, oof, ugh, boom, yep, yup, meanwhile,"
    " ! i, ! init, in the face, in the back, in the chest, in the leg, in the head, right away,"
    " straight away, on his turn, on her turn, on its turn, on their turn, yet, thats, sorry,"
    " wait ,, hang on, hold on, i mean, i guess, i said, me, i need, we need, need, needs,"
    " id like, i want, can i get, can i have, lets say, call it, anyways, kk, right then, cool,"
    " great, damn, dang, ha, haha, lmao, ah, aha, er, erm, ooh, correction, basically, literally,"
    " definitely, certainly, of course, as usual, sure, fine, first off, at last, in the end,"
    " very, super, pretty, little, bit of, bunch of, grand total of, this one, these, those,"
    " today, tonight, immediately after, swiftly, deftly, fiercely, neatly, nimbly, silently,"
    " loudly, gently, hastily, bravely, boldly, blindly, frantically, calmly, painfully, horribly,"
    " slowly, clumsily, expertly, like, along, move it along, if it hits, on a hit, on hit,"
    " if that hits, man, mate, dude, guys, folks, in return, in response, for real, for good,"
    " for sure, to be clear, at once, all at once, all out, with all his might,"
    " with all her might, full force, in the gut, in the ribs, in the arm, in the side,"
    " in the throat, in the neck, in the eye, in the shoulder, over the head, on the head,"
    " on the chin, across the face, to the face, to the chest, in half, in two, to pieces,"
    " to death, to bits, into a pile of bones, in a heap, on the spot, in place, where it stands,"
    " outright, for the round, for the turn, at the moment, for the moment, to safety,"
    " out of reach, out of range, out of the way, out of there, out of melee, no wait, no ,,"
    " off the floor, off the ground, from the floor, from the ground, that was, that is,"
    " thatll be, is gonna, are gonna, is going to, are going to, with everything,"
    " with everything it has, with all it has, oops, whoops, my bad, would like to, would love to,"
    " is trying to, are trying to, should, all told, my mistake, make that, or rather,"
    " scratch that ,, i meant, sorry i mean, believe it or not, at long last,"
    " dirty, unnatural, modified, auto, automatic, automatically",
    # Joints between clauses.
    "and": "and, &, plus, /, but, while",
    "then": "then, and then, ;, ., after that, afterwards, followed by",
    # Words that a clause may leave over.
    "is": "is, are, was, were, been, be, becomes, become, became, goes, go, went, being, turns,"
    " getting, gets left",
    "has": "has, have, had, still has",
    "gets": "gets, get, got, receives, receive, received",
    "own": "his, their, own, her, its, my, our, your",
    "each": "each, apiece, both, all, both of them, per player, per character, per hero, per pc,"
    " per person, per head, a head, a piece",
    "of": "of, as",
    "colon": ":, (, ), -, +, —, –",
    # Prepositions and pronouns.
    "to": "to, onto, into, upon, toward, towards, >, - >, →, @, targeting, targets, target, - t,"
    " - target, = >, aimed at, aiming at, centered on, centred on, catching, hitting, on to, unto,"
    " over to, over at, across, through, right at, straight at, over",
    "on": "on",
    "at": "at",
    "against": "against, vs, versus",
    "by": "by, courtesy of",
    "from": "from, due to, because of, thanks to, behind",
    "for": "for, dealing, doing",
    "acts_on": ACTS_ON,
    "with": "with, using, w /, via, including, incl, counting",
    "or": "or, or else, otherwise, on a fail, on fail, on failure, on a failure, on a failed save,"
    " if failed, if they fail, if it fails, nor",
    "except": "except, but, except for, apart from, other than, but not, excluding, besides, minus",
    "it": "it, him, her, them",
    "they": "he, she, they, who, theyre, hes, shes, theyve",
    "we": "we, i, us, weve, you",
    "self": "self, himself, herself, itself, themselves, themself",
    "which": "last, remaining, surviving, living, lone, only",
    "not": "not, isnt, arent, no longer, no more, no",
    "never": "dont, doesnt, didnt, wont, cant, cannot, never, wasnt, werent, hasnt, shouldnt,"
    " wouldnt, couldnt, nobody, almost, nearly, maybe, if, unless, would, might, could, should,"
    " havent, hadnt, not yet, might have, perhaps, probably, possibly, hardly, suppose",
    "secret": "secret, secretly, in secret, privately, hidden roll, behind the screen, whisper",
    # Hit points.
    "damage": "damage, dmg, dam, damaged, hurt, wounded, misses but grazes, misses and grazes",
    "graze": "graze, graze damage",
    "takes": "takes, take, took, taking, taken, suffers, suffer, suffered, eats, eat, soaks,"
    " sustains, sustain, soak, absorbs, cops, copped, ate, tanks, catches, feels, endures,"
    " is dealt, are dealt, gets dealt",
    "loses": "loses, lose, lost, minus, subtract, deduct, sub, reduce hp, knock off, knocks off,"
    " take away, takes away, shave, shaves, dock, looses",
    "deals": "deals, deal, dealt, does, did, do, damages, hurts, inflicts, inflict, dishes out,"
    " puts out, racks up, causes, cause, delivers",
    "harms": "burn, burns, burned, burnt, scorches, freezes, frozen, shocks, shocked, zaps,"
    " zapped, blasted, fries, fried, crushed, crushes, singed, scorched, bleeds, zap, scorch,"
    " freeze",  # Only with a damage type.
    "gives": "give, gives, gave, grant, grants, granted, given",
    "apply": "apply, put, mark, bring, brings, applies, applied, puts, marks, leave, leaves,"
    " renders, render, inflict, inflicts, tag, flag, toggle, mark as, set as, stick, pop, bung,"
    " chuck, slap, whack, throw, toss",
    "gains": "gains, gain, gained",
    "hp": "hp, hit points, hit point, hitpoints, hps, health, life",
    "points": "points, point, pts, pt",
    "heal": "heal, heals, healed, healing, cured, cures, cure, mend, patches up, patch up,"
    " heals up, heal up, healed up, patched up, mends, tops up, top up, bandages, patches, patch,"
    " patched, healz, fixes up, fix up, stitches up, tends, tends to, treats, bring up, brings up,"
    " picks up, pick up, revitalizes, soothes, binds",
    "regain": "regain, regains, regained, recover, recovers, recovered, restore, restores,"
    " restored, refund, refill, regenerates, regens, regen",
    "back": "back, bring back, brings back",
    "full": "full, fully, to full, to max, full hp, to max hp, full health, all the way, maxed,"
    " top off, tops off, topped off, topped up, full up",
    "temp": "temp, temporary, thp, temphp, tmp, temps, temp hit points",
    "replace": "replace, replacing",
    "set": "set, sets, =, correct, change, should be at, should be on, stays at, stays on,"
    " remains at, sits at, hangs on at, hangs on with, ends up at, stays up with, survives with,"
    " survives on, stays up at, stays up on, remains up at",
    "left": "left, remaining",
    "down": "down, downed, dying, bleeding out, collapses, collapsed, goes limp",
    "up": "up, back up",
    "max": "max, maximum, maxhp",
    "lower": "reduce, reduced, reduces, lower, lowered, decrease, decreased, drained",
    "higher": "increase, increased, increases, raised",
    "ac": "ac, armor class, armour class",
    "critical": "critical, crit, crits, critted, critically, critical hit, critical hits, crit hit",
    "ko": "ko, knockout, knock out, nonlethal, non lethal, non - lethal, nonlethally,"
    " to knock out, non - lethally, to subdue, subdual",
    "melee": "melee, in melee",
    "ranged": "ranged, at range, thrown, from range",
    "other": "other",
    "near": "near, within 5 ft, within 5 feet, point blank",
    "far": "far",
    "magical": "magical, magic",
    "nonmagical": "nonmagical, mundane, non magical, non - magical, nonmagic",
    "silvered": "silvered, silver",
    "adamantine": "adamantine",
    "falls": "falls, fall, fell, falling, plummets, falling damage, fall damage",
    "erupts": "explodes, explode, erupts, goes off, caves in, gives way, springs, sets off,"
    " blows up",
    "hazard": "trap, traps, lava, pit, spikes, rocks, boulder, rubble, explosion, flames,"
    " cave - in, environmental, caltrops, debris, campfire, rock, ledge, cliff, roof, wall,"
    " bridge, stairs, ceiling, spike, blade trap, dart trap, fire trap, pit trap, spike trap,"
    " acid pool, drowning, suffocation, hazard, glyph, brazier, torch, tree, trees, floor,"
    " building, tower, pillar, chandelier, avalanche, landslide, rockfall, rockslide, barrel,"
    " barrels, keg, bomb, gas, smoke, cloud, vines, thorns, ballista, catapult, arrow trap,"
    " needle, blast wave, shockwave, steam, oil, cart, crate, crates, bush, bushes, door, corner,"
    " statue, altar, shadows, sunlight, daylight, water, ice, mud, holy water, acid vial,"
    " alchemists fire, an arrow, crossbow bolt, stray arrow",
    "feet": "feet, ft, foot, '",
    # Dying.
    "death": "death save, death saves, death saving throw, deathsave, ds, death roll, death",
    "stable": "stable, stabilize, stabilise, stabilizes, stabilises, stabilized, stabilised,"
    " no longer dying, stops the bleeding",
    "kit": "kit, healers kit, healer kit, medkit, healing kit",
    "revive": "revive, revives, revived, resurrect, resurrects, resurrected, back to life",
    "dead": "dead, dies, die, died, killed, slain, destroyed, is toast, ded, rip, perishes,"
    " bites the dust, is history, done for, kia, perish, crumbles, crumble, crumbled, shatters,"
    " dissolves, disintegrates, turns to dust, falls apart, is no more, keels over, croaks,"
    " defeated, vanquished, obliterated, dusted, goes poof, bites it, bought it, buys it,"
    " snuffs it, is slain, put down, is done for, breathes its last, bleeds out, bled out, splat,"
    " squished, crushed to death, dead ones, dead guys",
    "kill": "kill, kills, slay, slays, destroy, finishes off, executes, finish off, beheads,"
    " finished off, decapitates, one - shots, one shots, oneshots, slew, murders, destroys,"
    " takes out, took out, take out, obliterates, cuts down, finishes, killing, slaying,"
    " finishing off, finishing",
    "successes": "successes, success",
    "failures": "failures, failure, fails, fail, failed death saves",
    # Attacks and abilities.
    "attacks": "attacks, attack, attacked, attacking, atk, swings, swing, swung, stabs, stab,"
    " slashes, strikes, strike, smashes, whacks, lunges, goes for, go for, goes after, hacks,"
    " slices, cuts, cut, chops, slashed, stabbed, bashes, smacks, clobbers, swipes, swings for,"
    " lashes out, gang up on, gangs up on, swarm, swarms, mauls, thrusts, skewers, cleaves into,"
    " att, attk, weapon attack, charges, charge, charges at, rushes, lunges at, takes a swing,"
    " take a swing, swing away, pummels, whack, smack, bash, smash, wallops, jabs, swats, thwacks,"
    " batters, hammers, snaps at, tears into, rips into, lays into, lay into, pounces on, goes at,"
    " ! a, melees, slash at, impales, bonks, shanks, hews, lunge, claws at, swings on,"
    " takes a stab, takes a swipe, takes a bite, goes to town on, wails on, whales on, turns on,"
    " sets upon, assaults, assails, engages, rams, cleaves through, carves, carves into, clouts,"
    " clocks, decks, slugs, socks, thumps, whomps, wacks, brains, batter, pounds, beats on, pokes,"
    " pricks, sticks, spears, runs through, guts, gashes, rakes, chomps, chomps on, gnaws, nips,"
    " savages, ravages, stomps, stomps on, tramples, swat, swipe, slice, chop, hack, jab, thrust,"
    " maul, pummel, buries, sinks, drives, plunges, brings down, backhands, lashes, whips,"
    " flails at, strikes at, retaliates against, counterattacks, focus, focuses, pile on,"
    " piles on, mob, dogpile, brings, elbows, knees, unloads on, lets loose on, goes ham on,"
    " tears at, tries to hit, takes a crack at, has a go at, winds up on, comes at, comes after,"
    " jumps on, leaps at, leaps on, dives at, dives on, hits back at, swings back at, go after,"
    " went after, both attacks, both of its attacks, both its attacks, both of his attacks,"
    " both his attacks, both of her attacks, both her attacks, all its attacks,"
    " all of its attacks, all his attacks, all of his attacks, all her attacks,"
    " all of her attacks, all attacks, bites into, bites deep, bites deep into",
    "shoots": "shoots, shoot, shot, fires, arrow, looses, shoots an arrow, snipes, firing,"
    " fires an arrow, looses an arrow, takes a shot, take a shot, fire at, loose arrows, arrows,"
    " puts an arrow, sinks an arrow, sends an arrow, lets an arrow fly, plinks, pelts, peppers,"
    " volley, volleys, opens fire, open fire, all fire, loose, take aim, takes aim, draws on,"
    " pincushions, ranged attack",
    "throws": "throws, throw, threw, hurls, hurl, chucks, chuck, tosses, toss, lobs, flings,"
    " hurled, yeets",
    "hits": "hits, hit, struck, lands, connects, scores, nails, lands a hit, lands a blow, tags,"
    " clips, catches, gets a hit, scores a hit, lands one, tagged, nailed, clipped, connected,"
    " connects with, landed, on the hit",
    "misses": "misses, miss, missed, whiffs, whiff, whiffed, fumbles, goes wide, swing and a miss,"
    " swings and misses, goes over, bounces off, glances off, fails to hit",
    "tohit": "to hit, tohit, attack roll, to - hit, on the attack, on the attack roll, vs ac,"
    " against ac",
    "natural": "natural, nat",
    "advantage": "advantage, adv, advantaged, from hiding, from stealth, while hidden, flanking,"
    " with flanking, unseen",
    "disadvantage": "disadvantage, dis, disadv, disad, dadv, disadvantaged, disadvan",
    "cover": "cover, half cover, behind cover, in cover, behind half cover, partial cover,"
    " light cover",
    "more_cover": "three - quarters cover, three quarters cover, 3 / 4 cover,"
    " three - quarter cover, three quarter cover",
    "casts": "casts, cast, casting, upcasts, upcast, spell, upcasted, casted, throws up, puts up,"
    " throws out, says, speaks, utters, chants, weaves, slaps, hurls a spell, whispers, sings,"
    " murmurs, mutters, shouts, prays, prays for, intones, calls out, barks, recites, lobs a,"
    " evokes, manifests, drops a spell",
    "moves": "moves, move, moved, runs, walks, flies, steps, advances, closes in, moves up,"
    " runs up, steps up, moves in, rushes in, charges in, backs off, backs up, retreats, swoops,"
    " swoops in, swoops down, leaps, jumps, approaches, moves closer, teleports, bamfs, blinks,"
    " vanishes, ducks, darts, dives, sidesteps, circles, slips, scurries, shambles, lumbers,"
    " stomps over, walks up, walks over, runs over, moves over, steps back, steps forward,"
    " pulls back, falls back, closes, flies over, lands, swaps, switches, transfers, shifts",
    "inside": "in, inside, within, caught in, enters, enter, entered, walks into, walk into,"
    " moves into, move into, steps into, runs into, steps in, starts in, starts turn in,"
    " starts its turn in, starts his turn in, starts her turn in, starts their turn in,"
    " start their turn in, start their turns in, ends its turn in, ends his turn in,"
    " ends her turn in, ends turn in, end their turn in, stands in, provokes, provoke",
    "uses": "uses, use, used, activates, activate, drinks, drink, drank, quaffs, chugs, feeds,"
    " administers, unleashes, pops, enters, starts, tries, tries to, try to, attempts,"
    " attempts to, reacts, spits, puts, lays, blows, triggers, performs, sprays, downs, swigs,"
    " invokes, channels, drops a, calls, pours, goes into, go into, flies into, enter, went into,"
    " drops into, lets loose, lets out, fires off, launches, sends, slings, conjures, whips out,"
    " takes a swig of, gulps, consumes, begins, calls down, lets fly, busts out, lights up,"
    " summons, whips up, busts, lays down, drops down, sets up, throws down, knocks back, sips,"
    " swallows, taps, goes with, opens with, follows up with, responds with, reacts with,"
    " answers with, counters with",
    "makes": "makes, make, made, making",
    "action": "action, bonus action, as an action, as a bonus action, as a reaction, ability, ba,"
    " for his action, for her action, free action, cantrip, as his action, as her action,"
    " as its action",
    "level": "level, lvl, lv, levels, - l, lev",
    "slot": "slot, slots, spell slot, spell slots",
    "again": "again",
    "same": "same, ditto, likewise",
    "once": "once",
    "twice": "twice",
    "thrice": "thrice",
    "times": "times, x",
    "double": "double, doubled",
    "shots": "dart, darts, beam, beams, ray, rays, missile, missiles, bolts, shots, swings",
    "anyway": "anyway, overrule, regardless",
    "fact:ally_near": "ally near, ally nearby, ally adjacent",
    "fact:moved": "charging, after moving, run - up",
    "fact:sunlight": "sunlight, in sunlight",
    "fact:ritual": "ritual, as a ritual, as ritual",
    "fact:underwater": "underwater",
    "fact:two_hands": "two handed, two - handed, in two hands, two hands, versatile, 2h",
    # Saves and checks.
    "save": "save, saving throw, saving throws, sv, saving",
    "saves": "saves",
    "check": "check, checks, test, skill check, chk, ability check",
    "dc": "dc, difficulty",
    "roll": "roll, rolls, rolling, / r, / roll, / gmroll, / gr, reroll, rerolls, re - roll, gimme,"
    " give me, roll me, get me, lets have, repeats, repeat, retries, retry, tries again, rerolled,"
    " throw me, flip, flips, toss a, throw a, chuck a, chuck us, give us, roll us, toss me,"
    " chuck me, throw us, toss us",
    "rolled": "rolled, total, totals, result, scored, comes to, came up, comes up, ended up with,"
    " ends up with, has a total of",
    "passes": "passes, pass, passed, succeeds, succeed, succeeded, success, saved, successful,"
    " makes it, made it, make it, beats, beat, resists it, succeeding, resisted it, survives,"
    " made the save, makes the save, make the save, makes his save, makes her save,"
    " makes its save, make their save, make their saves, made his save, made her save,"
    " made its save, made their save, made their saves, aces, aced, nails it, clears it, beats it,"
    " is fine, are fine, is safe, are safe, shrugs it off, shakes it off",
    "keeps": "keeps, keep, maintains, maintain, maintained, held, kept, hangs on to, retains,"
    " holds",
    "fails": "fails, fail, failed, failure, flunks, botches, failing, blows it, flubs, flubbed,"
    " botched, bombs, whiffs it, misses the save, blew it, blows the save, whiffs the save,"
    " fumbles the save, doesnt save, didnt save, dont save, doesnt make it, didnt make it,"
    " dont make it, does not save, did not save, no save",
    "others": "rest, others, everyone else, everybody else, other two, other three, rest of them,"
    " other one, other",
    "half": "half, halved, halves, half damage, 1 / 2, halfs, half as much, half dmg",
    "none": "none, no damage, nothing, negates",
    "on_save": "on a save, on save, on success, on a success, on a successful save, if saved,"
    " if they save, if it saves, if they make it, if they pass, on a pass, on pass, if successful,"
    " for a save, if they succeed",
    "legendary": "legendary",
    "passive": "passive, passives",
    "bonus": "bonus",
    "comment": "#",
    "drop_low": "drop lowest, drop the lowest, drop low",
    "keep_low": "keep lowest, keep low, keep the lowest, take the lowest, take lowest,"
    " take the lower",
    "keep_high": "keep highest, keep high, keep the highest, take the highest, take highest,"
    " take the higher, keep best",
    "due": "due",
    "skip": "skip, dismiss",
    "settle": "settle, roll all, roll everything",
    "recharge": "recharge, recharges, recharged",
    # Conditions and effects.
    "concentrate": "concentrate, conc, concentrating, concentration, concentrates",
    "effect": "effect",
    "condition_word": "condition, conditions, status, cond, debuff, effects",
    "off": "off, over, wears off, wore off, expires, expired, gone, fades, wear off, worn off,"
    " runs out, ran out, is up, faded, expire, goes poof, fizzles, fizzles out, dissipates,"
    " is done, winks out, vanishes, goes away",
    "end": "end, ends, ended, stop, stops, stopped, cancel, break, breaks, broke, broken, finish,"
    " exit, finished, ending, lapses",
    "drops": "drops, drop, dropped, dismisses, let go, lets go, fells, felled",
    "remove": "remove, removes, removed, rm, delete, despawn, get rid of, erase, clear out,"
    " clear away, clear off, off the board, off the table, off the tracker, del, off the list,"
    " off the order, off the initiative, off the map, from the list, from the tracker,"
    " from the order, from the board",
    "clear": "clear, clears, cleared, shakes off, shrugs off, snaps out of, free of, un, un -,"
    " recovers from, rid of, freed from, free from, cleanse, lifts, lift, shake off, shook off,"
    " shrug off, shrugged off, snap out of, out of, cured of, freed, free, cleansed, dispel,"
    " dispelled, removed from, reset, resets, snaps out of it, snap out of it, snapped out of it,"
    " comes out of it, comes to its senses, comes to his senses, comes to her senses",
    "leaves": "flees, flee, fled, leaves, runs away, run away, runs off, ran away, ran off,"
    " escapes the fight, run off, retreats from the fight, leave, left the fight, flies off,"
    " flies away, out of the fight, out of combat, bolts, routs, routed, out of the order,"
    " out of initiative, out of the initiative, out of the initiative order, out of the tracker,"
    " runs for it, legs it, books it, scarpers, scatters, scatter, escapes the battle, gets away,"
    " got away, leaves the battle, leaves the fight, leaves combat, exits,"
    " withdraws from the fight, banished from the fight, turns tail, turn tail,"
    " turns tail and runs, turn tail and run, takes to his heels, makes a run for it,"
    " breaks and runs, break and run, turns and runs, turn and run",
    "stands": "stands, stand, stood, stands up, stand up, stood up, gets up, get up, got up,"
    " gets back up, stands back up, standing, rises, gets to his feet, gets to her feet,"
    " is back on his feet, back on his feet, back on her feet, back on its feet,"
    " back on their feet, on his feet, on her feet, on its feet, gets to its feet, get back up,"
    " got back up, picks himself up, picks herself up, stand back up, to his feet, to her feet,"
    " to its feet, to their feet",
    "visible": "visible, reappears, reappear, visible again",
    "wakes": "wakes, wake, wakes up, wake up, woke up, awake, woke, comes to, comes round,"
    " regains consciousness, conscious, woken, wakens",
    "releases": "releases, release, lets go of, let go of, frees",
    "freed": "breaks free, break free, broke free, breaks out, break out, broke out, breaks loose,"
    " gets free, got free, escaped, free, freed, pulls free, wriggles free, slips free,"
    " tears free, slips out, cuts free, cut free, escapes the grapple, escapes the web,"
    " escapes the webs, escapes the hold, escapes the net, breaks the grapple, broke the grapple,"
    " out of the grapple, out of the web, out of the webs, out of the net, out of the vines,"
    " out of its grip, out of its grasp",
    "knocks": "knocks, knock, knocked",
    "until": "until, till, til",
    "resists": "resists, resist, resistant, resistance, resisted",
    "vulnerable": "vulnerable, vulnerability, vuln",
    "ongoing": "ongoing",
    "exhaustion": "exhaustion, exhausted, exhaust, exh",
    "surprised": "surprised, surprise, ambushed, surprises, ambush, ambushes, caught off guard",
    # Turns and time.
    "start": "start, starts, begin, begins, beginning, started, begun",
    "next": "next, move on, moving on, nxt, nt, continue, next up, next one, next player,"
    " next person, next creature, next please, move it along, move along,"
    " keep going, onward, onwards, carry on, go on, over to, on we go,"
    " on to, off we go, lets move on, next in line",
    "top": "top of the round, top of round, new round, next round, top of the order, end of round,"
    " end of the round, end round, end the round, round over, ends the round, round ends,"
    " round is over, back to the top, from the top, top of initiative, top of the initiative,"
    " new round starts",
    "previous": "previous, prev, go back, back one, back a, rewind",
    "swap": "swap, swaps, switch, switches, trade places",
    "after": "after",
    "before": "before, ahead of",
    "turn": "turn",
    "done": "done, finished, is done, all done, thats it, thats all, done with, were done with,"
    " finished with",
    "fight": "fight, combat, battle, encounter",
    "keep": "keep",
    "initiative": "initiative, init, inits, ini, initiatives, goes on, goes at, acts on, acts at,"
    " go on, go at, initiative order, initiative count, act on, act at, order, turn order",
    "wait": "wait, waits, later, advance, time, go by, goes by, went by, elapse, elapses,"
    " fast forward, travel, travels, ride for, march for, walk for, sail for",
    "rest": "rest, rests, rested, resting",
    "long_rest": "lr, rest for the night, rests for the night, sleep for the night,"
    " sleeps for the night, camp for the night, camps for the night, rest overnight, make camp,"
    " makes camp, longrest, sleep through the night, sleeps through the night,"
    " rest through the night, bed down, beds down, turn in for the night, call it a night,"
    " sleep until morning, rest until morning, make camp for the night, full rest, nights rest,"
    " go to bed, set up camp, kip for the night, stop for the night, stay the night,"
    " spend the night, sleep the night, turn in, go to sleep for the night, camps overnight,"
    " camp overnight, sleep overnight",
    "short_rest": "sr, breather, shortrest, catch their breath, catches its breath,"
    " catch our breath, quick rest, take a break, takes a break",
    "long": "long",
    "short": "short",
    "rounds": "rounds, round, rds, rnd, rnds, turns, rd",
    "minutes": "minutes, minute, min, mins",
    "hours": "hours, hour, hr, hrs",
    "half_hour": "half an hour, half hour",
    "days": "days, day",
    "hd": "hd, hit die, hit dice, hitdie, hitdice, hit dices, hds",
    "spend": "spend, spends, spent, expend, expends, burn, burns, marks off, mark off, ticks off,"
    " tick off, crosses off, cross off",
    # The table.
    "add": "add, spawn, create, bring in, new, ! i madd, ! i add, ! init madd, ! init add, summon,"
    " reinforcements, throw in, drop in, put in, another, bung in, stick in, chuck in, pop in,"
    " toss in, send in, put down",
    "arrives": "arrive, arrives, arrived, join, joins, joined, appear, appears, appeared, show up,"
    " shows up, showed up, burst in, bursts in, emerge, emerges, come in, comes in,"
    " enter the fight, enters the fight, enter combat, enters combat, enter the room,"
    " enters the room, spawns, turn up, turns up",
    "load": "load",
    "sample": "sample, sample party, try the sample, add the sample party, add sample party,"
    " load the sample party, load sample party",
    "alone": "alone, by itself",
    "escape_dc": "escape dc, dc to escape, escape at dc",
    "select": "select, show me, stat block, statblock, stats, sheet, pull up, bring up, open,"
    " look at, inspect, view, focus on",
    "hide": "hide, conceal, hidden from the players, hidden from players",
    "show": "show, reveal, unhide, revealed, reveals",
    "copy": "copy, duplicate, clone, dup",
    "rename": "rename",
    "undo": "undo, oops, undo last, take that back, take it back, revert, scratch that, nevermind,"
    " never mind, whoops, ctrl z, ctrl + z, ctrl - z, undo the last, my bad, cancel that, nvm",
    "redo": "redo",
    "help": "help, commands",
    "xp": "xp, exp, experience, experience points",
    "award": "award, awards, awarded, earn, earns, earned, hand out, hands out, give out, dole out",
    "shared": "shared, split, between them, between, among, amongst, divided, divide, evenly,"
    " split between",
    "level_up": "level up, levels up, levelup, leveled up, levelled up",
    "wave": "wave, next wave, reinforcements",
    "call": "call, call in, send in",
    "call_off": "call off",
    "loot": "loot, gp, gold",
    "note": "note, notes, remember, remember that, reminder, remind me, jot down, write down,"
    " note that, note to self, make a note, make a note that, memo, nb, todo",
    "open_note": "public note, shared note, player note",
    "recap": "recap, previously, last time",
    "rule": "rule, rules, look up, lookup, define, search, check the rules for, check rules for,"
    " check rule, check the rule for, explain, tell me about, info, show rules for, show rule,"
    " srd, describe, description, description of, description for, spell description,"
    " spell description for, spell text, text of, text for, details, details on, read out",
    "what_is": "what, whats, how does, how do",
}

_OTHER_NAMES: dict[str, str] = {
    "bludgeoning": "blunt, bludgeon, bludg, bldg", "piercing": "pierce, prc",
    "slashing": "slash, slsh",
    "lightning": "electric", "necrotic": "necro", "cold": "frost, ice", "radiant": "holy",
    "poison": "poisons, venom, psn",
    "blinded": "blind, blinds", "charmed": "charm, charms", "deafened": "deaf, deafen, deafens",
    "frightened": "frighten, frightens, scared, fear, afraid, spooked, feared, scares, terrified",
    "grappled": "grabbed, pinned, got hold of, has hold of, gets hold of, takes hold of,"
    " grabs hold of, has a hold of", "incapacitated": "incapacitate, incap", "invisible": "invis",
    "paralyzed": "paralysed, paralyze, paralyse, paralyzes, paralyses, paralysis",
    "petrified": "petrify, petrifies", "poisoned": "poisons",
    "prone": "proned, knocked down, knocked over, falls down, falls over, knock down, knocks down,"
    " knock over, knocks over, drags down, pulls down, tripped, floored, on the ground,"
    " on the floor, lies down, hits the deck, hits the dirt, topples, toppled, knocked flat,"
    " flat on its back, flat on his back, flat on her back, flat on its face, flat on his face,"
    " flat on her face, off his feet, off her feet, off its feet, off their feet, sprawling",
    "restrained": "restrain, restrains, stuck, webbed, entangled, ensnared, tied up, netted",
    "stunned": "stun, stuns",
    "unconscious": "asleep, knocked out, out cold, sleeping, passes out, passed out, faints,"
    " knock out, knocks out",
    "acrobatics": "acro", "deception": "deceive, deceives, bluff, bluffs",
    "animal handling": "animal",
    "sleight of hand": "sleight, picks the lock, pick the lock, lockpicking, lockpick, pickpockets,"
    " thieves tools, thieves ' tools, thiefs tools, lockpicks, picks a lock",
    "perception": "percep, perceptions, spot, looks around, listens, look around, look round,"
    " looks round",
    "intimidation": "intimidate, intimidates", "investigation": "investigate, investigates",
    "persuasion": "persuade, persuades",
    "stealth": "sneaks, sneak past, sneaks past, sneak by, sneaks by, stealths",
    **{score: name.lower() for score, name in ABILITY_NAMES.items()},
}  # fmt: skip
# Senses whose members differ, each with its phrases.
KINDS: dict[str, dict[str, str]] = {
    sense: {m: f"{m}, {_OTHER_NAMES[m]}" if m in _OTHER_NAMES else m for m in members}
    for sense, members in (
        ("type", DAMAGE_TYPES),
        ("condition", CONDITIONS),
        ("score", tuple(ABILITY_NAMES)),
        ("skill", tuple(SKILLS)),
    )
} | {"class": {name: f"as {name}, as a {name}, in {name}" for name in HIT_DIE_OF}}

# Any of these ways to move, with "in" or "out", brings a newcomer: a zombie shambles in.
_COMING = (
    "walk", "run", "rush", "charge", "crawl", "climb", "swoop", "drop", "step", "wander", "pour",
    "come", "jump", "leap", "stumble", "lumber", "shamble", "storm", "march", "slither", "skitter",
    "barge", "sneak", "creep", "spill", "pop", "crash", "burst", "stomp", "lope",
)  # fmt: skip
SENSES["arrives"] += ", rise, rises, flies in, fly in, " + ", ".join(
    f"{verb}{ending} {way}"
    for verb in _COMING
    for ending in ("", "es" if verb.endswith("h") else "s")
    for way in ("in", "out", "down")
)
SENSES["inside"] += "".join(
    f", {verb} {whose} turn {place}"
    for verb in ("starts", "begins", "ends", "start", "begin", "end", "started", "began", "ended")
    for whose in ("its", "his", "her", "their")
    for place in ("in", "inside", "within")
)
# Labels with no rules of their own, for the DM to remember.
KINDS["label"] = {
    "Surrendered": "surrendered, surrenders, surrender, gives up, give up, yields",
    **{word.capitalize(): word for word in (
        "flying", "fleeing", "cursed", "marked", "disarmed", "silenced", "dazed", "bleeding",
        "diseased", "swallowed", "mounted", "drunk", "gagged", "confused", "hidden", "turned",
        "slowed", "sapped",
    )},
}  # fmt: skip

# The words that can be cut short, and the fewest letters that stand for each. Rare words leave
# single letters to common ones.
_CUTS = {
    1: "heal temp attacks save next undo wait roll melee ranged other half ko minutes hours rounds"
    " days initiative kit rest long short until advantage disadvantage level",
    2: "add adamantine critical due end far for legendary magical near none show silvered skip"
    " stable start revive max set spend hide help keep natural exhaustion cover",
    3: "copy damage effect nonmagical redo remove secret regain replace rolled successes failures"
    " resists ongoing bonus anyway check recharge surprised",
    4: "concentrate",
}
LEAST: dict[str, int] = {
    **{word: letters for letters, words in _CUTS.items() for word in words.split()},
    **dict.fromkeys((*DAMAGE_TYPES, *CONDITIONS), 1),
    **dict.fromkeys(SKILLS, 3),
    **{name.lower(): 4 for name in ABILITY_NAMES.values()},
    "medicine": 2,
}
# All that these letters can mean, beside names: just after an amount, and anywhere else.
AFTER_AN_AMOUNT: dict[str, tuple[str, ...]] = {
    "h": ("half", "heal", "hours"),
    "r": ("radiant", "ranged", "rounds"),
    "s": ("slashing",),
    "t": ("thunder", "temp"),
}
ELSEWHERE: dict[str, tuple[str, ...]] = {
    "h": ("heal",),
    "r": ("roll", "rest", "restrained"),
    "s": ("save", "short", "stunned"),
    "t": ("temp",),
}

# Any other form of these verbs will do: restoring, dismisses.
INFLECTED = (
    "damage", "takes", "loses", "deals", "gives", "gains", "heal", "regain", "stable", "revive",
    "kill", "attacks", "shoots", "hits", "misses", "uses", "end", "drops", "remove", "clear",
    "stands", "spend", "rest", "falls", "throws", "casts", "moves", "leaves", "wakes", "freed",
    "off", "dead", "roll", "inside", "arrives", "full",
)  # fmt: skip

# What follows these is free text: all of it, or as far as one of the words given.
TAKES_TEXT: dict[str, tuple[str, ...]] = {
    "add": (),
    "rename": (),
    "comment": (";",),
    "load": (),
    "note": (),
    "open_note": (),
    "rule": (),
    "what_is": (),
    "concentrate": ("secret", ",", ";"),
    "effect": (
        "until", "for", "by", "save", "ac", "resists", "bonus", "ongoing", "magical", "nonmagical",
        "legendary", "secret", "on", ",", ";", *ABILITY_NAMES,
    ),
}  # fmt: skip

SIDES: dict[str, str] = {
    "party": "party, allies, group, team",
    "heroes": "heroes, pcs, players, characters, pc, player, hero",
    "foes": "foes, enemies, monsters, baddies, mobs, foe, enemy, hostiles",
    "all": "all, everyone, everybody",
}
QUANTIFIERS = frozenset({"all", "each", "every", "both", "whole", "entire"})
# A line that begins with one of these asks something.
ASKING = frozenset({
    "is", "are", "was", "were", "does", "did", "can", "could", "will", "would", "should", "has",
    "have", "what", "whats", "who", "whos", "whose", "how", "why", "when", "where", "which",
})  # fmt: skip
# After "could you" or "can we", these make it a request.
ASKED_OF_THE_BAR = frozenset({
    "add", "apply", "award", "clear", "deal", "do", "end", "get", "give", "go", "have", "heal",
    "knock", "look", "make", "mark", "move", "note", "put", "remove", "roll", "set", "show",
    "start", "subtract", "take", "undo",
})  # fmt: skip
# After "have the goblins", these make it an order.
ORDERED = frozenset({
    "attack", "bite", "cast", "claw", "dash", "dodge", "drink", "fire", "flee", "hide", "make",
    "roll", "shoot", "swing", "take", "throw", "use",
})  # fmt: skip
# Between two numbers or two names, these take the first one back.
CORRECTING = frozenset({
    "no wait", "wait", "no", "i mean", "i meant", "sorry", "sorry i mean", "make that", "or rather",
    "actually", "oops", "correction", "scratch that",
})  # fmt: skip
NUMBERS: dict[str, int] = {
    word: number
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen"  # noqa: SIM905
        " fourteen fifteen sixteen seventeen eighteen nineteen twenty".split()
    )
} | {
    "nought": 0,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
}
# What the table calls a kind of creature, and the start of the name that it stands for.
SLANG: dict[str, str] = {
    "gobbo": "gob", "gobbos": "gobs", "gobby": "gob", "gobbies": "gobs", "skelly": "skel",
    "skellie": "skel", "skellies": "skels", "skele": "skel", "zombo": "zomb",
    "pally": "palad",
}  # fmt: skip
ORDINALS: dict[str, int] = {
    word: number
    for number, word in enumerate(
        ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"), 1
    )
}

# Of the verbs for attacking, these mean all of a Multiattack. A stab is one attack.
WHOLE_ATTACK = ("att", "atk", "both", "all", "go", "gang", "swarm", "charge", "rush")
# The natural weapon that a verb suggests, by how the verb begins.
SUGGESTS: dict[str, tuple[str, ...]] = {
    "Claw": ("swip", "rak", "slash", "swat", "gash", "claw", "tear", "rip"),
    "Bite": ("gnaw", "chomp", "nip", "snap", "sink", "takes a bite"),
}
# Any of these will do for a monster that has only one attack, such as a dragon's Rend.
NATURAL_ATTACKS = ("Bite", "Claw", "Slam", "Gore", "Sting")
# These stand for any weapon whose name ends so.
WEAPON_KINDS = ("bow", "sword", "axe", "club", "hammer", "staff")
# What the table calls an ability, where that isn't a form of its name.
NICKNAMES: dict[str, str] = {
    "Grapple": "grab, tackle, wrestle",
    "Shove": "push, trip",
    "Escape": "break free, broke free, break out, break loose, wriggle free, struggle,"
    " break the grapple, get free, get out",
    "Unarmed Strike": "punch, kick, headbutt",
    "Divine Smite": "smite",
    "Opportunity Attack": "aoo, oa, opp attack, op attack, attack of opportunity",
    "Vicious Mockery": "mock, viciously mock, insult, taunt, vm",
    "Healing Word": "hw",
    "Cure Wounds": "cw, cure",
    "Moonbeam": "beam",
    "Hunter's Mark": "hm, marks",
    "Scorching Ray": "rays",
    "Second Wind": "2nd wind",
    "Off-Hand Attack": "offhand, off hand",
    "Reckless Attack": "reckless, recklessly, goes reckless",
    "Claw": "scratch, talon",
    "Claws": "scratch, talon",
    "Multiattack": "multi, full attack",
    "Bite": "bit, bitten, fang, teeth, jaws, maw",
    "Hide": "hid",
    "Help": "assist, aid",
    "Dash": "sprint",
    "Rage": "enrage",
    "Turn Undead": "turn the undead",
    "Turn the Unholy": "turn undead, turn the undead",
    "Wild Shape": "shapeshift, shift, transform, turn into, change into",
    "Leave Wild Shape": "revert, change back, shift back, turn back, back to normal, normal form,"
    " back to normal form, unshift",
    "Ready": "hold action, hold his action, hold her action, hold its action, hold their action",
    "Hypnotic Pattern": "hypno, hypnotize, hypnotise",
    "Spirit Guardians": "sg",
    "Guiding Bolt": "gb",
    "Stunning Strike": "stunning",
    "Flurry of Blows": "flurry, fob",
    "Faerie Fire": "fairy fire, faery fire",
    "Counterspell": "counter, cs",
    "Lay On Hands": "loh",
    "Magic Missile": "mm, missiles, darts",
    "Fireball": "fb",
    "Shortbow": "sb",
    "Shortsword": "ss",
    "Longbow": "lb",
    "Longsword": "ls",
    "Greatsword": "gs",
    "Greataxe": "ga",
    "Light Crossbow": "xbow",
    "Heavy Crossbow": "xbow",
    "Hand Crossbow": "xbow",
    "Misty Step": "bamf, bamf out",
    "Eldritch Blast": "eb, blast, beam",
    "Burning": "on fire, catches fire, ablaze",
    "Potion of Healing": "health potion, pot",
    "Bardic Inspiration": "inspire, bardic",
    "Legendary Resistance": "legendary resist, leg res",
    "Fire Breath": "breath weapon",
}
