from tenants.errors import Invalid

_BY_FAMILY = (
    "CAUSES TRIGGERS LEADS_TO PREVENTS BREAKS",
    "SOLVES ADDRESSES ALTERNATIVE_TO IMPROVES REPLACES",
    "OCCURS_IN APPLIES_TO WORKS_WITH REQUIRES USED_IN",
    "BUILDS_ON CONTRADICTS CONFIRMS GENERALIZES SPECIALIZES",
    "SIMILAR_TO VARIANT_OF RELATED_TO ANALOGY_TO OPPOSITE_OF",
    "FOLLOWS DEPENDS_ON ENABLES BLOCKS PARALLEL_TO",
    "EFFECTIVE_FOR INEFFECTIVE_FOR PREFERRED_OVER DEPRECATED_BY VALIDATED_BY",
)
RELATIONSHIP_TYPES = tuple(" ".join(_BY_FAMILY).split())
# These say the same in either direction. Each of the others points one way, and may not form a circle.
SYMMETRIC = frozenset(
    {
        "ALTERNATIVE_TO",
        "WORKS_WITH",
        "CONTRADICTS",
        "SIMILAR_TO",
        "RELATED_TO",
        "ANALOGY_TO",
        "OPPOSITE_OF",
        "PARALLEL_TO",
    }
)


def read_type(written: str, field: str) -> str:
    name = written.strip().upper().replace("-", "_").replace(" ", "_")
    if name not in RELATIONSHIP_TYPES:
        raise Invalid(f"`{field}` {written!r} is unknown. Use one of: {', '.join(RELATIONSHIP_TYPES)}.")
    return name
