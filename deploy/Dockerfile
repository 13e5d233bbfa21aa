# Build from the repository's root: docker build -f deploy/Dockerfile -t dominoes .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/dominoes \
    && /opt/dominoes/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/dominoes /opt/dominoes
RUN useradd --system --create-home --home-dir /data dominoes
ENV PATH=/opt/dominoes/bin:$PATH DOMINOES_HOME=/data PYTHONUNBUFFERED=1
USER dominoes
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["dominoes"]
CMD ["serve", "--host", "0.0.0.0"]
