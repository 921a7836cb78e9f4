// Written by `python -m clients.generator`. Do not edit.

/** A message of OpenAI, Anthropic, Gemini, the Vercel AI SDK or LangChain, as its SDK serialises it. */
export interface Message {
  /** `user`, `assistant`, `system` or `tool`. */
  role?: string | null | undefined;
  /** Text, or a list of parts. */
  content?: string | readonly unknown[] | null | undefined;
  /** Your id for it, by which a resend is known for certain. */
  id?: string | null | undefined;
  /** Who said it. */
  name?: string | null | undefined;
  /** When it was said. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  chat_time?: string | number | null | undefined;
  /** Your own JSON. It is returned and can be filtered by. */
  metadata?: Record<string, unknown> | null | undefined;
}

export interface AddMessageArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** The turns, in order. */
  messages: readonly (Message | object)[];
  /** Your id for the conversation. Without it, pass conversation_first_message. */
  conversation_id?: string | null | undefined;
  /** A project. Defaults to the connection's scope, else `global`. */
  scope?: string | null | undefined;
  agent_id?: string | null | undefined;
  tags?: readonly string[] | null | undefined;
  /** Store it in this space, for its members to read. */
  space?: string | null | undefined;
  /** When it goes for good. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  expires_at?: string | number | null | undefined;
}

export interface SearchMemoryArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | null | undefined;
  /** All of these. */
  tags?: readonly string[] | null | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | null | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | null | undefined;
  agent_id?: string | null | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | null | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | null | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | null | undefined;
  /** Only documents of this source. */
  source?: string | null | undefined;
  kind?: string | null | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | null | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | null | undefined;
  /** Only this space's memory. */
  space?: string | null | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | null | undefined;
  /** Said before this time. */
  before?: string | number | null | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | null | undefined;
  /** Default: `false`. */
  include_archived?: boolean | undefined;
  /** A question or keywords. Names and dates in it are understood. */
  query: string;
  /** Drop weaker hits. Unrelated text scores below about 0.2. */
  min_score?: number | null | undefined;
  /** Show each signal's share of each score. Default: `false`. */
  explain?: boolean | undefined;
  /** The most results to return; up to 100 unless the server allows more. Default: `10`. */
  limit?: number | undefined;
}

export interface RecallArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | null | undefined;
  /** All of these. */
  tags?: readonly string[] | null | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | null | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | null | undefined;
  agent_id?: string | null | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | null | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | null | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | null | undefined;
  /** Only documents of this source. */
  source?: string | null | undefined;
  kind?: string | null | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | null | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | null | undefined;
  /** Only this space's memory. */
  space?: string | null | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | null | undefined;
  /** Said before this time. */
  before?: string | number | null | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | null | undefined;
  /** Default: `false`. */
  include_archived?: boolean | undefined;
  /** A question or keywords. Names and dates in it are understood. */
  query: string;
  /** Drop weaker hits. Unrelated text scores below about 0.2. */
  min_score?: number | null | undefined;
  /** Show each signal's share of each score. Default: `false`. */
  explain?: boolean | undefined;
  /** The most hits. By default the budget alone decides. */
  limit?: number | null | undefined;
  /** False leaves out what is there whatever the query: pins, rules, background. Default: `true`. */
  profile?: boolean | undefined;
  /** The most tokens that `context` may take. Default: `2000`. */
  token_budget?: number | undefined;
}

export interface RememberArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** The note, worded so that it makes sense on its own. */
  content: string;
  title?: string | null | undefined;
  summary?: string | null | undefined;
  tags?: readonly string[] | null | undefined;
  /** Your own JSON. It is returned and can be filtered by, but never ranked. */
  metadata?: Record<string, unknown> | null | undefined;
  /** A free label: fact, preference, solution, ... */
  kind?: string | null | undefined;
  /** How fast its weight fades: episodic in days, semantic in months, permanent never. Default: `"semantic"`. */
  type?: "episodic" | "permanent" | "semantic" | undefined;
  /** A project. Defaults to the connection's scope, else `global`. */
  scope?: string | null | undefined;
  /** Default: `0.7`. */
  importance?: number | undefined;
  agent_id?: string | null | undefined;
  /** `tenant` shares it with every user, and needs an unbound key. Default: `"user"`. */
  visibility?: "tenant" | "user" | undefined;
  /** Store it in this space, for its members to read. */
  space?: string | null | undefined;
  /** When it goes for good. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  expires_at?: string | number | null | undefined;
  /**
   * When it was said; by default now, or when its sources were. ISO 8601, a written-out date or Unix time; with no
   * zone, the tenant's.
   */
  created_at?: string | number | null | undefined;
  /** Ids of the memories it was drawn from. It is erased with them. */
  derived_from?: readonly string[] | null | undefined;
  /** Ids of the memories it replaces. They leave search; it takes over their pin and links. */
  supersedes?: readonly string[] | null | undefined;
}

export interface ListMemoriesArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | undefined;
  /** All of these. */
  tags?: readonly string[] | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  agent_id?: string | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | undefined;
  /** Only documents of this source. */
  source?: string | undefined;
  kind?: string | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | undefined;
  /** Said before this time. */
  before?: string | number | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | undefined;
  include_archived?: boolean | undefined;
  include_superseded?: boolean | undefined;
  /** Which come first, by when they were said. */
  order?: "newest" | "oldest" | undefined;
  /** A memory's id. The first page is then the one around it. */
  around?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  /** Cover every user. For an unbound credential that names none; REST only. */
  all_users?: boolean | undefined;
}

export interface UpdateArguments {
  /** A memory's id. */
  id: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  content?: string | undefined;
  title?: string | null | undefined;
  summary?: string | null | undefined;
  /** Replaces all tags. */
  tags?: readonly string[] | undefined;
  /** Replaces all metadata. */
  metadata?: Record<string, unknown> | undefined;
  /** A free label: fact, preference, solution, ... */
  kind?: string | null | undefined;
  /** How fast its weight fades: episodic in days, semantic in months, permanent never. */
  type?: "episodic" | "permanent" | "semantic" | undefined;
  /** Moves it to this project. */
  scope?: string | undefined;
  importance?: number | undefined;
  /** When it goes for good, which needs the delete scope. Null lifts that. */
  expires_at?: string | number | null | undefined;
  /** False undoes forget. True needs the delete scope. */
  archived?: boolean | undefined;
  /** False makes a superseded memory current again. */
  superseded?: boolean | undefined;
  /** True says that nothing more is worth extracting from it. */
  consolidated?: boolean | undefined;
  /** Its `updated_at` as you read it. A later edit is then a 409. */
  if_updated_at?: string | null | undefined;
}

export interface GetMemoryArguments {
  /** A memory's id. */
  id: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
}

export interface BatchNote {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** The note, worded so that it makes sense on its own. */
  content: string;
  title?: string | null | undefined;
  summary?: string | null | undefined;
  tags?: readonly string[] | null | undefined;
  /** Your own JSON. It is returned and can be filtered by, but never ranked. */
  metadata?: Record<string, unknown> | null | undefined;
  /** A free label: fact, preference, solution, ... */
  kind?: string | null | undefined;
  /** How fast its weight fades: episodic in days, semantic in months, permanent never. Default: `"semantic"`. */
  type?: "episodic" | "permanent" | "semantic" | undefined;
  /** A project. Defaults to the connection's scope, else `global`. */
  scope?: string | null | undefined;
  /** Default: `0.7`. */
  importance?: number | undefined;
  agent_id?: string | null | undefined;
  /** `tenant` shares it with every user, and needs an unbound key. Default: `"user"`. */
  visibility?: "tenant" | "user" | undefined;
  /** Store it in this space, for its members to read. */
  space?: string | null | undefined;
  /** When it goes for good. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  expires_at?: string | number | null | undefined;
  /**
   * When it was said; by default now, or when its sources were. ISO 8601, a written-out date or Unix time; with no
   * zone, the tenant's.
   */
  created_at?: string | number | null | undefined;
  /** Ids of the memories it was drawn from. It is erased with them. */
  derived_from?: readonly string[] | null | undefined;
  /** Ids of the memories it replaces. They leave search; it takes over their pin and links. */
  supersedes?: readonly string[] | null | undefined;
  /** Its id in another system. A note with that id is stored once, even if it is then deleted. */
  external_id?: string | null | undefined;
}

export interface RememberBatchArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  memories: readonly BatchNote[];
  /** Store it in this space, for its members to read. */
  space?: string | null | undefined;
}

export interface ForgetArguments {
  /** A memory's id. */
  id: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
}

export interface DeleteMemoryArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  memory_ids: readonly string[];
}

export interface PinMemoryArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** From a search hit, or a memory's `chunk_ids`. */
  chunk_id: string;
}

export interface UnpinMemoryArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** From a search hit, or a memory's `chunk_ids`. */
  chunk_id: string;
}

export interface ForgetMemoryArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** From a search hit, or a memory's `chunk_ids`. */
  chunk_id: string;
  /** `suppress` is for good; `cold` only lowers its rank. Default: `"suppress"`. */
  mode?: "cold" | "suppress" | undefined;
}

export interface PageMemoriesArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | undefined;
  /** All of these. */
  tags?: readonly string[] | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  agent_id?: string | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | undefined;
  /** Only documents of this source. */
  source?: string | undefined;
  kind?: string | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | undefined;
  /** Said before this time. */
  before?: string | number | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | undefined;
  include_archived?: boolean | undefined;
  /** Counts from 1. */
  page?: number | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
}

export interface DeleteMatchingArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | null | undefined;
  /** All of these. */
  tags?: readonly string[] | null | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | null | undefined;
  /** Not accepted: every project is covered. */
  scope?: string | null | undefined;
  agent_id?: string | null | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | null | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | null | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | null | undefined;
  /** Only documents of this source. */
  source?: string | null | undefined;
  kind?: string | null | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | null | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | null | undefined;
  /** Only this space's memory. */
  space?: string | null | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | null | undefined;
  /** Said before this time. */
  before?: string | number | null | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | null | undefined;
  /** Default: `false`. */
  include_archived?: boolean | undefined;
  /** Only count what matches. Default: `false`. */
  dry_run?: boolean | undefined;
  /** Cover every user. For an unbound credential that names none; REST only. Default: `false`. */
  all_users?: boolean | undefined;
  idempotency_key?: string | null | undefined;
}

export interface AddFeedbackArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** What is true, worded so that it makes sense on its own. */
  feedback_content: string;
  /** The memory that is wrong, if you know it. */
  memory_id?: string | null | undefined;
  /** Say which it is, if you can. By default its wording decides. */
  intent?: "correct" | "forget" | null | undefined;
  /** A project. Defaults to the connection's scope, else `global`. */
  scope?: string | null | undefined;
  agent_id?: string | null | undefined;
  tags?: readonly string[] | null | undefined;
  /** Store it in this space, for its members to read. */
  space?: string | null | undefined;
}

export interface GetUserProfileArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  /** This space's notes and pins, in place of the user's profile. */
  space?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
}

export interface QueryTimelineArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** How far back to look. */
  since_days?: number | undefined;
  event_type?: "archived" | "confidence_changed" | "consolidated" | "cooled" | "created" | "extracted" | "linked" | "pinned" | "reinforced" | "restored" | "superseded" | "suppressed" | "unlinked" | "unpinned" | "updated" | undefined;
  /** Only this memory's history. */
  memory_id?: string | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  /** Cover every user. For an unbound credential that names none; REST only. */
  all_users?: boolean | undefined;
}

export interface ConsolidationCandidatesArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** How many to skip. */
  offset?: number | undefined;
  /** Cover every user. For an unbound credential that names none; REST only. */
  all_users?: boolean | undefined;
}

export interface CreateMementoRelationshipArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** A memory's id. */
  from_memory_id: string;
  /** A memory's id. */
  to_memory_id: string;
  /**
   * In any letter case, one of: CAUSES, TRIGGERS, LEADS_TO, PREVENTS, BREAKS, SOLVES, ADDRESSES, ALTERNATIVE_TO,
   * IMPROVES, REPLACES, OCCURS_IN, APPLIES_TO, WORKS_WITH, REQUIRES, USED_IN, BUILDS_ON, CONTRADICTS, CONFIRMS,
   * GENERALIZES, SPECIALIZES, SIMILAR_TO, VARIANT_OF, RELATED_TO, ANALOGY_TO, OPPOSITE_OF, FOLLOWS, DEPENDS_ON,
   * ENABLES, BLOCKS, PARALLEL_TO, EFFECTIVE_FOR, INEFFECTIVE_FOR, PREFERRED_OVER, DEPRECATED_BY, VALIDATED_BY.
   */
  relationship_type: string;
  /** How closely they are tied. Default: `0.5`. */
  strength?: number | undefined;
  /** How sure the link is. It fades by 5% a month while unused. Default: `0.8`. */
  confidence?: number | undefined;
  /** When or why the link holds. */
  context?: string | null | undefined;
  /**
   * When the link was first known; now by default. ISO 8601, a written-out date or Unix time; with no zone, the
   * tenant's.
   */
  created_at?: string | number | null | undefined;
}

export interface ListRelationshipsArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
}

export interface DeleteMementoRelationshipArguments {
  relationship_id: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | undefined;
}

export interface AdjustMementoConfidenceArguments {
  relationship_id: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  new_confidence: number;
  /** Why; kept in the history. */
  reason?: string | null | undefined;
}

export interface BoostMementoConfidenceArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** Boost every link of this memory. */
  memory_id?: string | null | undefined;
  /** Boost this link alone. */
  relationship_id?: string | null | undefined;
  /** Default: `0.1`. */
  boost_amount?: number | undefined;
  /** Why; kept in the history. */
  reason?: string | null | undefined;
}

export interface GetRelatedMementosArguments {
  /** A memory's id. */
  memory_id: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Follow only links of these types. */
  relationship_types?: readonly string[] | undefined;
  /** How many links to follow in a row. */
  max_depth?: number | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
}

export interface GetLowConfidenceMementosArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Report links whose confidence is below this. */
  threshold?: number | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** How many to skip. */
  offset?: number | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Cover every user. For an unbound credential that names none; REST only. */
  all_users?: boolean | undefined;
}

export interface File {
  /** Its name within the source, such as hr/leave.md. */
  path: string;
  /** The content of a text file. */
  text?: string | null | undefined;
  /** In place of `text`: the file's bytes as base64. */
  data?: string | null | undefined;
  /** Your own JSON. It is returned and can be filtered by, but never ranked. */
  metadata?: Record<string, unknown> | null | undefined;
}

export interface IndexNowArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** A name for this set of files, such as handbook. It is made on first use. */
  source: string;
  documents: readonly File[];
  /** `tenant` shares them with every user, and needs an unbound key. Default: `"user"`. */
  visibility?: "tenant" | "user" | undefined;
  /** Store it in this space, for its members to read. */
  space?: string | null | undefined;
  /** When it goes for good. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  expires_at?: string | number | null | undefined;
  /** A project. Defaults to the connection's scope, else `global`. */
  scope?: string | null | undefined;
  tags?: readonly string[] | null | undefined;
}

export interface ManifestEntry {
  /** Its name within the source, such as hr/leave.md. */
  path: string;
  /** Of the file's bytes, or of `text` as UTF-8; in hex. */
  sha256: string;
}

export interface SyncSourceArguments {
  source: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | null | undefined;
  /** Every file that the source should hold. */
  manifest: readonly ManifestEntry[];
  /** Erase the `missing` documents for good. Needs the delete scope. Default: `false`. */
  remove?: boolean | undefined;
  /** Paths that are not in the manifest, but are not missing either. Default: `[]`. */
  keep?: readonly string[] | undefined;
  /** The user's own source, or the tenant's shared one. With no user, the shared one. */
  visibility?: "tenant" | "user" | null | undefined;
  /** Only this space's memory. */
  space?: string | null | undefined;
}

export interface ForgetSourceArguments {
  source: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | undefined;
  /** Only count what would be removed. */
  dry_run?: boolean | undefined;
  /** The user's own source, or the tenant's shared one. With no user, the shared one. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
}

export interface SummarizeSourceArguments {
  source: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** The user's own source, or the tenant's shared one. With no user, the shared one. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
}

export interface ListSourcesArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  /** Cover every user. For an unbound credential that names none; REST only. */
  all_users?: boolean | undefined;
}

export interface GetDocumentArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  source: string;
  /** Its name within the source, such as hr/leave.md. */
  path: string;
  /** The user's own source, or the tenant's shared one. With no user, the shared one. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Start at this character: the `next_offset` of the part before. */
  offset?: number | undefined;
  /** The most characters to return. */
  max_chars?: number | undefined;
}

export interface SearchByDateArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | undefined;
  /** All of these. */
  tags?: readonly string[] | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  agent_id?: string | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | undefined;
  /** Only documents of this source. */
  source?: string | undefined;
  kind?: string | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | undefined;
  /** Said before this time. */
  before?: string | number | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | undefined;
  include_archived?: boolean | undefined;
  /** Which come first. */
  order?: "newest" | "oldest" | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
}

export interface RelatedDocumentsArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  source: string;
  /** Its name within the source, such as hr/leave.md. */
  path: string;
  /** The user's own source, or the tenant's shared one. With no user, the shared one. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
}

export interface GetEntityArguments {
  /** A person, project or thing. Case, accents and titles make no difference. */
  name: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | undefined;
  /** All of these. */
  tags?: readonly string[] | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  agent_id?: string | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | undefined;
  /** Only documents of this source. */
  source?: string | undefined;
  kind?: string | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | undefined;
  /** Said before this time. */
  before?: string | number | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | undefined;
  include_archived?: boolean | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
}

export interface GraphMemoryArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | undefined;
  /** All of these. */
  tags?: readonly string[] | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  agent_id?: string | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | undefined;
  /** Only documents of this source. */
  source?: string | undefined;
  kind?: string | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | undefined;
  /** Said before this time. */
  before?: string | number | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | undefined;
  include_archived?: boolean | undefined;
  /** Leave out entities named less often. */
  min_mentions?: number | undefined;
  entity_type?: "person" | "project" | "thing" | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
}

export interface AskMemoryArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | null | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | null | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | null | undefined;
  /** All of these. */
  tags?: readonly string[] | null | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | null | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | null | undefined;
  agent_id?: string | null | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | null | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | null | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | null | undefined;
  /** Only documents of this source. */
  source?: string | null | undefined;
  kind?: string | null | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | null | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | null | undefined;
  /** Only this space's memory. */
  space?: string | null | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | null | undefined;
  /** Said before this time. */
  before?: string | number | null | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | null | undefined;
  /** Default: `false`. */
  include_archived?: boolean | undefined;
  question: string;
  /** The most results to return; up to 100 unless the server allows more. Default: `5`. */
  limit?: number | undefined;
}

export interface ListConversationsArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Any of these. */
  types?: readonly ("episodic" | "permanent" | "semantic")[] | undefined;
  /** All of these. */
  tags?: readonly string[] | undefined;
  /** Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them. */
  metadata?: Record<string, unknown> | undefined;
  /** Only this project and `global`. By default, the connection's scope, else all. */
  scope?: string | undefined;
  agent_id?: string | undefined;
  /** Only this conversation. Omit it to reach earlier ones. */
  conversation_id?: string | undefined;
  /** Not this conversation, such as the one under way. */
  exclude_conversation_id?: string | undefined;
  /** Only turns with any of these roles. */
  roles?: readonly ("assistant" | "system" | "tool" | "user")[] | undefined;
  /** Only documents of this source. */
  source?: string | undefined;
  kind?: string | undefined;
  /** Any of these. */
  forms?: readonly ("document" | "note" | "turn")[] | undefined;
  /** Only the user's own, or only what the tenant shares. */
  visibility?: "tenant" | "user" | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | undefined;
  /** Said before this time. */
  before?: string | number | undefined;
  /** What was current at this time, including what has been superseded since. */
  as_of?: string | number | undefined;
  include_archived?: boolean | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
}

export interface ListChunksArguments {
  /** A memory's id. */
  id: string;
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** How many to skip. */
  offset?: number | undefined;
}

export interface ListMembershipsArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
}

export interface CreateSpaceArguments {
  /** What calls name it by, such as support. */
  id: string;
  name?: string | null | undefined;
}

export interface ListSpacesArguments {
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
}

export interface DeleteSpaceArguments {
  space: string;
}

export interface ListMembersArguments {
  space: string;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
}

export interface SetMemberArguments {
  space: string;
  user_id: string;
  scopes: readonly ("delete" | "read" | "write")[];
}

export interface RemoveMemberArguments {
  space: string;
  user_id: string;
}

export interface ListChangesArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Only this space's memory. */
  space?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
}

export interface CreateWebhookArguments {
  /** Where changes are posted: https, at a public address. */
  url: string;
  /** Only these. By default, all. */
  types?: readonly ("memory.archived" | "memory.created" | "memory.deleted" | "memory.expired" | "memory.superseded" | "memory.updated" | "user.erased")[] | null | undefined;
}

export type ListWebhooksArguments = Record<string, never>;

export interface DeleteWebhookArguments {
  /** A webhook's id. */
  id: string;
}

export interface ListDeliveriesArguments {
  /** A webhook's id. */
  id: string;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  state?: "delivered" | "failed" | "pending" | undefined;
}

export interface ResendDeliveryArguments {
  /** A webhook's id. */
  id: string;
  change_id: string;
}

export interface ListUsersArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Part of a user's id. */
  search?: string | undefined;
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  /** Cover every user. For an unbound credential that names none; REST only. */
  all_users?: boolean | undefined;
}

export interface DeleteUserArguments {
  /** The user to erase. */
  user_id: string;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** Send the same value on a retry, and the write happens once. */
  idempotency_key?: string | undefined;
}

export interface ExportMemoriesArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** The whole tenant, with what it shares. Needs the `admin` scope too. */
  all_users?: boolean | undefined;
  /** This space's memory, in place of the user's. */
  space?: string | undefined;
}

export interface ImportMemoriesArguments {
  /** Whose memory. Omit it when the key is bound to a user. */
  user_id?: string | undefined;
  /** The conversation's first user message, verbatim. With no other user, it derives one. */
  conversation_first_message?: string | undefined;
  /** The whole tenant, with what it shares. Needs the `admin` scope too. */
  all_users?: boolean | undefined;
  /** This space's memory, in place of the user's. */
  space?: string | undefined;
  /** With `all_users`: keep the tenant's own salt for derived ids, and not the file's. */
  keep_salt?: boolean | undefined;
}

/** Omitted limits stay as they are. Null lifts a quota, or restores the server's default rate. */
export interface LimitChanges {
  requests_per_minute?: number | null | undefined;
  max_memories?: number | null | undefined;
  max_bytes?: number | null | undefined;
  max_memories_per_user?: number | null | undefined;
}

/** Older memories of that form are erased, unless they are pinned. Null keeps them for ever. */
export interface RetentionChanges {
  turn?: number | null | undefined;
  note?: number | null | undefined;
  document?: number | null | undefined;
}

/** Omitted settings stay as they are. */
export interface SettingChanges {
  /** Whether a first message may stand in for a user. */
  derive_users?: boolean | undefined;
  /** An IANA zone, for times that name none and for 'yesterday'. */
  timezone?: string | undefined;
  /** Whether memories may go to the server's language model. */
  language_model?: boolean | undefined;
  audit_retention_days?: number | undefined;
  /** Whether apps may connect by OAuth, if no OIDC provider is set. */
  oauth?: boolean | undefined;
  retention_days?: RetentionChanges | null | undefined;
  /** What never to store. */
  redact?: readonly ("cards" | "emails" | "phones" | "secrets")[] | null | undefined;
}

export interface CreateTenantArguments {
  /** A slug of up to 63 lower-case letters, digits, `-` and `_`. */
  id: string;
  /** The Qdrant cluster. By default, the one with the most room. */
  cluster?: string | null | undefined;
  name?: string | null | undefined;
  limits?: LimitChanges | null | undefined;
  settings?: SettingChanges | null | undefined;
}

export interface ListTenantsArguments {
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
}

export type GetTenantArguments = Record<string, never>;

export interface UpdateTenantArguments {
  name?: string | null | undefined;
  limits?: LimitChanges | null | undefined;
  settings?: SettingChanges | null | undefined;
  /** A suspended tenant's keys are refused. */
  state?: "active" | "suspended" | null | undefined;
}

export type DeleteTenantArguments = Record<string, never>;

export interface CreateKeyArguments {
  name: string;
  /** None of them implies another. */
  scopes: readonly ("admin" | "delete" | "read" | "write")[];
  /** Binds the key: it reaches only this user and what is shared. */
  user_id?: string | null | undefined;
  /** The project for calls that name none. */
  default_scope?: string | null | undefined;
  /** ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  expires_at?: string | number | null | undefined;
  /** A limit of its own, within the tenant's. */
  requests_per_minute?: number | null | undefined;
}

export interface ListKeysArguments {
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  /** Part of a key's name, id or user. */
  search?: string | undefined;
  order?: "id" | "newest" | undefined;
}

export interface RotateKeyArguments {
  id: string;
  /** How long the old key and its tokens go on working. Default: `86400`. */
  overlap_seconds?: number | undefined;
  /**
   * Of the new key; by default, the old one's. ISO 8601, a written-out date or Unix time; with no zone, the
   * tenant's.
   */
  expires_at?: string | number | null | undefined;
}

export interface RevokeKeyArguments {
  id: string;
}

export interface CreateTokenArguments {
  /** None of them implies another. */
  scopes: readonly ("admin" | "delete" | "read" | "write")[];
  /** Binds the token. That of a bound key is always bound to its user. */
  user_id?: string | null | undefined;
  /** Cut short if the key expires sooner. Default: `900`. */
  ttl_seconds?: number | undefined;
}

export interface ListGrantsArguments {
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  /** Only those that this user gave. */
  user_id?: string | undefined;
  /** Only those that were given with this key. */
  key_id?: string | undefined;
}

export interface RevokeGrantArguments {
  id: string;
}

export interface SetOidcProviderArguments {
  /** An https URL, exactly as it stands in a token's `iss`. */
  issuer: string;
  /** What `aud` must hold. Defaults to the tenant's MCP URL. */
  audience?: string | null | undefined;
  /** For Cognito: the app clients whose access tokens need no `aud`. Default: `[]`. */
  client_ids?: readonly string[] | undefined;
  /** Where the keys are. Defaults to discovery on the issuer's host. */
  jwks_url?: string | null | undefined;
  /** Default: RS256, ES256. */
  algorithms?: readonly ("ES256" | "ES384" | "ES512" | "EdDSA" | "PS256" | "PS384" | "PS512" | "RS256" | "RS384" | "RS512")[] | undefined;
  /** The claim that holds the user's id. Default: `"sub"`. */
  user_claim?: string | undefined;
  /** The most that a token gets. Default: all three. */
  scopes?: readonly ("delete" | "read" | "write")[] | undefined;
  /** The claim that lists a token's scopes. Null grants `scopes`. Default: `"scope"`. */
  scope_claim?: string | null | undefined;
  /** As in `memory:read`, at the provider. Default: `""`. */
  scope_prefix?: string | undefined;
  /** For Entra ID: the prefix that clients ask with. Defaults to `scope_prefix`. */
  advertised_scope_prefix?: string | null | undefined;
}

export type GetOidcProviderArguments = Record<string, never>;

export type DeleteOidcProviderArguments = Record<string, never>;

export type GetStatusArguments = Record<string, never>;

export type RetryJobsArguments = Record<string, never>;

export interface CheckIndexArguments {
  /** Queue jobs that mend missing and stray points. Default: `false`. */
  repair?: boolean | undefined;
}

export interface GetUsageArguments {
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  /** YYYY-MM-DD in UTC. By default, 30 days before `last_day`. */
  first_day?: string | undefined;
  /** Included. By default, today. */
  last_day?: string | undefined;
  /** YYYY-MM in UTC, in place of the two days. */
  month?: string | undefined;
  /** Also add up those days for each, a page at a time. */
  by?: "key" | "user" | undefined;
}

export interface GetAuditLogArguments {
  /** The most results to return; up to 100 unless the server allows more. */
  limit?: number | undefined;
  /** The `next_cursor` of the page before. */
  cursor?: string | undefined;
  /** An operation's name. */
  action?: string | undefined;
  /** `ok`, or the code of a refusal. */
  outcome?: string | undefined;
  credential_id?: string | undefined;
  user_id?: string | undefined;
  /** The id of a key or a memory: what was done to it, or with it. */
  involving?: string | undefined;
  /** At or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's. */
  after?: string | number | undefined;
  before?: string | number | undefined;
}

export interface AddMessageResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  conversation_id: string;
  memory_ids: string[];
  skipped: number;
}

export interface Hit {
  id: string;
  chunk_id: string;
  text: string;
  score: number;
  form: "document" | "note" | "turn";
  type: "episodic" | "permanent" | "semantic";
  tier: "cold" | "hot" | "warm";
  role: "assistant" | "system" | "tool" | "user" | null;
  name: string | null;
  conversation_id: string | null;
  created_at: string;
  scope: string;
  visibility: "space" | "tenant" | "user";
  tags: string[];
  metadata: Record<string, unknown>;
  /** The id of a later memory that seems to change this one. */
  outdated_by: string | null;
  space?: string;
  /** In a space, who wrote it. */
  user_id?: string;
  expires_at?: string;
  agent_id?: string;
  title?: string;
  kind?: string;
  source?: string;
  path?: string;
  heading?: string;
  page?: number;
  archived?: boolean;
  valid_until?: string;
  explain?: Record<string, number>;
}

export interface SearchMemoryResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  hits: Hit[];
  degraded: boolean;
}

export interface RecallResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  context: string;
  hits: Hit[];
  degraded: boolean;
}

/** A chat turn, a note or a document. Without the `read` scope: its ids, and what the caller sent. */
export interface PartialMemory {
  id: string;
  chunk_ids: string[];
  form?: "document" | "note" | "turn";
  content?: string;
  truncated?: boolean;
  title?: string | null;
  summary?: string | null;
  tags?: string[];
  metadata?: Record<string, unknown>;
  kind?: string | null;
  type?: "episodic" | "permanent" | "semantic";
  scope?: string;
  visibility?: "space" | "tenant" | "user";
  space?: string | null;
  /** Whose it is; in a space, who wrote it. */
  user_id?: string | null;
  agent_id?: string | null;
  conversation_id?: string | null;
  role?: "assistant" | "system" | "tool" | "user" | null;
  name?: string | null;
  source?: string | null;
  path?: string | null;
  importance?: number;
  weight?: number;
  tier?: "cold" | "hot" | "warm";
  pinned?: boolean;
  archived?: boolean;
  consolidated?: boolean;
  derived_from?: string[];
  superseded_by?: string | null;
  valid_until?: string | null;
  created_at?: string;
  updated_at?: string;
  last_used_at?: string | null;
  expires_at?: string | null;
  /** When it goes: by expiry, retention or with its sources. */
  kept_until?: string | null;
}

export interface RememberResponse extends PartialMemory {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
}

/** A chat turn, a note or a document. Without the `read` scope: its ids, and what the caller sent. */
export interface Memory {
  id: string;
  chunk_ids: string[];
  form: "document" | "note" | "turn";
  content: string;
  truncated: boolean;
  title: string | null;
  summary: string | null;
  tags: string[];
  metadata: Record<string, unknown>;
  kind: string | null;
  type: "episodic" | "permanent" | "semantic";
  scope: string;
  visibility: "space" | "tenant" | "user";
  space: string | null;
  /** Whose it is; in a space, who wrote it. */
  user_id: string | null;
  agent_id: string | null;
  conversation_id: string | null;
  role: "assistant" | "system" | "tool" | "user" | null;
  name: string | null;
  source: string | null;
  path: string | null;
  importance: number;
  weight: number;
  tier: "cold" | "hot" | "warm";
  pinned: boolean;
  archived: boolean;
  consolidated: boolean;
  derived_from: string[];
  superseded_by: string | null;
  valid_until: string | null;
  created_at: string;
  updated_at: string;
  last_used_at: string | null;
  expires_at: string | null;
  /** When it goes: by expiry, retention or with its sources. */
  kept_until: string | null;
}

export interface ListMemoriesResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  memories: Memory[];
  next_cursor: string | null;
}

export interface UpdateResponse extends PartialMemory {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
}

export interface GetMemoryResponse extends Memory {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
}

export interface RememberBatchResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  /** One for each note, in order. */
  memory_ids: string[];
  /** Notes whose `external_id` had been stored before. */
  skipped: number;
}

export interface ForgetResponse extends PartialMemory {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
}

export interface DeleteMemoryResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  deleted: number;
}

export interface PinMemoryResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  chunk_id: string;
  tier: "cold" | "hot" | "warm";
  pinned: boolean;
}

export interface UnpinMemoryResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  chunk_id: string;
  tier: "cold" | "hot" | "warm";
  pinned: boolean;
}

export interface ForgetMemoryResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  chunk_id: string;
  mode: "cold" | "suppress";
  suppressed?: boolean;
  tier?: "cold" | "hot" | "warm";
  pinned?: boolean;
}

export interface PageMemoriesResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  memories: Memory[];
  total: number;
}

export interface DeleteMatchingResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  matched: number;
  /** Also counts the facts that were derived from the matches alone. */
  deleted: number;
}

/** `memory` is the stored correction, or null if the feedback asked to forget something. */
export interface AddFeedbackResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  memory: PartialMemory | null;
  superseded: string[];
  candidates: Hit[];
}

/** `sources` are the ids of the memories that say so. */
export interface Entry {
  text: string;
  sources: string[];
  origin: "note" | "pin" | "statement";
  said_at: string;
  importance: number;
  /** In `outdated`, the id of the memory that changed it. */
  outdated_by?: string;
}

export interface GetUserProfileResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  facts: Entry[];
  preferences: Entry[];
  outdated: Entry[];
  truncated: boolean;
}

/** `summary` is of the memory as it is now. `related_id` is its successor, or the other end of a link. */
export interface Event {
  event_type: "archived" | "confidence_changed" | "consolidated" | "cooled" | "created" | "extracted" | "linked" | "pinned" | "reinforced" | "restored" | "superseded" | "suppressed" | "unlinked" | "unpinned" | "updated";
  timestamp: string;
  memory_id: string;
  related_id: string | null;
  summary: string;
  /** The earlier values of what changed. */
  previous?: Record<string, unknown>;
  reason?: string | null;
  relationship_id?: string;
  relationship_type?: string;
  confidence?: number;
}

export interface QueryTimelineResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  events: Event[];
  next_cursor: string | null;
}

export interface Extraction {
  memory: Memory;
  prompt: string;
}

/** `similarity` is the mean measured cosine between the first memory and each of the others. */
export interface Merge {
  memories: Memory[];
  prompt: string;
  similarity: number;
  count: number;
}

/** These count everything that is due, however much the lists show. */
export interface CandidateCounts {
  total_candidates: number;
  to_extract: number;
  to_merge: number;
  to_archive: number;
  to_decay: number;
  scope: string | null;
  timestamp: string;
}

export interface ConsolidationCandidatesResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  to_extract: Extraction[];
  to_merge: Merge[];
  to_archive: Memory[];
  to_decay: Memory[];
  meta: CandidateCounts;
}

/** A link between two memories. Without the `read` scope: its ids, and what the caller sent. */
export interface PartialRelationship {
  id: string;
  from_memory_id: string;
  to_memory_id: string;
  relationship_type?: string;
  strength?: number;
  confidence?: number;
  context?: string | null;
  created_at?: string;
  last_accessed?: string | null;
}

export interface CreateMementoRelationshipResponse extends PartialRelationship {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
}

/** `summary` is the memory's own, or else the start of its text. */
export interface Brief {
  id: string;
  title: string | null;
  summary: string;
  type: "episodic" | "permanent" | "semantic";
  kind: string | null;
  importance: number;
  user_id: string | null;
  space: string | null;
  archived: boolean;
  superseded: boolean;
}

export interface Link {
  id: string;
  from_memory_id: string;
  to_memory_id: string;
  relationship_type: string;
  strength: number;
  confidence: number;
  context: string | null;
  created_at: string;
  last_accessed: string | null;
  from_memory: Brief;
  to_memory: Brief;
}

export interface ListRelationshipsResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  relationships: Link[];
  truncated: boolean;
}

export interface DeleteMementoRelationshipResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  relationship_id: string;
}

export interface AdjustMementoConfidenceResponse extends PartialRelationship {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
}

export interface BoostMementoConfidenceResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  relationships: PartialRelationship[];
}

/** A link between two memories. Without the `read` scope: its ids, and what the caller sent. */
export interface Relationship {
  id: string;
  from_memory_id: string;
  to_memory_id: string;
  relationship_type: string;
  strength: number;
  confidence: number;
  context: string | null;
  created_at: string;
  last_accessed: string | null;
}

/** A memory, and the link by which it was reached. */
export interface Related {
  id: string;
  title: string | null;
  summary: string;
  type: "episodic" | "permanent" | "semantic";
  kind: string | null;
  importance: number;
  user_id: string | null;
  space: string | null;
  archived: boolean;
  superseded: boolean;
  depth: number;
  direction: "incoming" | "outgoing";
  relationship: Relationship;
}

export interface GetRelatedMementosResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  related: Related[];
  truncated: boolean;
}

/** `last_accessed` is null if no search has ever returned either end. */
export interface DoubtfulLink {
  id: string;
  relationship_type: string;
  confidence: number;
  last_accessed: string | null;
  from_memory: Brief;
  to_memory: Brief;
}

export interface GetLowConfidenceMementosResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  relationships: DoubtfulLink[];
  total: number;
  threshold: number;
  suggestions: string[];
}

/** What became of one file. Without the `read` scope, `status` is only `stored` or `failed`. */
export interface Outcome {
  path: string;
  status: "created" | "failed" | "stored" | "suppressed" | "unchanged" | "updated";
  id: string | null;
  /** Why it failed, for programs. */
  code: string | null;
  /** Why it failed, and the fix. */
  error: string | null;
  /** Default: `[]`. */
  warnings: string[];
}

export interface IndexNowResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  source: string;
  documents: Outcome[];
  failed: number;
}

export interface SyncSourceResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  /** New or changed files: send them to index_now. */
  to_upload: string[];
  /** Documents that the manifest does not list. */
  missing: string[];
  /** Unchanged files whose documents were deleted or wholly suppressed. */
  forgotten: string[];
  unchanged: number;
  removed: number;
}

export interface ForgetSourceResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  source: string;
  removed: number;
  dry_run: boolean;
}

export interface SummarizeSourceResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  source: string;
  visibility: "space" | "tenant" | "user";
  space: string | null;
  /** Default: `0`. */
  documents: number;
  /** Default: `0`. */
  chunks: number;
  /** Of the stored text, not of the files. Default: `0`. */
  bytes: number;
  /** Documents by media type. Default: `{}`. */
  types: Record<string, number>;
  /** Archived or superseded documents, which the other counts leave out. Default: `0`. */
  archived: number;
  last_indexed: string | null;
  /** The first 100. list_memories with `source` pages through all. */
  paths: string[];
}

export interface SourceCounts {
  source: string;
  visibility: "space" | "tenant" | "user";
  space: string | null;
  user_id: string | null;
  /** Default: `0`. */
  documents: number;
  /** Default: `0`. */
  chunks: number;
  /** Of the stored text, not of the files. Default: `0`. */
  bytes: number;
  /** Documents by media type. Default: `{}`. */
  types: Record<string, number>;
  /** Archived or superseded documents, which the other counts leave out. Default: `0`. */
  archived: number;
  last_indexed: string | null;
}

export interface ListSourcesResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  sources: SourceCounts[];
  next_cursor: string | null;
}

export interface GetDocumentResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  id: string;
  source: string;
  path: string;
  visibility: "space" | "tenant" | "user";
  space: string | null;
  title: string | null;
  media_type: string | null;
  content: string;
  /** Of the chunks that `content` reaches into. */
  chunk_ids: string[];
  total_chars: number;
  /** Set when there is more to read. */
  next_offset: number | null;
  tags: string[];
  metadata: Record<string, unknown>;
  archived: boolean;
  superseded: boolean;
  created_at: string;
  updated_at: string;
  expires_at: string | null;
}

export interface SearchByDateResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  memories: Memory[];
  next_cursor: string | null;
}

export interface RelatedDocument {
  id: string;
  source: string;
  path: string;
  visibility: "space" | "tenant" | "user";
  space: string | null;
  title: string | null;
  score: number;
  chunk_id: string;
  /** Its closest passage. */
  text: string;
}

export interface RelatedDocumentsResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  related: RelatedDocument[];
  degraded: boolean;
}

/** A chunk that names the entity. `id` is its memory's, and `name` its speaker's. */
export interface Mention {
  id: string;
  chunk_id: string;
  text: string;
  form: "document" | "note" | "turn";
  role: "assistant" | "system" | "tool" | "user" | null;
  name: string | null;
  conversation_id: string | null;
  source: string | null;
  path: string | null;
  heading: string | null;
  page: number | null;
  created_at: string;
}

/** An entity. `mentions` counts the chunks that name it. */
export interface Node {
  id: string;
  name: string;
  type: "person" | "project" | "thing";
  mentions: number;
}

export interface GetEntityResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  found: boolean;
  name: string;
  type: "person" | "project" | "thing" | null;
  mention_count: number;
  mentions: Mention[];
  next_cursor: string | null;
  /** Named in the same chunks; their `mentions` count only those. */
  related: Node[];
  /** Longer names that hold this one, such as a full name. */
  similar: Node[];
}

/** Two nodes' ids. `weight` counts the chunks that name both. */
export interface Edge {
  source: string;
  target: string;
  weight: number;
}

export interface GraphMemoryResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  nodes: Node[];
  edges: Edge[];
  /** True when rarer nodes or lighter edges were left out. */
  truncated: boolean;
}

export interface AskMemoryResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  answer: string | null;
  /** The `chunk_id` of each source that the answer rests on. Default: `[]`. */
  citations: string[];
  /** Why there is no answer, and what to do. */
  hint: string | null;
  sources: Hit[];
  degraded: boolean;
}

export interface Conversation {
  conversation_id: string;
  turns: number;
  /** The start of its first turn. */
  opening: string;
  last_turn_at: string;
}

export interface ListConversationsResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  conversations: Conversation[];
  next_cursor: string | null;
}

export interface Chunk {
  chunk_id: string;
  text: string;
  tier: "cold" | "hot" | "warm";
  heading: string | null;
  page: number | null;
}

export interface ListChunksResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  chunks: Chunk[];
  next_offset: number | null;
}

export interface Membership {
  space: string;
  name: string;
  scopes: ("delete" | "read" | "write")[];
}

export interface ListMembershipsResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  memberships: Membership[];
}

export interface Space {
  id: string;
  name: string;
  created_at: string;
  members: number;
}

export type CreateSpaceResponse = Space;

export interface ListSpacesResponse {
  spaces: Space[];
  next_cursor: string | null;
}

export interface DeleteSpaceResponse {
  deleted: number;
}

export interface Member {
  space: string;
  user_id: string;
  scopes: ("delete" | "read" | "write")[];
}

export interface ListMembersResponse {
  members: Member[];
  next_cursor: string | null;
}

export type SetMemberResponse = Member;

export type RemoveMemberResponse = Member;

export interface MemoryChange {
  /** It also serves as a `cursor`, for the changes after it. */
  id: string;
  type: "memory.archived" | "memory.created" | "memory.deleted" | "memory.expired" | "memory.superseded" | "memory.updated" | "user.erased";
  /** Null for `user.erased`, which stands for all of that user's memories. */
  memory_id: string | null;
  /** Null for what a space or the tenant shares. */
  user_id: string | null;
  space: string | null;
  at: string;
}

export interface ListChangesResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  changes: MemoryChange[];
  /** Always given. Keep it, and ask again later. */
  next_cursor: string;
  has_more: boolean;
}

export interface CreateWebhookResponse {
  id: string;
  url: string;
  types: ("memory.archived" | "memory.created" | "memory.deleted" | "memory.expired" | "memory.superseded" | "memory.updated" | "user.erased")[] | null;
  created_at: string;
  /** Verifies the signatures. It is shown this once. */
  secret: string;
}

export interface Webhook {
  id: string;
  url: string;
  types: ("memory.archived" | "memory.created" | "memory.deleted" | "memory.expired" | "memory.superseded" | "memory.updated" | "user.erased")[] | null;
  created_at: string;
}

export interface ListWebhooksResponse {
  webhooks: Webhook[];
}

export type DeleteWebhookResponse = Webhook;

export interface Delivery {
  /** The change's id, which is sent as `webhook-id`. */
  id: string;
  change: MemoryChange;
  state: "delivered" | "failed" | "pending";
  attempts: number;
  last_attempt_at: string | null;
  next_attempt_at: string | null;
  /** The HTTP status of the last answer. */
  status: number | null;
  error: string | null;
}

export interface ListDeliveriesResponse {
  deliveries: Delivery[];
  next_cursor: string | null;
}

export type ResendDeliveryResponse = Delivery;

export interface UserSummary {
  user_id: string;
  memories: number;
  bytes: number;
  last_written_at: string;
  turns: number;
  notes: number;
  documents: number;
}

export interface ListUsersResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  users: UserSummary[];
  next_cursor: string | null;
}

export interface DeleteUserResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  deleted: number;
}

/** Counts of the file's lines. */
export interface ImportMemoriesResponse {
  user_id: string | null;
  identity: "credential" | "derived" | "explicit" | null;
  warnings: string[];
  indexed: boolean;
  /** What was stored, by kind of line. */
  added: Record<string, number>;
  /** Already here, and left as it is here. */
  existing: number;
  /** Left out, since it was deleted or suppressed here. */
  withheld: number;
  /** Left out for another reason, which `warnings` gives. */
  conflicts: number;
  /** Memories that were stored without what was suppressed here. */
  redacted: number;
  /** Memories that were stored under a new id, since theirs was taken. */
  new_ids: number;
}

/** Set by the operator. Null means the server's default rate, and no quota. */
export interface TenantLimits {
  requests_per_minute: number | null;
  max_memories: number | null;
  max_bytes: number | null;
  max_memories_per_user: number | null;
}

/** For how many days each form of memory is kept. Null is for ever. */
export interface Retention {
  turn: number | null;
  note: number | null;
  document: number | null;
}

/** Set by the tenant's admin. */
export interface TenantSettings {
  /** Default: `true`. */
  derive_users: boolean;
  /** Default: `"UTC"`. */
  timezone: string;
  /** Default: `false`. */
  language_model: boolean;
  /** Default: `90`. */
  audit_retention_days: number;
  /** Default: `true`. */
  oauth: boolean;
  /** Default: `{"turn": null, "note": null, "document": null}`. */
  retention_days: Retention;
  /** Default: `[]`. */
  redact: ("cards" | "emails" | "phones" | "secrets")[];
}

export interface Stored {
  memories: number;
  bytes: number;
}

export interface TenantView {
  id: string;
  name: string;
  state: "active" | "deleting" | "suspended";
  limits: TenantLimits;
  settings: TenantSettings;
  stored: Stored;
  created_at: string;
  cluster: string;
}

export type CreateTenantResponse = TenantView;

export interface ListTenantsResponse {
  tenants: TenantView[];
  next_cursor: string | null;
}

export type GetTenantResponse = TenantView;

export type UpdateTenantResponse = TenantView;

export interface DeleteTenantResponse {
  id: string;
  state: "deleted" | "deleting";
}

/** The only reply that holds the key itself. */
export interface CreateKeyResponse {
  id: string;
  name: string;
  scopes: ("admin" | "delete" | "read" | "write")[];
  user_id: string | null;
  default_scope: string | null;
  requests_per_minute: number | null;
  created_at: string;
  expires_at: string | null;
  revoked_at: string | null;
  last_used_at: string | null;
  replaced_by: string | null;
  key: string;
  /** Default: `[]`. */
  warnings: string[];
}

export interface Key {
  id: string;
  name: string;
  scopes: ("admin" | "delete" | "read" | "write")[];
  user_id: string | null;
  default_scope: string | null;
  requests_per_minute: number | null;
  created_at: string;
  expires_at: string | null;
  revoked_at: string | null;
  last_used_at: string | null;
  replaced_by: string | null;
}

export interface ListKeysResponse {
  keys: Key[];
  next_cursor: string | null;
}

/** The new key, and in `previous` the old one with the time at which it stops working. */
export interface RotateKeyResponse {
  id: string;
  name: string;
  scopes: ("admin" | "delete" | "read" | "write")[];
  user_id: string | null;
  default_scope: string | null;
  requests_per_minute: number | null;
  created_at: string;
  expires_at: string | null;
  revoked_at: string | null;
  last_used_at: string | null;
  replaced_by: string | null;
  key: string;
  /** Default: `[]`. */
  warnings: string[];
  previous: Key;
}

export type RevokeKeyResponse = Key;

export interface CreateTokenResponse {
  access_token: string;
  token_type: "Bearer";
  expires_in: number;
  expires_at: string;
  scopes: ("admin" | "delete" | "read" | "write")[];
  user_id: string | null;
}

export interface Grant {
  id: string;
  key_id: string;
  user_id: string;
  client_id: string;
  /** What the app calls itself. `redirect_uri` says more of who it is. */
  client_name: string;
  redirect_uri: string;
  scopes: ("admin" | "delete" | "read" | "write")[];
  created_at: string;
  /** When the app last got an access token. */
  refreshed_at: string | null;
  /** Each refresh puts it off, but never past the key's expiry. */
  expires_at: string;
  /** When it or its key was revoked. */
  revoked_at: string | null;
}

export interface ListGrantsResponse {
  grants: Grant[];
  next_cursor: string | null;
}

export type RevokeGrantResponse = Grant;

export interface SetOidcProviderResponse {
  issuer: string;
  audience: string;
  client_ids: string[];
  jwks_url: string | null;
  algorithms: ("ES256" | "ES384" | "ES512" | "EdDSA" | "PS256" | "PS384" | "PS512" | "RS256" | "RS384" | "RS512")[];
  user_claim: string;
  scopes: ("delete" | "read" | "write")[];
  scope_claim: string | null;
  scope_prefix: string;
  advertised_scope_prefix: string | null;
}

export interface GetOidcProviderResponse {
  issuer: string;
  audience: string;
  client_ids: string[];
  jwks_url: string | null;
  algorithms: ("ES256" | "ES384" | "ES512" | "EdDSA" | "PS256" | "PS384" | "PS512" | "RS256" | "RS384" | "RS512")[];
  user_claim: string;
  scopes: ("delete" | "read" | "write")[];
  scope_claim: string | null;
  scope_prefix: string;
  advertised_scope_prefix: string | null;
}

export interface DeleteOidcProviderResponse {
  issuer: string;
  audience: string;
  client_ids: string[];
  jwks_url: string | null;
  algorithms: ("ES256" | "ES384" | "ES512" | "EdDSA" | "PS256" | "PS384" | "PS512" | "RS256" | "RS384" | "RS512")[];
  user_claim: string;
  scopes: ("delete" | "read" | "write")[];
  scope_claim: string | null;
  scope_prefix: string;
  advertised_scope_prefix: string | null;
}

/** Jobs of one kind that have met the same error. */
export interface Setback {
  kind: string;
  error: string;
  count: number;
  next_attempt_at: string | null;
}

export interface GetStatusResponse {
  pending: number;
  failed: number;
  errors: Setback[];
}

export interface RetryJobsResponse {
  retried: number;
}

/** `missing` chunks have no point, and `stray` points have no chunk, with no job under way to explain it. */
export interface CheckIndexResponse {
  chunks: number;
  points: number;
  missing: number;
  stray: number;
  pending: number;
  failed: number;
  problem: string | null;
}

/** `requests` are those that succeeded; `searches` and `writes` are parts of them. */
export interface DayOfUsage {
  day: string;
  requests: number;
  searches: number;
  writes: number;
  refused: number;
  memories_added: number;
  bytes_added: number;
  peak_memories: number;
  peak_bytes: number;
  /** Default: `0`. */
  embedding_tokens: number;
  /** Default: `0`. */
  language_model_tokens: number;
}

export interface UserUsage {
  requests: number;
  searches: number;
  writes: number;
  refused: number;
  memories_added: number;
  bytes_added: number;
  embedding_tokens: number;
  language_model_tokens: number;
  /** Null for calls that had no user. */
  user_id: string | null;
}

export interface KeyUsage {
  requests: number;
  searches: number;
  writes: number;
  refused: number;
  memories_added: number;
  bytes_added: number;
  embedding_tokens: number;
  language_model_tokens: number;
  /** Null for background work. */
  key_id: string | null;
}

export interface GetUsageResponse {
  days: DayOfUsage[];
  stored: Stored;
  users?: UserUsage[];
  keys?: KeyUsage[];
  next_cursor?: string | null;
}

/** The values are given for a tenant's fields, and never for a memory's. */
export interface FieldChange {
  field: string;
  before?: unknown;
  after?: unknown;
}

/** `count` is how many ids a change touched (`ids` holds up to 1,000), or how many like refusals that minute saw. */
export interface AuditEvent {
  at: string;
  action: string;
  outcome: string;
  credential_id: string | null;
  user_id: string | null;
  door: string;
  request_id: string | null;
  ids: string[];
  count: number;
  /** For an update of a memory or of the tenant. */
  changed: FieldChange[] | null;
}

export interface GetAuditLogResponse {
  events: AuditEvent[];
  next_cursor: string | null;
  /** By id, for the keys that these events name. */
  key_names: Record<string, string>;
}
