# The controller's image. From the repository's root: docker build -f deploy/Dockerfile -t stowage:0.1.0 .
FROM maven:3-eclipse-temurin-25 AS package
WORKDIR /source
COPY . .
RUN STOWAGE_WARM_UP=no ./dev package && mkdir /stowage && tar -xzf target/stowage-*.tar.gz -C /stowage --strip-components=1

FROM mambaorg/micromamba:2 AS programs
RUN micromamba create -y -p /tmp/programs --override-channels -c conda-forge kubernetes-helm=4.2.0 kustomize=5 go-sops=3

FROM eclipse-temurin:25-jre
# tini collects the processes that git leaves behind. ssh refuses to run as a user who has no name.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates git openssh-client tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 65532 --no-create-home --home-dir /tmp/home stowage
COPY --from=programs --chown=0:0 /tmp/programs/bin/helm /tmp/programs/bin/kustomize /tmp/programs/bin/sops /usr/local/bin/
COPY --from=package /stowage /opt/stowage
ENV HOME=/tmp/home PATH=/opt/stowage/bin:$PATH
USER 65532
EXPOSE 8080
ENTRYPOINT ["tini", "--", "stowage"]
CMD ["controller", "--address=0.0.0.0"]
