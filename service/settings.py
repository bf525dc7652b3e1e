"""Settings, read from EVIGRAPH_* environment variables."""

import os
from pathlib import Path

import platformdirs
from pydantic import Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from graph.errors import BadRequestError

_PREFIX = "EVIGRAPH_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True)

    home: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("evigraph"),
        description="The folder of the local graph. By default, in the user's data folder.",
    )
    cache: Path | None = Field(
        None, description="The folder for Neo4j's jars and Java. By default, the user's."
    )
    heap_mb: int = Field(3000, ge=256, description="The local Neo4j's largest heap, from its next start.")
    page_cache_mb: int = Field(256, ge=16, description="Its cache of the store, from its next start.")

    neo4j_uri: str | None = Field(
        None, description="Another Neo4j, 5.26 or later. Nothing local starts then."
    )
    neo4j_user: str = Field("neo4j", description="Its user.")
    neo4j_password: SecretStr = Field(SecretStr(""), description="That user's password.")
    neo4j_database: str | None = Field(None, description="By default the user's home database.")

    catalogue: str = Field("", description="Your own files of names, separated as in `PATH`.")

    tokens: SecretStr = Field(SecretStr(""), description="Readers' bearer tokens, separated by commas.")
    editor_tokens: SecretStr = Field(
        SecretStr(""), description="Editors' tokens. They also see what is private, and may upload."
    )
    cors_origins: str = Field("", description="Origins whose pages may call the API, separated by commas.")
    allowed_hosts: str = Field(
        "", description="Without tokens: host names to answer to, besides `localhost` and plain addresses."
    )
    site_url: HttpUrl | None = Field(
        None, description="Where assistants' links point. Else the host asked, or `http://127.0.0.1:8000`."
    )
    allow_anonymous: bool = Field(False, description="Listen beyond loopback although no token is set.")
    access_log: bool = Field(False, description="Log every request, without its query.")
    response_cache_mb: int = Field(32, ge=0, description="Whole answers that a worker keeps. 0 keeps none.")
    read_cache_mb: int = Field(64, ge=0, description="Rows from Neo4j that a worker keeps. 0 keeps none.")

    max_body_bytes: int = Field(1_000_000, gt=0, description="A request's body.")
    max_upload_mb: int = Field(100, gt=0, description="An upload, in millions of bytes.")
    max_upload_seconds: float = Field(
        600, gt=0, allow_inf_nan=False, description="An upload's arrival, and again its reading."
    )
    max_query_tokens: int = Field(
        5_000, gt=0, description="A query's tokens, and its fields with fragments expanded."
    )
    max_depth: int = Field(15, gt=0, le=100, description="A query's nesting, apart from introspection.")
    max_aliases: int = Field(200, gt=0, description="A query's aliases.")
    max_cost: int = Field(
        1_000_000, gt=0, description="An answer's fields: estimated beforehand, and counted as it is made."
    )
    max_query_mb: int = Field(200, gt=0, description="What one query reads and answers.")
    max_seconds: float = Field(
        30, gt=0, allow_inf_nan=False, description="An operation, and the arrival of its body."
    )
    max_in_flight: int = Field(256, gt=0, description="Requests at once, in each worker.")

    @property
    def all_tokens(self) -> list[str]:
        return [*items(self.tokens.get_secret_value()), *items(self.editor_tokens.get_secret_value())]

    @property
    def catalogue_files(self) -> list[Path]:
        return [Path(each).expanduser() for each in self.catalogue.split(os.pathsep) if each]


def items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        causes = (f"{_PREFIX}{str(each['loc'][0]).upper()}: {each['msg']}" for each in error.errors())
        raise BadRequestError("\n".join(causes)) from None
