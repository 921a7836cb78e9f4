from service.doors.compatible.door import Door, Route
from service.doors.memos import knowledge_bases, reading, writing
from service.doors.memos.shapes import word_problem, word_result

MEMOS = Door(
    "memos",
    [
        Route("POST", "/add/message", "add_message", writing.add_message),
        Route("POST", "/add/feedback", "add_feedback", writing.add_feedback),
        Route("POST", "/update/memory", "update", writing.update_memory),
        Route("POST", "/delete/memory", "delete_memory", writing.delete_memory),
        Route("POST", "/get/status", "get_status", writing.get_status),
        Route("POST", "/search/memory", "search_memory", reading.search_memory),
        Route("POST", "/get/memory", "page_memories", reading.get_memory),
        Route("GET", "/get/memory/{id}", "get_memory", reading.get_memory_by_id),
        Route("POST", "/get/message", "list_memories", reading.get_message),
        Route("POST", "/create/knowledgebase", "index_now", knowledge_bases.create),
        Route("POST", "/delete/knowledgebase", "forget_source", knowledge_bases.delete),
        Route("POST", "/add/knowledgebase-file", "index_now", knowledge_bases.add_files),
        Route("POST", "/get/knowledgebase-file", "page_memories", knowledge_bases.get_files),
        Route("POST", "/delete/knowledgebase-file", "delete_memory", knowledge_bases.delete_files),
    ],
    word_result,
    word_problem,
)
