"""Rewrites catalogue.md from the code. A test fails when the page is out of date."""

from pathlib import Path

import srmdrill
from srmdrill.problems.catalog import Catalog
from srmdrill.problems.template_file import shared_mistakes
from srmdrill.sets.selection import subject_names
from srmdrill.syllabus.topics import TOPICS

PAGE = Path(__file__).with_suffix(".md")
SUBJECT_NAMES = subject_names(Catalog())


def mistake_row(mistake):
    star = r" \*" * (mistake["id"] in shared_mistakes())
    return f"| `{mistake['id']}`{star} | {mistake['name']} |"


def entry(described):
    lines = [f"### `{described['id']}`", "", described["title"] + "."]
    if described["kind"] == "concept":
        return [*lines[:-1], lines[-1] + " See [concept questions](concepts.md).", ""]
    readings = "; ".join(described["readings"])
    lines[-1] += f" Subject: `{SUBJECT_NAMES[described['subject']]}`. Reading: {readings}."
    if described["data"]:
        lines[-1] += f" From [your own data](own-data.md) it takes {described['data']}."
    lines += ["", "| Given | Takes | Is |", "|---|---|---|"]
    for given in described["givens"]:
        takes = given["takes"] + " (optional)" * (not given["required"])
        about = given["about"].replace("|", r"\|")
        lines.append(f"| `{given['name']}` | {takes} | {about} |")
    lines += ["", "| Mistake | The student |", "|---|---|"]
    return [*lines, *map(mistake_row, described["mistakes"]), ""]


def page():
    types = srmdrill.list_types()
    calculations = sum(described["kind"] == "calculation" for described in types)
    lines = [
        "# Catalogue of problem types",
        "",
        f"{calculations} calculation types and {len(types) - calculations} concept types. "
        r"A mistake marked \* is [shared](#shared-mistakes), "
        "and [your own types](problem-types.md) can use it. "
        "`python docs/catalogue.py` writes this page from the code.",
        "",
    ]
    for topic, about in TOPICS.items():
        lines += [f"## {about.title} (`{topic}`)", ""]
        for described in types:
            lines += entry(described) if described["topic"] == topic else []
    lines += ["## Shared mistakes", "", "| Mistake | The student |", "|---|---|"]
    lines += [f"| `{id}` | {x.name} |" for id, x in sorted(shared_mistakes().items())]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
