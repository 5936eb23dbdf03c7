"""The default limits on how often one caller may ask."""

import hashlib

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView

from formfill.conf import config
from formfill.faults import contained
from formfill.permissions import user_of
from formfill.tenants import key_of, tenants


class FillThrottle(SimpleRateThrottle):
    def __init__(self) -> None:
        """The rate depends on the caller, so it is read in `allow_request`."""

    def allow_request(self, request: Request, view: APIView) -> bool:
        self.rate = config().USER_RATE if user_of(request) else config().ANON_RATE
        self.num_requests, self.duration = self.parse_rate(self.rate)
        # The rate guards no data, so fills go on while the host's cache is down.
        with contained("count a fill against its rate"):
            return super().allow_request(request, view)
        return True

    def allow_page(self, request: HttpRequest) -> bool:
        """The same for a request to a plain Django view."""
        api_request = Request(request)
        api_request.user = request.user
        return self.allow_request(api_request, APIView())

    def get_cache_key(self, request: Request, view: APIView) -> str:
        user = user_of(request)
        # Tenants with a database each have users with the same primary key.
        caller = (key_of(tenants().current()), user.pk) if user else self.get_ident(request)
        return f"formfill:throttle:{hashlib.sha256(ascii(caller).encode()).hexdigest()}"
