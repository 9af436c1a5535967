#!/bin/sh
# Runs on each web machine, in the deploying account's home.
set -e
mkdir -p live
cp -u incoming/*.css live/
