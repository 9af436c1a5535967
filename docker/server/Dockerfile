# The server image: docker/server.sh --build-only
ARG BASE=debian:trixie-slim
ARG NODE_IMAGE=node:24-trixie-slim

FROM $NODE_IMAGE AS build
ENV TURBO_TELEMETRY_DISABLED=1 CI=1
WORKDIR /source
COPY . .
# One step that keeps only /app, as saving a layer of node_modules takes longer than installing it.
# The Kubernetes client is optional elsewhere, and part of this image.
RUN npm install --global "$(node -p 'require("./package.json").packageManager')" \
  && pnpm install --frozen-lockfile --ignore-scripts --loglevel=error \
  && pnpm exec turbo run build --filter=@agentrology/cli... --output-logs=errors-only \
  && pnpm --filter @agentrology/sandbox add --save-prod --prefer-offline --ignore-scripts @kubernetes/client-node \
  && pnpm --filter @agentrology/cli deploy --legacy --prod --prefer-offline /app \
  && find /app -type f \( -name '*.map' -o -name '*.d.ts' \) -delete \
  && rm -rf "$(pnpm store path)" /source/* /root/.cache /root/.npm

# A Space builds one file, so this stage repeats docker/arena/Dockerfile. A test keeps the two alike.
FROM $BASE AS arena
COPY docker/arena/*packages.txt /tmp/recipe/
RUN apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(cat /tmp/recipe/*packages.txt)
COPY docker/arena/finish.sh /tmp/recipe/
COPY docker/arena/files /tmp/recipe/files
COPY docker/arena/native /tmp/recipe/native
# The hash is the one that the local backend gives to the same recipe.
RUN cd /tmp/recipe && . /etc/os-release \
  && hash=$({ printf %s "$VERSION_CODENAME"; for file in $(find * -type f | LC_ALL=C sort); do \
    printf '\000%s\000' "$file"; cat "$file"; done; } | sha256sum | cut -c 1-16) \
  && cd / && sh /tmp/recipe/finish.sh "$hash"

FROM arena
COPY docker/server/make-writable.sh /usr/lib/agentrology/
RUN sh /usr/lib/agentrology/make-writable.sh
COPY --from=build /usr/local/bin/node /usr/lib/agentrology/node
COPY --from=build /app /usr/lib/agentrology/app
COPY docker/server/agentrology /usr/sbin/
# Like init, a server whose binary is unreadable is closed to ptrace and to /proc/PID/environ.
RUN chmod 111 /usr/lib/agentrology/node && chmod 755 /usr/sbin/agentrology

USER 1000:1000
WORKDIR /
ENV BENCHMARK_DIR=/data/benchmarks
EXPOSE 8000
HEALTHCHECK --interval=30s --start-period=10s CMD ["/usr/lib/agentrology/node", "-e", \
  "fetch('http://127.0.0.1:8000/health').then((response) => process.exit(response.ok ? 0 : 1))"]
# OpenEnv clients and Spaces send no token. Setting AGENTROLOGY_TOKEN still makes the server ask for one.
CMD ["/usr/sbin/agentrology", "serve", "--host", "0.0.0.0", "--port", "8000", "--allow-unauthenticated"]
