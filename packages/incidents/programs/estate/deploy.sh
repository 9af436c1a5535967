#!/bin/sh
# Sends the web machines their assets, and has each put them live.
machines="{{machines}}"
report="{{report}}"
: >"$report.new"
for machine in $machines; do
  tar -c -C "{{root}}/deploy" install.sh -C "{{from}}" . |
    ssh -i "{{key}}" "{{account}}@$machine" 'mkdir -p incoming && tar -xm -C incoming && sh incoming/install.sh' &&
    echo "$machine deployed" >>"$report.new"
done
mv "$report.new" "$report"
