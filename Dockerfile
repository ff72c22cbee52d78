# Untested: it has never been built. See docs/teams.md.
FROM python:3.11-slim

WORKDIR /build
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir ".[postgres]" && useradd --create-home inforce

USER inforce
WORKDIR /home/inforce
# The models go into the image, so a replica starts with no download.
RUN inforce model --download && mkdir data
ENV INFORCE_HOME=/home/inforce/data

EXPOSE 7410
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:7410/healthz')"]
ENTRYPOINT ["inforce"]
CMD ["serve", "--host", "0.0.0.0"]
