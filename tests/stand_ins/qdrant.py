"""A stand-in for the part of Qdrant's REST API that Memhold uses, over qdrant-client's local mode.

    python -m tests.stand_ins.qdrant FOLDER PORT

It is not Qdrant: it has no payload indexes, shards or replicas. Confirmed writes survive kill -9.
"""

import sys
import warnings

import uvicorn
from qdrant_client import QdrantClient, models
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

DONE = {"operation_id": 0, "status": "completed"}


def make_app(folder):
    local = QdrantClient(path=folder)

    def create(name, body):
        wanted = models.CreateCollection(**body)
        return local.create_collection(name, wanted.vectors, wanted.sparse_vectors)

    def scroll(name, body):
        wanted = models.ScrollRequest(**body)
        points, following = local.scroll(name, wanted.filter, wanted.limit, None, wanted.offset, wanted.with_payload)
        return {"points": points, "next_page_offset": following}

    def route(method, path, answer, needs_collection=True):
        async def handle(request):
            name = request.path_params.get("name")
            body = await request.json() if await request.body() else {}
            if needs_collection and not local.collection_exists(name):
                return JSONResponse({"status": {"error": f"Not found: Collection `{name}` doesn't exist!"}}, 404)
            if answer is create and local.collection_exists(name):
                return JSONResponse({"status": {"error": f"Collection `{name}` already exists!"}}, 409)
            return JSONResponse({"result": _plain(answer(name, body)), "status": "ok", "time": 0})

        return Route("/collections" + path, handle, methods=[method])

    return Starlette(
        routes=[
            route("GET", "", lambda *_: local.get_collections(), False),
            route("GET", "/{name}/exists", lambda name, _: {"exists": local.collection_exists(name)}, False),
            route("PUT", "/{name}", create, False),
            route("DELETE", "/{name}", lambda name, _: local.delete_collection(name), False),
            route("PUT", "/{name}/index", lambda *_: DONE),
            route(
                "POST",
                "/{name}/points",
                lambda name, body: local.retrieve(name, body["ids"], body["with_payload"], body["with_vector"]),
            ),
            route("POST", "/{name}/points/scroll", scroll),
            route(
                "POST",
                "/{name}/points/batch",
                lambda name, body: local.batch_update_points(name, models.UpdateOperations(**body).operations),
            ),
            route(
                "POST",
                "/{name}/points/query/batch",
                lambda name, body: local.query_batch_points(name, models.QueryRequestBatch(**body).searches),
            ),
        ]
    )


def _plain(value):
    if isinstance(value, list):
        return [_plain(one) for one in value]
    if isinstance(value, dict):
        return {key: _plain(one) for key, one in value.items()}
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else value


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    uvicorn.run(make_app(sys.argv[1]), port=int(sys.argv[2]), log_level="warning", timeout_keep_alive=75)
