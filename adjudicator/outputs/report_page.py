"""The report as one page, which runs no script and loads nothing."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from adjudicator.outputs import report
from adjudicator.outputs.evidence import audit
from adjudicator.outputs.report import Finding
from adjudicator.text import resources
from adjudicator.text.phrases import Catalogue, PostLink
from parsers.markup import printable

# The gravest first. Kinds that only one game knows come last, under their own ids.
_KINDS = (
    *("fetch_failed", "unreadable_post"),
    *("history_changed", "impostor", "imitated_roll", "edited_post"),
    *("deleted_post", "overdue", "wrong_totals", "question", "rejected"),
    *("excess", "extra_dice", "not_bold", "few_factions"),
)


def page(found: Sequence[Finding], posts: int, catalogue: Catalogue) -> str:
    groups = {kind: list[Finding]() for kind in (*_KINDS, *(one.kind for one in found))}
    for finding in found:
        groups[finding.kind].append(finding)
    contents, sections = [], []
    for kind, group in groups.items():
        if group:
            name = escape(catalogue.text(audit(f"kind.{kind}")) if kind in _KINDS else kind)
            anchor = escape(kind)
            contents.append(f'<li><a href="#{anchor}">{name}: {len(group)}</a></li>')
            sections.append(f'<h2 id="{anchor}">{name}</h2>')
            sections += [_article(finding, catalogue) for finding in group]
    text = resources.text("adjudicator.outputs", "report.html").format(
        language=catalogue.language,
        title=escape(catalogue.text(audit("title"))),
        total=escape(catalogue.text(report.total(found, posts))),
        contents="".join(contents),
        sections="\n".join(sections),
    )
    return printable(text.strip())


def _article(finding: Finding, catalogue: Catalogue) -> str:
    post = escape(catalogue.text(PostLink(finding.post))) if finding.post else ""
    if finding.url:
        post = f'<a href="{escape(finding.url)}" rel="noreferrer">{post}</a>'
    grounds = "".join(f"<li>{escape(line)}</li>" for line in finding.evidence)
    return f"<article><p><b>{post}</b> {escape(finding.message)}</p><ul>{grounds}</ul></article>"
