"""A player who sits down with a key, and signs whatever can be signed."""

from app.runtime.signatures import public_hex
from tests.audit.recording import key_of, signature_for
from tests.support.api import Caller, ok

UNSIGNED = ("add_bot", "remove_seat", "leave")


class Signer(Caller):
    @property
    def key(self):
        return public_hex(key_of(self.name))

    def via(self, api):
        return Signer(api.http, self.token, self.id, self.name)

    @property
    def without_key(self):
        """Whoever has only its token."""
        return Caller(self.http, self.token, self.id, self.name)

    def create(self, game="plaga", **settings):
        return super().create(game, **{"key": self.key} | settings)

    def join(self, code, **body):
        return super().join(code, **{"key": self.key} | body)

    def accept(self, match):
        body = {"key": self.key, "entropy": f"luck of {self.key[:8]}"}
        return ok(self.post(f"/v1/matches/{match}/join", body))

    def signed(self, match, command, seat=None, version=None):
        """The rest of the body for this command."""
        view = self.view(match, seat=seat, version=version)
        acting = view["host"] if view["you"] is None else view["you"]
        command = {"type": command} if isinstance(command, str) else command
        given = match, acting, view["version"], view["hash"], command
        signature = signature_for(key_of(self.name), *given)
        return {"seat": seat, "expected_version": view["version"], "signature": signature}

    def send(self, match, command, key=None, **envelope):
        kind = command if isinstance(command, str) else command["type"]
        if kind not in UNSIGNED and "signature" not in envelope:
            envelope |= self.signed(
                match, command, envelope.get("seat"), envelope.get("expected_version")
            )
        return super().send(match, command, key, **envelope)


def signers(api, *names):
    made = map(api.player, names)
    return [Signer(each.http, each.token, each.id, each.name) for each in made]
