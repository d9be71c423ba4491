"""Who casts a spell and how, and from there to the damage, healing or attack dialog."""

from PySide6.QtWidgets import QCheckBox, QWidget

from rolegend_desktop.content.casting import (
    Caster,
    caster_numbers,
    casting_cost,
    missiles_at,
    parts_at,
    rounds_of,
    usual_slot,
)
from rolegend_desktop.content.limits import SpellUse
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS
from rolegend_desktop.content.names import words_of
from rolegend_desktop.content.spell_effects import (
    CANTRIP_UPGRADES,
    SpellEffect,
    condition_imposed,
    read_spell,
    save_called_for,
)
from rolegend_desktop.content.spells import Spell
from rolegend_desktop.model.abilities import Attack, Part, Save, parts_text
from rolegend_desktop.model.commands import AnyCommand, Batch, Concentrate, SetCondition, Spend
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import SaveEnds, Until
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, Ability, DamageType
from rolegend_desktop.ui.features.bestiary.remembered import campaign_key
from rolegend_desktop.ui.features.bestiary.who import WhoDropdown
from rolegend_desktop.ui.features.bestiary.window import Compendium
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import (
    Button,
    NumberField,
    Panel,
    column,
    holder,
    label,
    literal,
    row,
    shorten,
)
from rolegend_desktop.ui.session.draft import Draft

_NO_DC = "Type the caster’s save DC, so that the targets can roll."
_VERBS = {"damage": "Damage…", "heal": "Heal…", "temp": "Temporary HP…"}


def _captioned(caption: str, widget: QWidget) -> QWidget:
    return holder(column(label(caption, "caption"), widget, spacing=3))


def _leaves_an_effect(spell: Spell) -> bool:
    return spell.name in KNOWN_EFFECTS or condition_imposed(spell)[0] is not None


class CastPanel(Panel):
    def __init__(self, compendium: Compendium) -> None:
        super().__init__()
        self._compendium = compendium
        self._desk = compendium.desk
        self._spell: Spell | None = None
        self._effect: SpellEffect | None = None
        self._save: Ability | None = None
        self._granted: tuple[str, SpellUse, tuple[Spend, ...]] | None = None
        self.caster = WhoDropdown("Caster")
        self.level = Dropdown[int]("Level")
        self.type = Dropdown[DamageType]("Damage type")
        self.darts = Dropdown[int]("Darts at each target")
        self.modifier = NumberField("Spellcasting modifier")
        self.dc = NumberField("Save DC")
        self.bonus = NumberField("Spell attack bonus")
        for dropdown in (self.caster, self.level, self.type, self.darts):
            dropdown.setSizeAdjustPolicy(Dropdown.SizeAdjustPolicy.AdjustToContents)
        captions: dict[QWidget, str] = {
            self.caster: "Caster", self.level: "Cast at", self.type: "Type", self.darts: "Darts",
            self.modifier: "Modifier", self.dc: "Save DC", self.bonus: "To hit",
        }  # fmt: skip
        self._boxes = {widget: _captioned(text, widget) for widget, text in captions.items()}
        self.summary = label(role="headline", wrap=True)
        self.pays = QCheckBox()
        self.attack_button = Button("Roll the attack…", self.attack)
        self.pay_button = Button("Cast with no saves", self._only_pay)
        self.cast_button = Button("", self.cast, "primary", "Return")
        self.setLayout(
            column(
                self.summary,
                row(*self._boxes.values(), None),
                row(self.pays, None, self.attack_button, self.pay_button, self.cast_button),
                margin=12,
            )
        )
        self.caster.activated.connect(self._caster_chosen)
        self.level.activated.connect(self._level_chosen)
        for dropdown in (self.type, self.darts):
            dropdown.activated.connect(self._describe)
        self._numbers = self.modifier, self.dc, self.bonus
        for field in self._numbers:
            field.textEdited.connect(self._describe)
            field.returnPressed.connect(self.cast)

    @property
    def _who(self) -> Creature | None:
        return self.caster.creature(self._desk)

    def offer_casters(self) -> None:
        self.caster.offer(self._desk, self._desk.table.acting or self._desk.subject, "Nobody")
        self._caster_chosen()

    def prepare(self, caster: Creature, use: SpellUse, spends: tuple[Spend, ...]) -> None:
        self._granted = caster.id, use, spends
        self.caster.value = caster.id
        self._caster_chosen()

    def show_spell(self, spell: Spell | None) -> None:
        self._spell = spell
        self._effect = effect = read_spell(spell) if spell else None
        self._save = save_called_for(spell) if spell and not effect else None
        self.setVisible(spell is not None)
        if spell is None:
            return
        self.level.set_choices(
            {n: f"Level {n} slot" for n in range(spell.level, 10)}
            if spell.level
            else {n: f"Caster level {n}+" for n in (1, *CANTRIP_UPGRADES)}
        )
        self.level.value = self._usual_level(spell)
        self.type.set_choices({kind: kind.title() for kind in effect.types} if effect else {})
        for widget, wanted in (
            (self.level, spell.level or (effect and (effect.growth or effect.missile))),
            (self.type, effect and effect.types),
            (self.darts, effect and effect.missile and not effect.attack),
            (self.modifier, effect and effect.adds_modifier),
            (self.dc, self._save or (effect and effect.save)),
            (self.bonus, effect and effect.attack and self._who),
        ):
            self._boxes[widget].setVisible(bool(wanted))
        going_on = self._who and self._who.concentrating == spell.name
        self.pays.setChecked(not going_on or spell.name in KNOWN_EFFECTS)
        self._level_chosen()

    def cast(self) -> None:
        spell, effect, who = self._spell, self._effect, self._who
        if spell is None or not self._ready():
            return
        if effect is None:
            if self._save:
                self.call_for_saves()
            elif _leaves_an_effect(spell):
                self._bestow(spell)
            else:
                self._only_pay()
            return
        if effect.attack and who and who.kind == "monster":
            self.attack()  # A player rolls their own d20; the DM's creatures roll here.
            return
        draft = Draft(
            effect.mode,
            parts_text(self._parts()),
            attack=effect.attack,
            save=effect.save and Save(effect.save.ability, self.dc.value, effect.save.on_success),
            tags=("magical",) if effect.mode == "damage" else (),
            name=spell.name,
            attacker=who.id if who else None,
            first=self._first(),
            most_targets=self._most_targets(spell, effect),
        )
        self._compendium.accept()
        self._desk.open("damage", draft)

    def _only_pay(self) -> None:
        if self._spell and self._who and (first := self._first()):
            self._compendium.submit(Batch(f"{self._who.name} casts {self._spell.name}", first))

    def _most_targets(self, spell: Spell, effect: SpellEffect) -> int | None:
        if not effect.missile or effect.attack:
            return None
        return missiles_at(spell, effect, self.level.value) // self.darts.value

    def _lasting(self, spell: Spell) -> SetCondition:
        """What the spell leaves on its targets, as far as its name says."""
        who, combat = self._who, self._desk.table.combat
        condition, repeats = condition_imposed(spell)
        name = spell.name if spell.name in KNOWN_EFFECTS else condition
        if spell.concentration:
            name = name or spell.name  # A mark on those who fail, which goes with the spell.
            dc = self.dc.value
            ends = SaveEnds(self._save, dc) if repeats and self._save and dc is not None else None
            return SetCondition(add=name, save_ends=ends, caster=who.id if who else None)
        if rounds_of(spell) == 1 and who and combat:
            return SetCondition(add=name, until=Until(who.id, "start"))
        return SetCondition(add=name, rounds=rounds_of(spell))

    def _bestow(self, spell: Spell) -> None:
        who, draft, first = self._who, self._lasting(spell), self._first()
        targets = (who.id,) if who and spell.range == "Self" else self._desk.selection
        self._compendium.accept()
        self._desk.open("effects", targets, draft, first)

    def attack(self) -> None:
        spell, effect, who = self._spell, self._effect, self._who
        if not (spell and effect and effect.attack and who and self._ready()):
            return
        if self.bonus.value is None:
            self._ask_for(self.bonus, "Type the caster’s spell attack bonus.")
            return
        attack, first = (
            Attack(spell.name, self.bonus.value, self._parts(), effect.attack),
            self._first(),
        )
        self._compendium.accept()
        self._desk.open("attack", who.id, attack, first)

    def call_for_saves(self) -> None:
        spell, first = self._spell, self._first()
        if spell and self._who and self.dc.value is None:
            self._ask_for(self.dc, _NO_DC)
        elif spell:
            failure = self._lasting(spell)
            self._remember_numbers()
            self._compendium.accept()
            self._desk.open(
                "saves", self._save, self.dc.value, spell.name, first, failure, magical=True
            )

    def _ready(self) -> bool:
        effect = self._effect
        if effect and effect.adds_modifier and self.modifier.value is None:
            self._ask_for(self.modifier, "This spell adds the caster’s modifier. Type it.")
        elif effect and effect.save and self._who and self.dc.value is None:
            self._ask_for(self.dc, _NO_DC)
        else:
            self._remember_numbers()
            return True
        return False

    def _setting(self, who: Creature, field: NumberField) -> str:
        return campaign_key(self._desk, "casting", who.id, who.level, field.accessibleName())

    def _remember_numbers(self) -> None:
        """For a caster whose sheet doesn't give them, until the next level."""
        if who := self._who:
            for field, known in zip(self._numbers, caster_numbers(who), strict=False):
                if known is None and field.value is not None:
                    self._desk.remember(self._setting(who, field), field.value)

    def _ask_for(self, field: NumberField, message: str) -> None:
        self._compendium.show_error(message)
        field.setFocus()

    def _grant(self) -> tuple[SpellUse | None, tuple[Spend, ...]]:
        """What the stat block says of this spell, while it and its caster stay chosen."""
        if self._granted and self._spell and self._who:
            who, use, spends = self._granted
            if who == self._who.id and words_of(use.name) == words_of(self._spell.name):
                return use, spends
        return None, ()

    def _usual_level(self, spell: Spell) -> int:
        use, _ = self._grant()
        if spell.level:
            return (use and use.level) or usual_slot(self._who, spell)
        level = caster_numbers(self._who).level if self._who else 1
        return max(n for n in (1, *CANTRIP_UPGRADES) if n <= level)

    def _cost(self) -> tuple[Spend | Concentrate, ...]:
        if self._spell is None or self._who is None:
            return ()
        return casting_cost(self._who, self._spell, self.level.value, *self._grant())

    def _first(self) -> tuple[AnyCommand, ...]:
        return self._cost() if self.pays.isChecked() else ()

    def _parts(self) -> tuple[Part, ...]:
        spell, effect = self._spell, self._effect
        if spell is None or effect is None:
            return ()
        chosen = self.type.value if effect.types else None
        darts = 1 if effect.attack else self.darts.value
        return parts_at(spell, effect, self.level.value, self.modifier.value or 0, chosen, darts)

    def _caster_chosen(self) -> None:
        who = self._who
        for field, known in zip(
            self._numbers, caster_numbers(who) if who else Caster(), strict=False
        ):
            field.value = known
            if who and known is None:
                field.setText(self._desk.text(self._setting(who, field)))
        self.show_spell(self._spell)

    def _level_chosen(self) -> None:
        spell, effect = self._spell, self._effect
        most = missiles_at(spell, effect, self.level.value) if spell and effect else 1
        self.darts.set_choices({n: f"{n} of {most}" for n in range(most, 0, -1)})
        self._describe()

    def _describe(self) -> None:
        effect, who = self._effect, self._who
        cost = [
            f"spend {each.counter}" if isinstance(each, Spend) else "concentrate"
            for each in self._cost()
        ]
        text = ", ".join(cost)
        self.pays.setText(literal(shorten(text[:1].upper() + text[1:], 48)))
        self.pays.setAccessibleName(text or "Pay for the spell")
        self.pays.setVisible(bool(cost))
        self.summary.setText(
            self._summary(effect) if effect else "No dice to fill in: see the text"
        )
        rolls = bool(effect and effect.attack and who)
        by_monster = rolls and who is not None and who.kind == "monster"
        self.attack_button.setVisible(rolls and not by_monster)
        self.pay_button.setVisible(bool(self._save and cost))
        known = self._spell is not None and _leaves_an_effect(self._spell)
        verb = _VERBS[effect.mode] if effect else "Choose targets…" if known else "Cast"
        if self._save:
            verb = f"{ABILITY_NAMES[self._save]} saves…"
        self.cast_button.set_label("Roll the attack…" if by_monster else verb)
        self.cast_button.setEnabled(bool(effect or cost or known or self._save))

    def _summary(self, effect: SpellEffect) -> str:
        text = parts_text(self._parts())
        if effect.adds_modifier and self.modifier.value is None:
            text += " + the modifier"
        if effect.mode != "damage":
            return f"{text} {'temporary ' if effect.mode == 'temp' else ''}hit points"
        if effect.save and effect.save.ability:
            outcome = "half" if effect.save.on_success == "half" else "none"
            return f"{text} · {ABILITY_NAMES[effect.save.ability]} save for {outcome}"
        if effect.attack and self.darts.count() > 1:
            return f"{text} on a hit · {self.darts.count()} {effect.missile}s, an attack each"
        return f"{text} on a hit" if effect.attack else text
