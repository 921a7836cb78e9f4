"""The names that the SDKs of OpenAI, Anthropic, Gemini, Vercel and LangChain use, with fields in snake case."""

from service.store.values import Role


def _words(*groups: str) -> frozenset[str]:
    return frozenset(" ".join(groups).split())


ROLES: dict[str, Role] = {
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "model": "assistant",
    "system": "system",
    "developer": "system",
    "tool": "tool",
    "function": "tool",
}
# Gemini's interactions give the role as a `type`.
STEP_ROLES: dict[str, Role] = {"user_input": "user", "model_output": "assistant", "system_input": "system"}

OWN_FIELDS = _words("id name chat_time metadata")
MESSAGE_FIELDS = OWN_FIELDS | _words(
    "role type content parts",
    # OpenAI, and what servers that speak its protocol add to a reply.
    "annotations audio content_parts function_call parsed phase refusal status tool_call_id tool_calls",
    "provider_specific_fields reasoning reasoning_content reasoning_details thinking_blocks",
    # Anthropic
    "clear_at container context_management diagnostics incomplete_content input_transformations model output_config",
    "parsed_output stop_details stop_reason stop_sequence usage",
    # Gemini
    "added_tools error removed_tools",
    # Vercel
    "created_at data experimental_attachments experimental_provider_metadata provider_options revision_id summary",
    "tool_invocations",
    # LangChain
    "additional_kwargs artifact chunk_position example invalid_tool_calls response_metadata tool_call_chunks",
    "content_blocks usage_metadata",
)
# Of what stands between the messages in OpenAI's Responses and Gemini's interactions: tool calls, mostly.
ITEM_FIELDS = OWN_FIELDS | _words(
    "acknowledged_safety_checks action actions approval_request_id approve arguments async async_ background call_id",
    "caller code compression container_id content created_by current_time deadline encrypted_content end_seconds",
    "environment error execution file_id fingerprint frames input is_error max_output_length modalities namespace",
    "operation output output_format outputs parsed_arguments pending_safety_checks quality queries reason reasoning",
    "result results retrieval_type revised_prompt role search_type server_label server_name signature size",
    "start_seconds status summary svg_usage text tools type video_id",
)
# Gemini's parts have no `type`.
PART_FIELDS = _words(
    "audio_metadata audio_transcription code_execution_result document_metadata executable_code file_data",
    "function_call function_response image_metadata inline_data media_processing media_resolution part_metadata",
    "speech_metadata spreadsheet_metadata text thought thought_signature tool_call tool_response video_metadata",
)

TEXT_TYPES = _words("text input_text output_text")
CALL_ENDINGS = ("_call", "_call_chunk", "tool_use", "tool-call", "program")
RESULT_ENDINGS = ("_output", "_result", "tool-result")
# Where a call has its arguments, and a result its value. The first that is set counts.
ARGUMENT_FIELDS = ("arguments", "input", "args", "action", "actions", "operation", "queries", "code", "revised_prompt")
VALUE_FIELDS = ("output", "outputs", "result", "results", "response", "content", "error_text", "error")

# What was never part of the talk, and is left out without a word.
BOOKKEEPING_TYPES = _words(
    "additional_tools compaction_trigger configuration_update current_time_reminder item_reference",
    "mcp_approval_request mcp_approval_response mcp_list_tools reasoning_deadline",
    "fallback mcp_tool_listing tool_addition tool_removal",
    "step-start tool-approval-request tool-approval-response",
)
REASONING_TYPES = _words("compaction reasoning reasoning_text redacted_thinking redacted-reasoning thinking thought")
# Attachments that hold text, which is not the speaker's own.
DOCUMENT_TYPES = _words("document search_result text-plain")
# In a tool's result, an object is an attachment if it has one of these types and one of these fields.
MEDIA_TYPES = _words(
    "audio computer_screenshot document file file-data file-id file-url image image-data image-file-id image-url",
    "image_url input_file input_image media video",
)
MEDIA_FIELDS = _words("base64 data fileId file_data file_id file_url image_url source uri url")
# Vercel gives a result as one of these and a `value`.
WRAPPER_TYPES = ("content", "error-json", "error-text", "json", "text")
