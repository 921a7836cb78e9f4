"""Operations as a model meets them: their schemas, its arguments, and results that suit its context."""
