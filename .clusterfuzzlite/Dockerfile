FROM gcr.io/oss-fuzz-base/base-builder:v1
# For the tool that adds the sites. The targets themselves need libc alone.
RUN apt-get update && apt-get install -y --no-install-recommends libglib2.0-dev pkg-config
COPY . $SRC/sharkfuzz
WORKDIR $SRC/sharkfuzz
COPY .clusterfuzzlite/build.sh $SRC/
