import math
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from rules import limits
from rules.datatypes import to_json
from rules.engine.explain import Explainer
from rules.errors import Refused
from rules.formula.checker import Checker
from rules.formula.syntax import parse
from rules.offline import sheet_of
from tests.commands.helpers import item
from tests.rulesets.heroes import hero

ITEMS = [item("dagger", state="held", quantity=2), item("club"), item("maul", state="left")]


def worked_out(formula):
    sheet = hero(fighter=3, picks={"skills": "stealth"}, items=ITEMS)
    Checker(sheet.ruleset).check(formula, None)
    return to_json(sheet.read(formula))


def as_a_players_modifier(formula, items=()):
    effects = [{"name": "Luck", "modifiers": [{"target": "initiative", "add": formula}]}]
    return sheet_of({"format": 1, "ruleset": "srd5", "name": "Tam", "effects": effects, "items": list(items)})


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1 + 2 * 3 - -4", 11),
        ("10 - 3 - 2", 5),
        ("12 / 3 / 2 × 3 − 1", 5),
        ("0.1 + 0.2 == 0.3 and 1 / 3 * 3 == 1", True),
        ("text(floor(-1 / 2), ceil(-1 / 2), abs(-2))", "-102"),
        ("10 [Base] + min(dex.mod, 1) [Dexterity]", 11),
        ("not 1 > 2 and (false or true)", True),
        ("if(level > 2, 'high', 'low')", "high"),
        ("if(damage == 0, 0, 1 / damage)", 0),
        ("1d6 + 1d6 + str.mod", "2d6+3"),
        ("d8 + 1 - 1", "1d8"),
        ("max(1d12, 2d6)", "2d6"),
        ("dice(level, sides(1d8))", "3d8"),
        ("mean(3d6)", 10.5),
        ("size(list('a', 'b', 'a', ''))", 2),
        ("'b' in list('a', 'b')", True),
        ("has(resource.action-surge) and not has(class.monk)", True),
        ("levels(class.fighter) + picked(skills.stealth)", 4),
        ("sum(i.load for i in carried)", 4),
        ("list(w.key for w in weapon if w.carried)", ["club", "dagger"]),
        ("any(w.key == 'club' for w in held)", False),
        ("min(a.weight for a in armor else 99)", 99),
    ],
)
def test_a_formula_gives(formula, expected):
    assert worked_out(formula) == expected


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("1 +", "At character 4: The formula ends too early"),
        ("1 $ 2", "At character 3: “$” does not belong"),
        ("2 ** 9", "does not belong"),
        ("str.mdo", "Did you mean “str.mod”?"),
        ("level-1", "put spaces around the minus"),
        ("open('file')", "There is no function “open”"),
        ("name.__class__", "There is no value"),
        ("1 + 'a'", "gives text"),
        ("1d6", "gives dice"),
        ("mean(1d6 * 1d6)", "cannot be multiplied"),
        ("floor(1, 2)", "takes 1"),
        ("if(1, 2, 3)", "true or false"),
        ("levels(class.pirate)", "There is no entry"),
        ("sum(1 for x in pockets)", "There is no collection"),
        ("initiative + 1", "initiative"),
        ("1 / damage", "divides by zero"),
        ("1" + " + 1" * limits.FORMULA_LENGTH, "at most 2,000 characters"),
        ("abs(" * 40 + "1" + ")" * 40, "nest at most 30"),
        ("999999999 * 999999999", "too large"),
        ("1 / 9999999 / 9999999", "too fine"),
        ("mean(9999d6)", "dice"),
        ("mean(dice(1, 99999))", "sides"),
    ],
    ids=lambda text: text[:30],
)
def test_a_formula_is_refused_with_its_cause(formula, words):
    with pytest.raises(Refused) as caught:
        as_a_players_modifier(formula)
    assert words in caught.value.message


def test_nested_loops_run_out_of_steps():
    items = [item("club", f"c{n}") for n in range(100)]
    assert as_a_players_modifier("sum(sum(1 for b in items) for a in items)", items).values["initiative"] == 100**2
    with pytest.raises(Refused, match="steps"):
        as_a_players_modifier(
            "sum(sum(sum(sum(1 for d in items) for c in items) for b in items) for a in items)", items
        )


def test_parsing_one_digit_leaves_pythons_shared_bytes_alone():
    assert [parse(str(digit)).value for digit in range(10)] == list(range(10))
    assert list(b"\x00") == [0]
    assert [bytes([byte])[0] for byte in range(256)] == list(range(256))


def arithmetic(random, depth):
    """A random formula, and its value by the standard library."""
    if depth == 0:
        number = random.choice(["0", "1", "2", "7", "12", "0.1", "2.5", "-3"])
        return random.choice([(number, Fraction(number)), ("str.mod", Fraction(3))])
    (left, a), (right, b) = (arithmetic(random, random.randrange(depth)) for _ in range(2))
    return random.choice(
        [
            (f"({left} + {right})", a + b),
            (f"({left} - {right} [Less])", a - b),
            (f"({left} * {right})", a * b),
            (f"({left} / {right})", a / b) if b else (f"-{left}", -a),
            (f"min({left}, {right})", min(a, b)),
            (f"max({left}, {right})", max(a, b)),
            (f"floor({left})", Fraction(math.floor(a))),
            (f"ceil({left})", Fraction(math.ceil(a))),
            (f"if({left} <= {right}, {right}, abs({left}))", b if a <= b else abs(a)),
        ]
    )


def test_random_arithmetic_is_exact():
    random, sheet = Random(1), hero()
    for _ in range(1000):
        formula, expected = arithmetic(random, 4)
        assert sheet.read(formula) == expected, formula


LEAVES = ["0", "1", "-1", "0.5", "999999999", "1d6", "0d0", "1000d1000", "'a'", "''", "true", "level", "name", "i.key"]
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "<", "==", "and", "in")),
    *(f"{name}({{}})" for name in ("-", "not ", "floor", "mean", "sides", "size", "text", "list")),
    *(f"{name}({{}}, {{}})" for name in ("min", "max", "dice", "text", "list")),
    *(f"{name}({{}} for i in items)" for name in ("sum", "min", "any", "list")),
    "if({}, {}, {})",
    "({} [Label])",
]


def anything(random, depth):
    form = random.choice(FORMS if depth else LEAVES)
    return form.format(*(anything(random, random.randrange(depth)) for _ in range(form.count("{}"))))


def test_any_text_is_worked_out_and_explained_or_refused():
    random, outcomes = Random(2), Counter()
    for _ in range(2000):
        formula = random.choice(["{}", "mean({})", "size(list(text({})))"]).format(anything(random, 3))
        if random.random() < 0.2:
            cut = random.randrange(len(formula))
            formula = (
                formula[:cut] + random.choice(["", "(", ")", "'", "[", ",", ".", "\n", "é", "\\"]) + formula[cut + 1 :]
            )
        try:
            sheet = as_a_players_modifier(formula, ITEMS)
        except Refused:
            outcomes["refused"] += 1
            continue
        outcomes["computed"] += 1
        terms = Explainer(sheet).terms("initiative")
        assert sum(term.value for term in terms if term.applied) == sheet.scope["initiative"], formula
    assert min(outcomes["refused"], outcomes["computed"]) > 100
