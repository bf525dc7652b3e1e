"""How much input is read before it is refused. docs/files.md lists the main ones."""

KIB = 1024
MIB = 1024 * KIB
GIB = 1024 * MIB

HEAD_BYTES = 64 * KIB
HEAD_SHEET_ROWS = 1000
FILE_BYTES = 512 * MIB
BLOCK_BYTES = MIB
FILE_COUNT = 1_000_000
# A data set is read whole, and this many take about 1 GB.
DATASET_RECORDS = 100_000

UNPACKED_BYTES = 64 * GIB
# Benchmark logs shrink about 30 times. Small inputs may shrink far more, and do no harm.
EXPANSION_RATIO = 200
EXPANSION_FREE_BYTES = 128 * MIB

NESTING_DEPTH = 64
YAML_ALIAS_VALUES = 250_000
SHEET_CELLS = 5_000_000

DOWNLOAD_BYTES = 16 * GIB
DOWNLOAD_ATTEMPTS = 4
REDIRECTS = 10
CONNECT_SECONDS = 10.0
READ_SECONDS = 30.0
DOWNLOAD_SECONDS = 3600.0
FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 30.0
# A server that asks for a longer wait is left alone until then.
LONGEST_ASKED_WAIT_SECONDS = 120.0
BETWEEN_REQUESTS_SECONDS = 1.0


def plausible_expansion(packed_bytes: int) -> int:
    return max(EXPANSION_FREE_BYTES, packed_bytes * EXPANSION_RATIO)
