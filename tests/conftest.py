import gc
import os

import pytest
from hypothesis import settings

from graph.server.local import LocalServer
from graph.store.database import Database
from loaders.reading import limits
from tests.support.downloads import scripted_server
from tests.support.graphs import Graph
from tests.support.neo4j import shared_cache, throwaway_home, throwaway_neo4j

SHARED_EVIDENCE = ("dashboard_files", "explorer_files", "named_files")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A developer's own settings must never lead a test to their graph.
for name in [name for name in os.environ if name.startswith("EVIGRAPH_")]:
    if name != "EVIGRAPH_CACHE" and not name.startswith("EVIGRAPH_TEST_"):
        del os.environ[name]


def pytest_make_parametrize_id(val, argname):
    """Gzip and zip write the time into their bytes, and all workers must arrive at the same ids."""
    return argname if isinstance(val, bytes) else None


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Only the tests that need no Neo4j.")


def pytest_collection_modifyitems(config, items):
    slow = {item for item in items if "starts_neo4j" in item.fixturenames}
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]
    else:
        # Quick files come last, so that the workers finish together. The others go by name, except that
        # files which share their evidence are neighbours, so that it is loaded once.
        slow_files = {item.path for item in slow}
        shared = {item.path: name for item in slow for name in SHARED_EVIDENCE if name in item.fixturenames}
        items.sort(key=lambda item: (item.path not in slow_files, shared.get(item.path, "")))


def pytest_collection_finish():
    # As the server does: loads make millions of objects, and each collection would walk every module too.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _no_java_when_quick(pytestconfig):
    def refuse(*_):
        pytest.fail("A test that starts Neo4j must use the fixture `starts_neo4j`.")

    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("quick"):
            patch.setattr("graph.server.local.Toolchain", refuse)
            # For child processes: the command refuses a cache with a colon before it looks for Java.
            patch.setenv("EVIGRAPH_CACHE", "/dev/null/use the fixture: starts_neo4j")
        yield


@pytest.fixture(scope="session")
def starts_neo4j():
    """A test that uses this, itself or through another fixture, is left out of `make test-quick`."""
    # Less work for a short life, also in the servers that child processes start.
    flags = "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAVA_TOOL_OPTIONS", flags, prepend=" ")
        yield


@pytest.fixture(scope="module")
def own_server(starts_neo4j):
    """A local server, not yet started, that the tests of one file may stop and kill."""
    with throwaway_home() as home:
        server = LocalServer(home, cache=shared_cache(), throwaway=True)
        yield server
        server.stop()


@pytest.fixture(scope="session")
def neo4j_address(starts_neo4j):
    with throwaway_neo4j() as address:
        yield address


@pytest.fixture(scope="session")
async def graphs(neo4j_address):
    """The one test database. `await graphs.holding(...)` gives it content that tests share."""
    database = Database(neo4j_address, read_seconds=120)
    yield Graph(neo4j_address, database)
    await database.close()


@pytest.fixture
async def graph(graphs):
    """An empty graph."""
    return await graphs.clear()


@pytest.fixture
def download_server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(limits, "LONGEST_RETRY_SECONDS", 0)
    with scripted_server() as server:
        yield server
