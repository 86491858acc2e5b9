ARG BASE=python:3.14-slim

FROM ${BASE} AS build
WORKDIR /source
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/asknext UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable

FROM ${BASE}
RUN useradd --uid 10001 --create-home asknext
COPY --from=build /opt/asknext /opt/asknext
ENV PATH=/opt/asknext/bin:$PATH
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=10s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=6)"]
# Without a store, everything learned would vanish with the container.
CMD ["sh", "-c", ": \"${ASKNEXT_STORE:?must name a Redis, such as redis://redis:6379}\"; exec asknext serve --host 0.0.0.0 --port 8000"]
