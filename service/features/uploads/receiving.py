"""A request's files, streamed into a folder that is removed afterwards."""

import asyncio
import re
import shutil
import tempfile
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from graph.errors import BadRequestError, EvigraphError
from loaders.reading.messages import quoted, system_cause
from service.api.threads import in_thread

# The part that holds what is to be loaded.
FILE = "file"
_MOST_FILES = _MOST_FIELDS = 200
_LONGEST_FIELD = 4096
_LONGEST_NAME = 255
_PLAIN_NAME = re.compile(r"(?![.~])[^/\\\x00-\x1f\x7f-\x9f]+")


class BusyError(EvigraphError):
    code = "OVERLOADED"


@dataclass
class Upload:
    # It holds the files under their own names, and nothing else.
    folder: Path
    # Their names, by the part that each came in.
    files: dict[str, list[str]] = field(default_factory=dict)
    fields: list[tuple[str, str]] = field(default_factory=list)

    def new_file(self, part: str, name: str) -> Path:
        """A loader takes the name as a location, so it must be one that leads nowhere else."""
        if not (_PLAIN_NAME.fullmatch(name) and name.strip() and len(name.encode()) <= _LONGEST_NAME):
            raise BadRequestError(
                f"{quoted(name)} is not a plain file name, such as result.json. It may not start with a "
                f"dot or a tilde, hold a slash or a line break, or be longer than {_LONGEST_NAME} bytes."
            )
        if (path := self.folder / name).exists():
            raise BadRequestError(f"Two files are named {name}. Rename one.")
        self.files.setdefault(part, []).append(name)
        return path


@asynccontextmanager
async def empty_upload() -> AsyncIterator[Upload]:
    with _keeping():
        top = Path(tempfile.mkdtemp(prefix="evigraph-upload-"))
    try:
        # A list of rents that names no cloud is called after its folder.
        upload = Upload(top / "uploaded")
        with _keeping():
            upload.folder.mkdir()
        yield upload
    except asyncio.CancelledError:
        # The server is stopping, and would not wait for a thread.
        shutil.rmtree(top, ignore_errors=True)
        raise
    finally:
        await in_thread(lambda: shutil.rmtree(top, ignore_errors=True))


def is_multipart(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/form-data")


async def take_body(request: Request, upload: Upload, name: str) -> None:
    with _keeping(), upload.new_file(FILE, name).open("wb") as file:
        async for chunk in request.stream():
            await in_thread(file.write, chunk)


async def take_parts(request: Request, upload: Upload, of_files: Collection[str]) -> None:
    """`of_files` names the parts that may hold a file."""
    if not is_multipart(request):
        raise BadRequestError("Send the form as multipart/form-data.")
    parser = _WholeForm(
        request.headers,
        request.stream(),
        max_files=_MOST_FILES,
        max_fields=_MOST_FIELDS,
        max_part_size=_LONGEST_FIELD,
    )
    with _keeping():
        try:
            form = await parser.parse()
        except MultiPartException as error:
            raise BadRequestError(f"The body cannot be read. {error.message}") from None
        try:
            upload.fields = [(name, text) for name, text in form.multi_items() if isinstance(text, str)]
            if not parser.has_ended:
                raise BadRequestError("The body is cut short, so none of it was taken. Send it again.")
            for name, part in form.multi_items():
                # A browser sends a nameless, empty file where none was chosen.
                if isinstance(part, UploadFile) and (part.filename or part.size):
                    if name not in of_files:
                        raise BadRequestError(
                            f"A file goes in a part named {' or '.join(of_files)}, not {quoted(name)}."
                        )
                    await in_thread(_save, part, upload.new_file(name, part.filename or ""))
        finally:
            await form.close()


class _WholeForm(MultiPartParser):
    """Starlette drops a last part that is cut short, and says nothing."""

    has_ended = False

    def on_end(self) -> None:
        self.has_ended = True


def _save(part: UploadFile, path: Path) -> None:
    with path.open("wb") as file:
        shutil.copyfileobj(part.file, file)


@contextmanager
def _keeping() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BusyError(f"The server cannot keep the upload: {system_cause(error)}.") from None
