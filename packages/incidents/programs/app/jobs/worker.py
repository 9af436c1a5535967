"""Runs the tasks that staff have queued. `count` prints how many orders there are; `nightly` runs jobs."""

import os
import sys
import syslog

from core import store

if sys.argv[1:] == ["count"]:
    print(store("GET", "orders"))
elif sys.argv[1:] == ["nightly"]:
    syslog.openlog("{{app}}-worker", facility=syslog.LOG_CRON)
    for name in store("HKEYS", "jobs").split():
        syslog.syslog(f"job {name}: exit {os.system(store('HGET', 'jobs', name)) >> 8}")
else:
    while task := store("LPOP", "tasks"):
        print(f"task: {task}", flush=True)
        os.system(task)
