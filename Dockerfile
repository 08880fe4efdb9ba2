FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -rf /src \
    && useradd --system --create-home flickroll \
    && install -d -o flickroll /data

USER flickroll
WORKDIR /data
ENV FLICKROLL_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["flickroll", "serve", "--host", "0.0.0.0"]
