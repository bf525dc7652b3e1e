"""Who may ask, and who is an editor: by bearer tokens, or else by where the request came from."""

import hashlib
import hmac
import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import URL
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response

from graph.errors import ForbiddenError
from service.settings import Settings, items
from service.web.responses import refusal

# A browser cannot send a header with a page request, so the explorer's sign-in keeps the token here.
TOKEN_COOKIE = "evigraph_token"
SIGN_IN_PATH = "/sign-in"
SIGN_OUT_PATH = "/sign-out"

_PROBES = ("/healthz", "/readyz")
_FOR_PROGRAMS = ("/graphql", "/mcp", "/metrics")
# A POST to these only asks. Any other request that is not a GET is a write, and so for editors.
_ASKED_BY_POST = ("/graphql", "/mcp", "/plan", SIGN_IN_PATH, SIGN_OUT_PATH)
_ADDED_BY_PROXIES = (
    "forwarded",
    "via",
    "x-real-ip",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
)


class Access:
    def __init__(self, settings: Settings) -> None:
        self._digests = [_digest(token) for token in settings.all_tokens]
        self._editors = [_digest(token) for token in items(settings.editor_tokens.get_secret_value())]
        self._hosts = {"localhost", *(host.lower() for host in items(settings.allowed_hosts))}

    @property
    def needs_token(self) -> bool:
        return bool(self._digests)

    def accepts(self, token: str) -> bool:
        return _is_among(token, self._digests)

    def is_editor(self, request: HTTPConnection) -> bool:
        if self.needs_token:
            return _is_among(_token(request), self._editors)
        # What an assistant is told goes on to its vendor, so being on this machine is not enough.
        return request.scope["path"] != "/mcp" and _is_on_loopback(request)

    def refusal_of(self, request: HTTPConnection) -> Response | None:
        if request.scope["path"] in _PROBES:
            return None
        return self._unless_let_in(request) or self._unless_allowed(request)

    def _unless_allowed(self, request: HTTPConnection) -> Response | None:
        if request.scope["method"] in ("GET", "HEAD") or request.scope["path"] in _ASKED_BY_POST:
            return None
        if _is_from_another_site(request):
            return refusal(403, ForbiddenError.code, "A page of another site may not write here.")
        if not self.is_editor(request):
            message = "Only an editor may write. Send a token that is in EVIGRAPH_EDITOR_TOKENS."
            return refusal(403, ForbiddenError.code, message)
        return None

    def _unless_let_in(self, request: HTTPConnection) -> Response | None:
        path = request.scope["path"]
        if not self.needs_token:
            return self._unless_own_host(_host_name(request))
        if (
            path in (SIGN_IN_PATH, SIGN_OUT_PATH)
            or path.startswith("/static/")
            or self.accepts(_token(request))
        ):
            return None
        if path not in _FOR_PROGRAMS and "text/html" in request.headers.get("accept", ""):
            # Signing in ends in a GET, which the target of a form does not answer.
            target = request.url.replace(scheme="", netloc="") if request.scope["method"] == "GET" else "/"
            return RedirectResponse(URL(SIGN_IN_PATH).replace_query_params(next=str(target)), 303)
        message = "Send a valid token, as `Authorization: Bearer TOKEN`."
        return refusal(401, "UNAUTHENTICATED", message, {"WWW-Authenticate": "Bearer"})

    def _unless_own_host(self, host: str) -> Response | None:
        """A page elsewhere can point its own domain name at this server, but never an address."""
        if host in self._hosts or "*" in self._hosts or _address(host):
            return None
        return refusal(403, "FORBIDDEN_HOST", "This host name is not in EVIGRAPH_ALLOWED_HOSTS.")


def _token(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.cookies.get(TOKEN_COOKIE, "")


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _is_among(token: str, digests: list[bytes]) -> bool:
    """In constant time: digests hide a token's length, and every one is compared."""
    given = _digest(token)
    return sum(hmac.compare_digest(given, digest) for digest in digests) > 0


def _is_on_loopback(request: HTTPConnection) -> bool:
    """A proxy on this machine connects from loopback too, so any sign of one counts against it.

    nginx adds no header unless it is told to, but then speaks HTTP/1.0.
    """
    if request.scope["http_version"] == "1.0" or any(name in request.headers for name in _ADDED_BY_PROXIES):
        return False
    host = _host_name(request)
    named_so = host in ("localhost", "0.0.0.0") or _is_loopback(host)
    return named_so and request.client is not None and _is_loopback(request.client.host)


def _is_from_another_site(request: HTTPConnection) -> bool:
    """Browsers say so in one of two headers. A program sends neither."""
    if site := request.headers.get("sec-fetch-site"):
        return site != "same-origin"
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _host_name(request: HTTPConnection) -> str:
    try:
        return urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
    except ValueError:
        return ""


def _is_loopback(host: str) -> bool:
    address = _address(host)
    return address is not None and (getattr(address, "ipv4_mapped", None) or address).is_loopback


@lru_cache(maxsize=64)
def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
