# kg alone: compose.yaml runs Neo4j beside it. Build from the repository's root.
FROM python:3.12-slim

COPY pyproject.toml README.md /src/
COPY kg /src/kg
COPY loaders /src/loaders
COPY cypher /src/cypher
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 && rm -r /var/lib/apt/lists/* \
    && pip install --no-cache-dir /src \
    && useradd --create-home kg \
    && install --directory --owner kg /data

USER kg
ENV KG_HOME=/data/kb KG_CACHE=/data/cache
WORKDIR /data
ENTRYPOINT ["kg"]
CMD ["--help"]
