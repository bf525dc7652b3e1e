"""What is projected may change only together with the projection's version.

The statements are fixed, so a change to a loader does not show here. Each file holds accounts, one a
line, and a blank line begins another graph. For a new branch of the projection, add a file.
"""

import hashlib
from collections import defaultdict
from pathlib import Path

import msgspec
import pytest

from graph.model.ids import Kind, kind_of
from graph.model.statements import Account
from graph.projection import background, projecting
from graph.projection.version import PROJECTION_VERSION

FILES = sorted(Path(__file__).with_name("fixed_statements").glob("*.jsonl"))
# By version, then by file. Never change the digests of a version that has been released.
DIGESTS = {
    2: {
        "rare_cases": "96710e5ed37fddff",
        "special_cases": "d6b313d3d9a8b463",
        "standing": "e66d3b242138d271",
        "starter_and_examples": "1205cd1fa57b54ca",
    },
    3: {
        "histories": "81967a818459fbae",
        "models": "91d351e5971f854a",
        "rare_cases": "0f865b341c4afd85",
        "special_cases": "3bcb15e5d9dd04d0",
        "standing": "e721f6a4819045db",
        "starter_and_examples": "691209cd85982525",
    },
}


def projections(path):
    for lines in path.read_bytes().split(b"\n\n"):
        accounts = defaultdict(list)
        for account in msgspec.json.Decoder(Account).decode_lines(lines):
            accounts[account.statement.id].append(account)
        against = background.background(accounts)
        for node_id in sorted(each for each in accounts if kind_of(each) is not Kind.POINTER):
            known = {node_id: accounts[node_id]}
            while needed := projecting.needs(node_id, known):
                known |= {each: accounts[each] for each in needed}
            yield projecting.project(node_id, known, against)


def digest_of(path):
    """Whatever the order of parts, edges and properties, which the graph does not keep."""
    lines = [
        msgspec.json.encode([each.node.id, item], order="sorted")
        for each in projections(path)
        for item in (each.node, *each.parts, *each.cohorts, *each.edges, *each.reads)
    ]
    return hashlib.sha256(b"\n".join(sorted(lines))).hexdigest()[:16]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_projected_output_changes_only_with_the_version(path):
    digest = digest_of(path)
    assert digest == DIGESTS.get(PROJECTION_VERSION, {}).get(path.stem), (
        f"{path.name} projects to {digest}, which is not recorded for projection {PROJECTION_VERSION}. If "
        "you meant to change what is stored, raise PROJECTION_VERSION in graph/projection/version.py, so "
        "that stored graphs are rebuilt, and add that version's digests to DIGESTS."
    )


def test_every_recorded_file_is_still_there():
    assert set(DIGESTS[PROJECTION_VERSION]) == {path.stem for path in FILES}
