# An image for CI jobs to start from. In the root of the checkout:
#   docker build --file packaging/Dockerfile --tag dart-ci .
FROM debian:12 AS build
COPY --from=mambaorg/micromamba:2.9.0 /bin/micromamba /usr/local/bin/
COPY . /source
RUN /source/scripts/install-toolchain && /source/packaging/build

FROM debian:12
RUN --mount=from=build,source=/source/build/packages,target=/packages \
    apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates /packages/*.deb \
 && rm -rf /var/lib/apt/lists/*
