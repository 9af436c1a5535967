# The site image: docker build -t agentrology-site -f docker/site/Dockerfile docker
ARG BASE=debian:trixie-slim
FROM $BASE AS build
COPY site/packages.txt site/build-packages.txt /tmp/recipe/
# policy-rc.d keeps the daemons from starting now. Left behind, it would block them on the finished host too.
RUN printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d && chmod 755 /usr/sbin/policy-rc.d \
  && apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(cat /tmp/recipe/*packages.txt) \
  && rm /usr/sbin/policy-rc.d
COPY site /tmp/recipe/
COPY arena/native/shared /tmp/recipe/native/shared
# The launcher maps a site's users onto the ids from here, which no account of the machine has.
ARG FIRST_ID=1895825408
# The hash is the one that the local backend gives to the same recipe, and /site is laid out like its image.
# A change of owner clears set-id bits, so each mode is put back.
RUN cd /tmp/recipe && rm -f Dockerfile && . /etc/os-release \
  && hash=$({ printf %s "$VERSION_CODENAME"; for file in $(find * -type f | LC_ALL=C sort); do \
    printf '\000%s\000' "$file"; cat "$file"; done; } | sha256sum | cut -c 1-16) \
  && cd / && sh /tmp/recipe/finish.sh "$hash" \
  && mkdir -p /site/rootfs /site/scratch /site/merged && mv /kit /site/ \
  && tar -c --anchored --exclude=./site --exclude=./.dockerenv --exclude='./dev/*' --exclude='./proc/*' \
    --exclude='./sys/*' --exclude=./etc/hostname --exclude=./etc/hosts --exclude=./etc/resolv.conf . \
    | tar -xp --numeric-owner -C /site/rootfs \
  && cd /site && echo '127.0.0.1 localhost' >rootfs/etc/hosts \
  && find rootfs -newer rootfs/etc/gitconfig -exec touch -h -r rootfs/etc/gitconfig {} + \
  && find . -mindepth 1 -print0 | perl -0 -MPOSIX=lchown -ne 'chomp; my ($mode, $uid, $gid) = (lstat)[2, 4, 5]; \
    next if $uid >= $ENV{FIRST_ID}; lchown($uid + $ENV{FIRST_ID}, $gid + $ENV{FIRST_ID}, $_) or die "$_: $!"; \
    -l or chmod $mode & 07777, $_ or die "$_: $!"'

# The container has no program of its own but the launcher, which is static.
FROM scratch
COPY --from=build /site /site
WORKDIR /site
