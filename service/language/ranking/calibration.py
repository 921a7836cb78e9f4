"""Measures an embedder, so that scores mean the same whichever one is configured."""

import numpy as np
from numpy.typing import ArrayLike

PROBES = (
    "My sister adopted a grey kitten last spring.",
    "How do I rotate the database password?",
    "The invoice is due at the end of the quarter.",
    "What should I cook for dinner?",
    "We hiked along the glacier until it got dark.",
    "Which chord comes after the second verse?",
    "I have been taking antihistamines for my hay fever.",
    "Who won the election in Portugal?",
)


def unrelated_cosine(vectors: ArrayLike) -> float:
    """The mean cosine between the embeddings of `PROBES`, no two of which share a subject."""
    matrix = np.asarray(vectors, dtype=np.float64)
    matrix = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    return float((matrix @ matrix.T)[np.triu_indices(len(matrix), k=1)].mean())
