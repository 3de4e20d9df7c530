import pytest
from hypothesis import given
from hypothesis import strategies as st

from quiz.bank.files import BankFileError, read_question, read_track
from tests.questions import PICK, VERDICT, edited, write_track

KNOWN = {"checked-once", "anything", "only-theirs"}


def read(text):
    return read_question(text if isinstance(text, bytes) else text.encode(), "q.toml", KNOWN)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (VERDICT, "format = 1", "format = 3", "format: This Fizzle reads files with `format = 1`"),
        (VERDICT, "level = 1", "level = ", "It isn't TOML. Invalid value (at line 4"),
        (VERDICT, "format = 1", 'format = "1"', "`format = 2`, without quotation marks"),
        (VERDICT, "level = 1", "level =\xa01", "The character there is no-break space."),
        (VERDICT, '"Samples"', "“Samples”", "The character there is left double quotation mark."),
        (
            VERDICT,
            '"verdict"',
            '"Verdict"',
            "'Verdict'. Expected one of pick, verdict, select, number",
        ),
        (VERDICT, 'why = "They are gone."', "", "options[1].why: An option has to be explained."),
        (VERDICT, "level = 1", 'level = 1\noverride = "So."', "override: In a track the engine's"),
        (VERDICT, VERDICT, "# Nothing yet", "It is empty."),
        (VERDICT, "level = 1", "level = 7", "level: Invalid enum value 7"),
        (VERDICT, "level = 1", "level = 1\nlevle = 1", "unknown field `levle`"),
        (VERDICT, 'prompt = "What now?"', "", "missing required field `prompt`"),
        (VERDICT, '"A sample verdict"', '" "', "title: Expected some text on one line"),
        (VERDICT, '"608.2b"', '"CR 608"', 'rules[2]: Expected a rule number such as "115.7a"'),
        (VERDICT, '"resolution"', '"resolve"', "requests.murder.ask: Invalid enum value"),
        (VERDICT, '"shroud"', '"shrouded"', "options[3].claims[1].reason: Invalid enum value"),
        (VERDICT, '"anything"', '"Any Thing"', "options[3].misconception: Expected a name made"),
        (VERDICT, '"anything"', '"other"', 'options[3].misconception: "other" isn\'t among'),
        (VERDICT, 'misconception = "anything"', "", "options[3].misconception: A wrong option"),
        (VERDICT, 'request = "murder"', 'request = "x"', "options[1].claims[1].request: There is"),
        (VERDICT, "right = false", "right = true", "options: A verdict question has one right"),
        (VERDICT, 'text = "It resolves."', "", "options[2].text: An option of a verdict question"),
        (
            VERDICT,
            "[[options]]",
            '[requests.idle]\nlabel = "x"\nask = "ward"\nobject = "#4"\n[[options]]',
            "requests.idle: No option makes a claim",
        ),
        (PICK, 'target = "#3"', 'target = "#1"', 'options: "#1" is there twice'),
        (PICK, '"options"', '"choice"', "requests: A pick question has one request"),
        (PICK, "right = true", 'right = true\ntext = "x"', "options[1].text: An option of a pick"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_told_with_its_file_and_field(text, old, new, message):
    with pytest.raises(BankFileError, match=r"^q\.toml: ") as caught:
        read(edited(text, old, new))
    assert message in str(caught.value)


def test_a_file_saved_on_windows_reads_the_same():
    assert read(VERDICT.replace("\n", "\r\n").encode("utf-8-sig")) == read(VERDICT)


def test_another_encoding_is_refused_rather_than_misread():
    with pytest.raises(BankFileError, match="Save it as UTF-8"):
        read(VERDICT.encode("cp1252"))


@given(st.integers(0, len(VERDICT)), st.integers(0, 40), st.text(max_size=8))
def test_a_damaged_file_is_read_or_refused(start, length, insert):
    try:
        question = read(VERDICT[:start] + insert + VERDICT[start + length :])
    except BankFileError as error:
        assert str(error).startswith("q.toml: ")
    else:
        assert any(option.right for option in question.options)


def test_a_question_that_its_track_doesnt_list_is_reported(tmp_path):
    folder = write_track(tmp_path, one=VERDICT)
    (folder / "questions/two.toml").write_text(PICK, "utf-8")
    with pytest.raises(BankFileError, match=r'track\.toml: questions: "two" isn\'t listed'):
        read_track(folder)


def test_a_listed_question_with_no_file_is_reported(tmp_path):
    folder = write_track(tmp_path, one=VERDICT)
    (folder / "questions/one.toml").unlink()
    with pytest.raises(BankFileError, match=r"one\.toml: It can't be read"):
        read_track(folder)
