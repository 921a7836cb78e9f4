"""Loads what `recall` may add to its hits, and writes the context."""

from collections.abc import Sequence
from functools import partial

from service.features.search.choosing import Chooser, Material, Options
from service.features.search.context import Context
from service.features.search.deciding import Found
from service.features.search.finding import Findings
from service.language.statements.topics import RULES
from service.operations.call import Call
from service.operations.offloading import offload
from service.store.candidates import load_for_showing, load_neighbours
from service.store.profile import load_kept
from service.store.selection import Selection
from service.store.stated import load_knowledge, load_statements
from tenants.database.transaction import Transaction

_FRESHEST_STATEMENTS = 200
_MOST_PINS = 100


async def write_context(
    call: Call, selection: Selection, findings: Findings, budget: int, options: Options
) -> tuple[str, list[Found]]:
    """The text, and the hits that are in it."""
    topics = [*findings.request.topics, *(sorted(RULES) if options.profile else ())]
    material = await call.read(partial(_load, selection, findings.found, topics, options.profile), quick=True)
    context = Context(budget, call.tenant.zone)
    chooser = Chooser(context, material, options)

    def choose() -> str:
        if options.profile and not chooser.add_standing():
            call.warnings.append("Some pins or standing rules were left out for lack of room. Raise `token_budget`.")
        chooser.add_for(findings.request)
        return context.text()

    text = await offload(choose, budget)
    return text, [hit for hit in findings.found if chooser.has(hit.row)]


def _load(selection: Selection, hits: Sequence[Found], topics: list[str], profile: bool, tx: Transaction) -> Material:
    rows = [hit.row for hit in hits]
    around = load_neighbours(tx, selection, rows)
    pinned = (
        [row.key for row in load_kept(tx, selection, selection.user, _MOST_PINS, only_pins=True)] if profile else []
    )
    pins = sorted(load_for_showing(tx, selection, pinned), key=lambda row: pinned.index(row.key)) if pinned else []
    rows += [*around, *pins]
    stated = load_statements(tx, selection, {row.key for row in rows}, topics, _FRESHEST_STATEMENTS)
    knowledge = load_knowledge(tx, selection, stated, [row.id for row in rows if row.role == "user"])
    return Material(selection.user, hits, around, pins, knowledge)
