"""/mcp. The gate has checked the token and the host, and chosen the role."""

from importlib import import_module

from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from service.api.execution import Api
from service.api.strawberry_internals import core_schema
from service.api.threads import in_thread
from service.features.assistants.tools import Context


class McpRoute:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        api: Api = request.state.api
        site = str(api.settings.site_url or request.base_url).rstrip("/")
        # Only a worker that is asked pays for the SDK, and its other requests go on meanwhile.
        server = await in_thread(import_module, "service.features.assistants.server")
        context = Context(core_schema(api.schema), api.settings, api.execute, site)
        await server.over_http(context, scope, receive, send)
