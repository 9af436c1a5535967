# docker compose -f docker/compose.yaml up
name: agentrology
services:
  server:
    image: agentrology-env:latest
    build:
      context: ..
      dockerfile: docker/server/Dockerfile
    # The server asks for no token unless it is given one, so only this machine may reach it.
    ports: ["127.0.0.1:${EXPOSE_PORT:-8000}:8000"]
    environment:
      AGENTROLOGY_TOKEN:
      ENABLE_WEB_INTERFACE:
      LOGGING_LEVEL:
    # Episodes run in this container, so these are their outer limits.
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    pids_limit: 512
    mem_limit: 1g
    restart: unless-stopped
