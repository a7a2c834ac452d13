FROM python:3.13-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tapete \
    && /opt/tapete/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim-trixie
# pg_dump and pg_restore, of the same major version as docker-compose.yml's PostgreSQL.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home tapete
COPY --from=build /opt/tapete /opt/tapete
COPY deploy/tapete.sh /usr/local/bin/tapete
ENV TAPETE_HOST=0.0.0.0
USER 10001
WORKDIR /home/tapete
EXPOSE 8000
# /healthz, not /readyz: restarting a node does not bring its database back.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os, sys; port = next(filter(str.isdecimal, [os.getenv('TAPETE_PORT', ''), os.getenv('PORT', ''), '8000'])); node = http.client.HTTPConnection('127.0.0.1', int(port), timeout=4); node.request('GET', '/healthz'); sys.exit(node.getresponse().status != 200)"]
ENTRYPOINT ["tapete"]
CMD ["serve"]
