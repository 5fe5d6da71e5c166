import re

import pytest

from companion.importing import read_roster
from protocol import limits
from protocol.errors import Refusal
from protocol.sheets import Creature, D20Sheet, D20Weapon, TftWeapon
from tests.samples import ROOT, SAMPLES, SRD, needs_srd

CLEAN = "name,ac,attack,bonus,damage\nCafé Ogre,11,Club,6,2d8+4\nCafé Ogre,11,Stone,-1,1d4-1\n"
OGRE = Creature("Café Ogre", D20Sheet(11, attacks=[D20Weapon("Club", 6, "2d8+4"), D20Weapon("Stone", -1, "1d4-1")]))


def sheets(file):
    return {creature.name: creature.sheet for creature in read_roster(file.read_bytes()).creatures}


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman")),
        *(CLEAN.replace(",", separator).encode() for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", ending).encode() for ending in ("\r\n", "\r", "\n\n,,,,\n", ",\n")),
        f"Monsters of the Deep,,,,\n\n{CLEAN}".encode(),
        f"sep=;\n{CLEAN.replace(',', ';')}".encode(),
        CLEAN.replace("name,ac,attack,bonus,damage", "Monster,Armor Class,WEAPON,To Hit,Dmg").encode(),
        CLEAN.replace(",6,", ",+6,").replace("-", "−").encode(),
        CLEAN.replace("\nCafé Ogre,11,Stone", "\n,,Stone").encode(),
        CLEAN.replace("2d8+4", "13 (2d8 + 4)").replace(",11,", ",11.0,").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    assert read_roster(data).creatures == [OGRE]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace(",6,", ",six,"), 'Row 2: the bonus is "six"'),
        (CLEAN.replace("11,Stone", "12,Stone"), "ac 12 here and 11 in row 2"),
        (CLEAN.replace("1d4-1", "4-Jan"), 'Row 3: the damage is "4-Jan", which looks like a date'),
        (CLEAN.replace("1d4-1", "2-6"), "names no dice"),
        (CLEAN.replace("Stone", "Club"), 'Row 3: "Café Ogre" has another attack named'),
        (CLEAN.replace("Stone", "Stone, big"), "Row 3: it has 6 cells under 5 headings"),
        (CLEAN.replace("Stone", '"Stone'), "a quote is left open"),
        (CLEAN.replace(",ac,", ",size,"), 'Row 1: no column is headed "ac"'),
        (CLEAN.replace("damage", "to hit"), "both give the bonus"),
        ("", "empty"),
        ("PK\x03\x04", "workbook"),
        ('[{"name": "Rat",\n "armor_class": 10,}]', "Line 2"),
        ('[{"name": "Rat"}]', 'Monster 1, "Rat": Object missing required field `armor_class`'),
    ],
)
def test_a_bad_or_ambiguous_file_names_the_place_and_the_cause(text, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read_roster(text.encode())


def test_too_many_figures_are_refused():
    rows = "".join(f"Rat {number},10\n" for number in range(limits.IMPORTED_FIGURES + 1))
    with pytest.raises(Refusal, match="5,000 figures at most"):
        read_roster(f"name,ac\n{rows}".encode())


def test_the_fantasy_trip_has_its_own_columns():
    found = sheets(SAMPLES / "tft.csv")
    assert (found["Bryn"].st, found["Bryn"].armor, found["Bryn"].armor_penalty, found["Bryn"].shield) == (12, 2, 2, 1)
    assert found["Zoë the Grey"].attacks == [
        TftWeapon("Spark", "missile_spell", "1d6-2", 1),
        TftWeapon("Stumble", "spell", "", 2),
    ]


def test_the_irregular_parts_of_the_monster_format():
    found = sheets(SAMPLES / "monsters.json")
    lurker, duelist = found["Bog Lurker"], found["Café Duelist"]
    assert [attack.damage for attack in lurker.attacks] == ["1d8+2 piercing + 1d6 acid", "1 slashing"]
    assert lurker.multiattacks[0].attacks == ["Bite", *["Claw (Bog Form Only)"] * 2]
    assert (duelist.ac, [attack.damage for attack in duelist.attacks]) == (
        15,
        ["1d8+3 slashing", "1d4-1 bludgeoning", ""],
    )
    assert [choice.attacks for choice in duelist.multiattacks] == [["Sabre", "Sabre", "Cup"], ["Cup", "Cup"]]
    assert (len(found["Knot of Eels"].multiattacks[0].attacks), found["Pond Skater"].attacks) == (5, [])


@needs_srd
def test_every_srd_monster_is_read():
    found = sheets(SRD)
    assert (len(found), sum(len(sheet.attacks) for sheet in found.values())) == (334, 533)
    assert found["Adult Red Dragon"].multiattacks[0].attacks == ["Bite", "Claw", "Claw"]
    assert found["Ogre"].attacks[0] == D20Weapon("Greatclub", 6, "2d8+4 bludgeoning")


def test_the_examples_in_the_docs_are_read_without_a_note():
    examples = re.findall(r"```csv\n(.*?)```", (ROOT / "docs/rosters.md").read_text(encoding="utf-8"), re.DOTALL)
    rosters = [read_roster(example.encode()) for example in examples]
    assert [(len(roster.creatures), roster.warnings) for roster in rosters] == [(1, []), (2, [])]
