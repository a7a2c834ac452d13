FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tapete \
    && /opt/tapete/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home tapete
COPY --from=build /opt/tapete /opt/tapete
ENV PATH=/opt/tapete/bin:$PATH TAPETE_HOST=0.0.0.0 TAPETE_PORT=8000
USER 10001
WORKDIR /home/tapete
EXPOSE 8000
# /healthz, not /readyz: restarting a node does not bring its database back.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os, sys; node = http.client.HTTPConnection('127.0.0.1', int(os.environ['TAPETE_PORT']), timeout=4); node.request('GET', '/healthz'); sys.exit(node.getresponse().status != 200)"]
ENTRYPOINT ["tapete"]
CMD ["serve"]
