"""The widget's proof that a view showed this form, with these options, to whoever holds it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from formfill.conf import config
from formfill.faults import logger
from formfill.schema import Adapter, Source

SALT = "formfill.tokens"


class TokenError(Exception):
    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Token:
    key: str
    language: str
    digests: Mapping[str, str]

    def narrow(self, source: Source) -> Source:
        """The source without the fields that the page lacked, or showed with other options."""
        absent = [name for name in source.adapters if name not in self.digests]
        differing = [
            name
            for name, adapter in source.adapters.items()
            if name in self.digests and self.digests[name] != _digest(adapter)
        ]
        if differing:
            logger.warning(
                "Form %s: not filling %s, whose options on the page were not those of the form that "
                "for_request(request) built. Override that class method to build the form as your view does.",
                source.key,
                ", ".join(differing),
            )
        return source.without([*absent, *differing])


def issue(source: Source) -> str:
    digests = {name: _digest(adapter) for name, adapter in source.adapters.items()}
    language = get_language() or settings.LANGUAGE_CODE
    return signing.dumps([source.key, language, digests], salt=SALT, compress=True)


def read(text: str, key: str) -> Token:
    """Raises `TokenError` unless this site issued the token, lately, for the form with this key."""
    try:
        token = Token(*signing.loads(text, salt=SALT, max_age=timedelta(hours=config().TOKEN_HOURS)))
    except signing.SignatureExpired:
        raise TokenError(_("This page has expired. Reload it to fill in more."), "token_expired") from None
    except (signing.BadSignature, UnicodeError):
        token = None
    if token is None or token.key != key:
        raise TokenError(_("The token is not valid for this form."), "token_invalid")
    return token


def _digest(adapter: Adapter) -> str:
    # Keyed, because anyone can read a token and a query's parameters are easy to guess.
    fingerprint = adapter.fingerprint()
    return fingerprint and salted_hmac(SALT, fingerprint, algorithm="sha256").hexdigest()[:16]
