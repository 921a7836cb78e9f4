from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Struct

from service.adapters.chat import LanguageModel, ModelFailed, halvings
from service.adapters.endpoint import Outage
from service.features.search.context import speaker
from service.features.search.finding import find_for_caller, record_uses
from service.features.search.hits import Hit, hit_of
from service.operations.arguments import Limit, QueryText, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import Filters, select
from service.store.candidates import HitRow, load_for_showing, load_neighbours
from service.store.selection import Selection
from service.store.values import space_of

_INSTRUCTIONS = (
    "Answer the question from the numbered sources alone, briefly and in the question's language. Where sources "
    "disagree, prefer the later one. In `citations`, give the number of each source that the answer rests on. "
    "If the sources do not hold the answer, make `answer` null."
)
_READ_SOURCES = "Answer from `sources` yourself, and cite their `chunk_id`."
_NO_MODEL = (
    f"No language model is on. {_READ_SOURCES} For written answers, the server needs MEMHOLD_LLM_URL and "
    "MEMHOLD_LLM_MODEL, and the tenant its `language_model` setting."
)


class AskMemory(Filters, kw_only=True):
    question: QueryText
    limit: Limit = 5


class Answer(Struct, kw_only=True):
    answer: str | None = None
    citations: Annotated[list[str], about("The `chunk_id` of each source that the answer rests on.")] = []
    hint: Annotated[str | None, about("Why there is no answer, and what to do.")] = None
    sources: list[Hit]
    degraded: bool


class _Written(Struct):
    answer: str | None
    citations: list[int | str] = []


@operation("POST /ask", "read")
async def ask_memory(call: Call, arguments: AskMemory) -> Answer:
    """Answer a question from the user's conversations, notes and documents, citing the chunks that it rests on.

    Where the server has no language model, `answer` is null: read `sources` and answer from them yourself.
    """
    selection = select(call, arguments)
    findings = await find_for_caller(call, selection, arguments.question, arguments.limit)
    record_uses(call, findings.found)
    reply = Answer(sources=[hit_of(found) for found in findings.found], degraded=findings.degraded is not None)
    if (model := call.services.language_model_for(call.tenant)) is None:
        reply.hint = _NO_MODEL
    elif not reply.sources:
        reply.hint = "Nothing was found to answer from. Try other words, or fewer filters."
    else:
        await _write_answer(call, model, selection, arguments.question, [found.row for found in findings.found], reply)
    return reply


async def _write_answer(
    call: Call, model: LanguageModel, selection: Selection, question: str, rows: Sequence[HitRow], reply: Answer
) -> None:
    around = await call.read(lambda tx: load_neighbours(tx, selection, rows), quick=True)
    today = f"{(selection.as_of or call.now).astimezone(call.tenant.zone):%Y-%m-%d %a}"
    # For a small context, the turns around the sources go first, and then the worst of the sources.
    choices = [(len(rows), around), *((count, []) for count in halvings(len(rows)))]
    materials = [
        {
            "question": question,
            "today": today,
            "sources": [_source(call, number, row, turns) for number, row in enumerate(rows[:count], 1)],
        }
        for count, turns in choices
    ]
    written, offered = None, 0
    try:
        chosen, written = await model.ask_what_fits(_INSTRUCTIONS, materials, _Written, for_job=False)
        if (offered := choices[chosen][0]) < len(rows):
            call.warnings.append(f"Only the first {offered} of the sources fitted the language model's context.")
    except (ModelFailed, Outage) as error:
        reply.hint = f"{error.detail} {_READ_SOURCES}"
        call.warnings.append(error.detail)

    # A model can take a minute, and what was forgotten meanwhile must not come back in its words.
    shown = {row.key for row in (*rows, *around)}
    left = {row.key for row in await call.read(lambda tx: load_for_showing(tx, selection, list(shown)), quick=True)}
    if left != shown:
        reply.sources = [hit for hit, row in zip(reply.sources, rows, strict=True) if row.key in left]
        reply.hint = "Some of the memories changed while the answer was being written. Ask again."
    elif written is not None and not (written.answer or "").strip():
        reply.hint = "The language model found no answer in `sources`. Try other words, or a higher `limit`."
    elif written is not None:
        ids = {str(number): hit.chunk_id for number, hit in enumerate(reply.sources[:offered], 1)}
        cited = list(dict.fromkeys(map(str, written.citations)))
        reply.answer, reply.citations = written.answer, [ids[number] for number in cited if number in ids]
        if not cited or len(reply.citations) < len(cited):
            call.warnings.append("The answer cites nothing, or something that is not a source. Check it against them.")


def _source(call: Call, number: int, row: HitRow, around: Sequence[HitRow]) -> dict[str, Any]:
    source = {"number": number, "date": f"{row.created_at.astimezone(call.tenant.zone):%Y-%m-%d %a}", "text": row.text}
    origin = {"path": row.path, "title": row.title, "heading": row.heading, "page": row.page}
    origin |= {"space": space_of(row.owner), "written_by": row.author}
    source |= {name: value for name, value in origin.items() if value}
    if row.place is not None:
        source["speaker"] = speaker(row)
        sides = {row.place - 1: "turn_before", row.place + 1: "turn_after"}
        source |= {sides[turn.place]: f"{speaker(turn)}: {turn.text}" for turn in around if turn.place in sides}
    return source


OPERATIONS = [ask_memory]
