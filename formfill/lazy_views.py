"""API views that are imported by their first request.

Django REST framework imports psycopg, requests and PyYAML where they are installed. A site that does not
use it otherwise should not wait for that in each management command and each new process.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.module_loading import import_string


class LazyAPIView:
    """Stands for `APIView.as_view(**initkwargs)`, with what middleware and schema generators read of it."""

    def __init__(self, path: str, **initkwargs: Any) -> None:
        self.path = path
        self.initkwargs = initkwargs
        # On the instance, from which decorators copy them.
        self.__module__, _, self.__name__ = path.rpartition(".")
        self.__qualname__ = self.__name__
        self.csrf_exempt = True
        self.login_required = False

    @cached_property
    def cls(self) -> Any:
        return import_string(self.path)

    @cached_property
    def _view(self) -> Callable[..., HttpResponseBase]:
        view: Callable[..., HttpResponseBase] = import_string(self.path).as_view(**self.initkwargs)
        return view

    def __call__(self, request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return self._view(request, **kwargs)
