from formfill.engine.cues import Naming
from formfill.engine.lexicon import SHORTEST_ENDING, WordClass
from formfill.engine.profile import Profile
from formfill.engine.schema import Field, Kind, Schema
from formfill.engine.tokens import Tokens

FIELDS = (
    Field("day", Kind.DATE, "Date"),
    Field("due", Kind.DATE, "Due date"),
    Field("b", Kind.TEXT, "Bowsprit"),
)
PROFILE = Profile(Schema(FIELDS, "en"))


def cues(text):
    tokens = Tokens([text])
    found = PROFILE.spotter.find(tokens).cues
    rows = zip(found.starts, found.ends, found.namings.tolist(), strict=True)
    return {" ".join(tokens.words[start:end]): namings for start, end, namings in list(rows)[1:-1]}


def test_the_longest_phrase_names_its_field_and_a_part_of_it_only_hints():
    assert cues("Due date") == {"due date": [Naming.PARTIAL, Naming.LABEL, Naming.NONE]}


def test_a_label_may_be_misspelled_at_either_end():
    nearly = [Naming.NONE, Naming.NONE, Naming.NEARLY]
    assert cues("bowspirt, owsprit, bowler") == {"bowspirt": nearly, "owsprit": nearly}


def test_a_cue_is_found_whatever_its_spacing_but_not_across_a_line():
    due = [Naming.PARTIAL, Naming.LABEL, Naming.NONE]
    assert cues("Bow-sprit") == {"bow sprit": [Naming.NONE, Naming.NONE, Naming.LABEL]}
    assert cues("due-date") == {"due date": due}
    assert cues("Due\ndate")["date"][0] == Naming.LABEL


def test_a_phrase_written_as_one_word_keeps_its_classes():
    tokens = Tokens(["abudhabi"])
    assert PROFILE.spotter.find(tokens).classes[tokens.first[0]] & WordClass.CITY


def test_a_word_has_the_classes_of_its_phrase():
    tokens = Tokens(["Abu Dhabi", "Dhabi"])
    classes = PROFILE.spotter.find(tokens).classes
    assert [bool(classes[last - 1] & WordClass.CITY) for last in tokens.last] == [True, False]


def test_no_ending_of_a_compound_is_too_short_to_be_looked_up():
    known = PROFILE.lexicon.known
    assert min(map(len, known.street_endings + known.job_endings)) >= SHORTEST_ENDING
