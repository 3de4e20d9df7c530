"""A set as files: a track's folder, zipped or loose. Nothing here touches the database."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from pathlib import PureWindowsPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from quiz.bank.content import QuestionContent, TrackContent
from quiz.bank.files import MOST_BYTES, BankFileError, read_index, read_question
from quiz.bank.writing import write_index, write_question
from quiz.common.tracks import INDEX

MOST_FILES = 200
MOST_IN_ALL = 10_000_000  # bytes, unzipped
_LITTER = ("thumbs.db", "desktop.ini")


class SetFilesError(ValueError):
    """Everything that is wrong with a set's files, a sentence for each."""

    def __init__(self, problems: Iterable[object]) -> None:
        self.problems = [str(each) for each in problems]
        super().__init__("\n".join(self.problems))


class SetFiles(NamedTuple):
    track: TrackContent
    questions: dict[str, QuestionContent]  # by their files' names, less `.toml`


def zipped(files: SetFiles, folder: str) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{folder}/{INDEX}", write_index(files.track))
        for slug, question in files.questions.items():
            archive.writestr(f"{folder}/questions/{slug}.toml", write_question(question))
    return buffer.getvalue()


def read_set(sent: Iterable[tuple[str, bytes]], beliefs: Mapping[str, str]) -> SetFiles:
    """From files' names and contents. With no index, `beliefs` are the misconceptions."""
    try:
        files = _by_name(sent)
        index = read_index(files.pop(INDEX), INDEX) if INDEX in files else None
    except BankFileError as error:
        raise SetFilesError([error]) from error
    tomls = {name.removesuffix(".toml"): files[name] for name in files if name.endswith(".toml")}
    if index:
        listed = [each for each in index.questions if isinstance(each, str)]
        problems = [f'{INDEX}: questions: "{n}" has no {n}.toml.' for n in listed if n not in tomls]
        problems += (f'{INDEX}: questions: "{n}" isn\'t listed.' for n in tomls if n not in listed)
    else:
        index = TrackContent(1, "Imported questions", "", tuple(sorted(tomls)), dict(beliefs))
        others = (name for name in files if not name.endswith(".toml"))
        problems = [f"{name}: Expected a .toml file, or a .zip of them." for name in others]
        problems += [] if files else ["There are no question files in that."]
    questions = {}
    for slug, data in tomls.items():
        try:
            questions[slug] = read_question(
                data, f"{slug}.toml", index.misconceptions, in_track=False
            )
        except BankFileError as error:
            problems.append(str(error))
    if problems:
        raise SetFilesError(problems)
    return SetFiles(index, questions)


def _by_name(sent: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """Folders and capitals are ignored, as people and their zip tools arrange them differently."""
    files: dict[str, bytes] = {}
    room = MOST_IN_ALL
    for path, data in sent:
        is_zip = path.lower().endswith(".zip") or data.startswith(b"PK\x03\x04")
        for inner, contents in _unzipped(path, data) if is_zip else [(path, data)]:
            name, room = PureWindowsPath(inner).name.lower(), room - len(contents)
            if name in files:
                raise BankFileError(name, "", "It is there twice. Import one set at a time.")
            if len(files) >= MOST_FILES or room < 0:
                limits = f"{MOST_FILES} files and {MOST_IN_ALL // 10**6} MB"
                raise BankFileError(path, "", f"An import takes at most {limits}.")
            files[name] = contents
    return files


def _unzipped(path: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            for entry in filter(_is_wanted, archive.infolist()):
                # Other methods unpack a whole file however little of it is asked for.
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.flag_bits & 1:
                    raise NotImplementedError
                with archive.open(entry) as file:
                    yield entry.filename, file.read(MOST_BYTES + 1)
    except NotImplementedError as error:
        problem = "It has a password or unusual compression. Zip it again without."
        raise BankFileError(path, "", problem) from error
    except (BadZipFile, EOFError, OverflowError, ValueError, zlib.error) as error:
        raise BankFileError(path, "", "It isn't a zip file, or is cut off or damaged.") from error


def _is_wanted(entry: ZipInfo) -> bool:
    """Not a folder, nor what an operating system or an editor leaves in one."""
    path = PureWindowsPath(entry.filename.lower())
    hidden = any(part.startswith((".", "__macosx")) and part != ".." for part in path.parts)
    return not (hidden or path.name in _LITTER or entry.filename.endswith(("/", "\\")))
