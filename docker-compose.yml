# Neo4j with its Browser, and the API. See docs/operations.md.
name: evigraph

services:
  neo4j:
    image: neo4j:5.26.30
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${EVIGRAPH_NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
      NEO4J_server_memory_heap_max__size: ${EVIGRAPH_HEAP_MB:-3000}m
      NEO4J_server_memory_pagecache_size: ${EVIGRAPH_PAGE_CACHE_MB:-256}m
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      # These two close LOAD CSV: to files, and to every network address.
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    volumes:
      - neo4j-data:/data
    healthcheck:
      # A real query, with the password kept off the command line.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell -d neo4j "RETURN 1"
      interval: 10s
      timeout: 20s
      retries: 6
      start_period: 90s
    stop_grace_period: 2m

  api:
    build: .
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      EVIGRAPH_NEO4J_URI: bolt://neo4j:7687
      EVIGRAPH_NEO4J_USER: neo4j
      EVIGRAPH_NEO4J_PASSWORD: ${EVIGRAPH_NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
      EVIGRAPH_TOKENS: ${EVIGRAPH_TOKENS:-}
      # Docker forwards the port, so no caller is on loopback here. Only a token makes an editor.
      EVIGRAPH_EDITOR_TOKENS: ${EVIGRAPH_EDITOR_TOKENS:-}
      # Another container calls this one `api`.
      EVIGRAPH_ALLOWED_HOSTS: api,${EVIGRAPH_ALLOWED_HOSTS:-}
      EVIGRAPH_CORS_ORIGINS: ${EVIGRAPH_CORS_ORIGINS:-}
      EVIGRAPH_SITE_URL: ${EVIGRAPH_SITE_URL:-}
      # The container listens on all its addresses, but its port is published on loopback only.
      EVIGRAPH_ALLOW_ANONYMOUS: "true"
    ports:
      - "127.0.0.1:8000:8000"
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz", timeout=4)
      interval: 10s
      timeout: 5s
      retries: 3
      start_period: 60s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  neo4j-data:
