FROM gcr.io/oss-fuzz-base/base-builder:v1
COPY . $SRC/sharkfuzz
WORKDIR $SRC/sharkfuzz
COPY .clusterfuzzlite/build.sh $SRC/
