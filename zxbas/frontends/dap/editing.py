"""Keeping the running program and the editor's text the same, whichever of them is edited."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from zxbas.debugger.editing.sources import is_same_program
from zxbas.debugger.expressions import CommandError
from zxbas.frontends.dap.messages import Client
from zxbas.frontends.dap.sources import ShownSources
from zxbas.play.session import Session
from zxbas.problems import LoadError


class EditedText:
    def __init__(
        self, session: Session, sources: ShownSources, client: Client, on_edit: Callable[[], None]
    ) -> None:
        self._session, self._sources, self._client = session, sources, client
        self._on_edit, session.on_edit = on_edit, self._note_edit
        # Edits to a tape, at the Spectrum's prompt, or with an editor that does not take them.
        # The session keeps those in a file of its own.
        self.is_ahead_of_file = False

    def _note_edit(self) -> None:
        self.is_ahead_of_file |= self._session.files.typed.keeps_edits
        self._on_edit()

    @contextmanager
    def _kept_by_the_editor(self) -> Iterator[None]:
        typed = self._session.files.typed
        typed.keeps_edits = False
        try:
            yield
        finally:
            typed.keeps_edits = True

    @property
    def follows_file(self) -> bool:
        source = self._session.debugger.source
        return self._sources.is_text_file(source) and not self.is_ahead_of_file

    def take_from_editor(self) -> None:
        """The program goes on from where it is, with the file's text as it is now."""
        source = self._session.debugger.source
        if self.follows_file and (text := self._sources.text_of(source)) != source.text:
            try:
                with self._kept_by_the_editor():
                    self._session.edit(text)
            except LoadError as error:
                self._client.say_why_not(error)
                raise CommandError("mend the listing's error first") from None

    @contextmanager
    def giving_to_editor(self) -> Iterator[None]:
        """An edit that is made meanwhile is made in the editor too, if it has the file open."""
        session, source = self._session, self._session.debugger.source
        before = self._sources.open_text(source)
        # A program that has taken the file's place, after NEW or LOAD, must not replace its text.
        held = session.debugger.edits.in_memory.program
        is_the_file = self.follows_file and is_same_program(source.program, held, with_pokes=False)
        if before is None or not source.path or source.is_bundled or not is_the_file:
            yield
            return
        self.take_from_editor()
        with self._kept_by_the_editor():
            yield
        after = session.debugger.source.text
        self._sources.expect_text(source.path, before, after)
        self._client.tell("zxbas/edited", path=str(source.path), before=before, after=after)
