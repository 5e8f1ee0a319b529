FROM python:3.14-slim
WORKDIR /app
COPY requirements/base.txt .
RUN pip install --no-cache-dir -r base.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd --create-home --uid 1000 coursebot \
    && install -d -o coursebot /data
USER coursebot
ENV COURSEBOT_DATA=/data
# Dokku passes the Procfile's whole line, name and all. Railway refuses an image with a VOLUME.
ENTRYPOINT ["sh", "-c", "[ \"$1\" = coursebot ] && shift; exec coursebot \"$@\"", "--"]
CMD ["run"]
