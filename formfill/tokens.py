"""The widget's proof that a view showed this form, with these options, to whoever holds it."""

from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from functools import lru_cache
from hashlib import blake2s
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from formfill.conf import config
from formfill.engine.schema import Kind
from formfill.faults import logger
from formfill.schema import FormControl, Source
from formfill.schema.form_controls import is_writable
from formfill.schema.table import adapter_for

SALT = "formfill.tokens"


class TokenError(Exception):
    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


class Token(NamedTuple):
    key: str
    language: str
    # Of the fields that the page let a person write in.
    names: Collection[str]
    # Of the options of each field that has some.
    digests: Mapping[str, str]

    def narrow(self, source: Source) -> Source:
        """The source without the fields that the page lacked, or showed with other options."""
        shown = set(self.names)
        digests = _digests(source, source.adapters)
        absent = [name for name in source.adapters if name not in shown]
        differing = [
            name for name in source.adapters if name in shown and self.digests.get(name) != digests.get(name)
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
    """Every page pays for this, so which of its fields may be filled is left for the endpoint to work out."""
    excluded = source.options.exclude
    names = [name for name, field in source.fields.items() if name not in excluded and is_writable(field)]
    token = Token(source.key, get_language() or settings.LANGUAGE_CODE, names, _digests(source, names))
    return signing.dumps(token, salt=SALT)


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


def _digests(source: Source, names: Iterable[str]) -> dict[str, str]:
    # Keyed, because anyone can read a token and a query's parameters are easy to guess.
    key = _key(settings.SECRET_KEY)
    digests = {}
    for name in names:
        field = source.fields[name]
        if (adapter_class := adapter_for(field)) and adapter_class.kind is Kind.CHOICE:
            options = adapter_class(FormControl(name, field), source.options).fingerprint()
            digests[name] = blake2s(options.encode(), key=key, digest_size=8).hexdigest()
    return digests


@lru_cache(maxsize=1)
def _key(secret: str) -> bytes:
    return salted_hmac(SALT, "options", secret, algorithm="sha256").digest()
