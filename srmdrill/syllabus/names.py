"""A topic or a subject may be named by its id or its title, however that is spaced."""

import re
from collections.abc import Mapping


def as_id(name: str) -> str:
    return re.sub(r"[\s_,-]+", "-", name.strip().casefold())


def by_id_or_title(name: str, titles: Mapping[str, str]) -> str | None:
    ids = {as_id(title): id for id, title in titles.items()} | {as_id(id): id for id in titles}
    return ids.get(as_id(name))
