name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  # The jobs below need a container engine, so .ci/run does not cover them.
  qdrant:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    services:
      qdrant:
        image: qdrant/qdrant:v1.19.2-unprivileged
        env:
          QDRANT__SERVICE__API_KEY: contract-suite
        ports: ["6333:6333"]
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - run: curl --fail --silent --retry 30 --retry-delay 1 --retry-all-errors http://127.0.0.1:6333/readyz
      - name: Run the vector contract suite against a real Qdrant
        run: uv run --locked pytest tests/service/adapters/vectors/test_contract.py
        env:
          MEMHOLD_TEST_QDRANT_URL: http://127.0.0.1:6333
          MEMHOLD_TEST_QDRANT_API_KEY: contract-suite

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag memhold:ci .
      - name: Load the model with no network and a read-only root
        run: docker run --rm --network none --read-only --tmpfs /tmp memhold:ci download-model
      - name: Store and find a memory under Compose
        run: |
          for name in MEMHOLD_OPERATOR_KEY MEMHOLD_SECRET_KEY POSTGRES_PASSWORD OWNER_PASSWORD SERVING_PASSWORD \
            QDRANT_API_KEY REDIS_PASSWORD; do echo "$name=$(openssl rand -hex 32)"; done > .env
          docker compose up --build --detach --wait
          docker compose exec -T api memhold smoke-test http://127.0.0.1:8420
          docker compose down --volumes
      - uses: azure/setup-helm@v4
      - uses: helm/kind-action@v1
        with:
          cluster_name: memhold
      - name: Install, test and upgrade the chart on real pods
        run: |
          kind load docker-image memhold:ci --name memhold
          kubectl label namespace default pod-security.kubernetes.io/enforce=restricted
          for _ in install upgrade; do
            helm upgrade --install memhold helm/memhold --set image.tag=ci --set networkPolicy.enabled=true \
              --wait --wait-for-jobs --timeout 10m
            helm test memhold --logs
          done
      - name: Show the logs
        if: failure()
        run: |
          docker compose logs || true
          kubectl describe pods || true
          kubectl logs --selector app.kubernetes.io/name=memhold --all-containers --prefix --ignore-errors || true
