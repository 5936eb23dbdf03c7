"""The widget's proof that a view showed this form, with these options, to whoever holds it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from hashlib import blake2s

from django.conf import settings
from django.core import signing
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from formfill.conf import config
from formfill.faults import logger
from formfill.schema import Source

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
        digests = _digests(source)
        absent = [name for name in digests if name not in self.digests]
        differing = [name for name, digest in digests.items() if self.digests.get(name, digest) != digest]
        if differing:
            logger.warning(
                "Form %s: not filling %s, whose options on the page were not those of the form that "
                "for_request(request) built. Override that class method to build the form as your view does.",
                source.key,
                ", ".join(differing),
            )
        return source.without([*absent, *differing])


def issue(source: Source) -> str:
    language = get_language() or settings.LANGUAGE_CODE
    return signing.dumps([source.key, language, _digests(source)], salt=SALT, compress=True)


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


def _digests(source: Source) -> dict[str, str]:
    # Keyed, because anyone can read a token and a query's parameters are easy to guess.
    key = salted_hmac(SALT, "options", algorithm="sha256").digest()
    digests = {}
    for name, adapter in source.adapters.items():
        options = adapter.fingerprint()
        digests[name] = options and blake2s(options.encode(), key=key, digest_size=8).hexdigest()
    return digests
