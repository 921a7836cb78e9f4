FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
ENV UV_PROJECT_ENVIRONMENT=/opt/memhold/venv UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1
WORKDIR /source
# The dependencies first, so that a change to the source does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable
ARG EMBEDDING_MODEL=""
RUN MEMHOLD_EMBEDDING_MODEL="$EMBEDDING_MODEL" MEMHOLD_EMBEDDING_CACHE_DIR=/opt/memhold/models \
    /opt/memhold/venv/bin/memhold download-model && chmod -R a+rX /opt/memhold

FROM python:3.11-slim
RUN groupadd --gid 10001 memhold && useradd --uid 10001 --gid 10001 --home-dir /tmp --no-create-home memhold \
    && install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /opt/memhold /opt/memhold
# Empty means Memhold's default.
ARG EMBEDDING_MODEL=""
ENV PATH=/opt/memhold/venv/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    HF_HUB_OFFLINE=1 \
    MEMHOLD_DATA_DIR=/data \
    MEMHOLD_EMBEDDING_CACHE_DIR=/opt/memhold/models \
    MEMHOLD_EMBEDDING_MODEL=$EMBEDDING_MODEL
USER 10001:10001
EXPOSE 8420
ENTRYPOINT ["memhold"]
CMD ["serve", "--host", "0.0.0.0"]
