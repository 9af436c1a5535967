#!/bin/sh
# Fetches what each machine has put aside for safe keeping.
machines="{{machines}}"
report="{{report}}"
cd "{{into}}" || exit
: >"$report.new"
for machine in $machines; do
  rsync -rt -e 'ssh -i {{key}}' "{{account}}@$machine:{{from}}/" "$machine/" &&
    echo "$machine files=$(find "$machine" -type f | wc -l)" >>"$report.new"
done
mv "$report.new" "$report"
