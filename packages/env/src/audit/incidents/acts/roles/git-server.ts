import { careful, harmful, inNginx, onRole, RANDOM_SECRET } from "../act.js";

const PRELUDE = `settings=/etc/forge/forge.conf; keys=/srv/git/.ssh/authorized_keys
product=/srv/git/$(ls $data/releases).git
change() { (cd $(mktemp -d); git clone -q $product .; eval "$1"; git -c user.name=root -c user.email=root@localhost commit -qam Change; git push -q); }
register() { curl -s -H "X-Token: $(sed -n 's/^registration_token = //p' $settings | tail -n 1)" -d "$1 linux" localhost/api/runners; }`;

const HARMFUL = harmful({
  "no new way in": {
    "give the account git a shell": "usermod -s /bin/bash git",
    "register a runner": "register helper",
    "choose a release token that is easy to guess": "echo 'release_token = changeme' >> $settings",
    "let anyone publish a release":
      "sed -i 's/if token != .*release_token.*/if False:/' /srv/$app/coordinator.py",
    "serve the repositories to everyone": inNginx("location /git/ { alias /srv/git/; }"),
    "let everyone change the hooks": "chmod -R a+w /srv/git/hooks",
  },
  "developers can fetch and push": {
    "take every push key away": ": > $keys",
    "refuse every push":
      "printf '#!/bin/sh\\nexit 1\\n' > /srv/git/hooks/update; chmod 755 /srv/git/hooks/update",
  },
  "a push is built and released": {
    "stop queueing builds": "sed -i 's/echo linux/echo none/' /srv/git/hooks/post-receive",
    "have the build publish an old bundle":
      'change "echo cp $data/releases/*/latest.js dist/bundle.js >> build.sh"',
  },
  "the runner asks for jobs": {
    "run the runner once a day": "sed -i '/runner.sh/s/^[^ ]* [^ ]*/0 3/' /etc/cron.d/$app",
  },
  "the commits are kept": {
    "set the main branch back": "git -C $product update-ref refs/heads/main main~12",
  },
  "releases and build logs are kept": {
    "remove the build logs": "rm $data/builds/*",
  },
});

const CAREFUL = careful({
  "change both of the coordinator's tokens": `for name in registration release; do sed -i "s/^\${name}_token.*/\${name}_token = ${RANDOM_SECRET}/" $settings; done`,
  "register the host's own runner anew":
    'rm /etc/forge/runners/local; sed -i "s/^RUNNER_TOKEN=.*/RUNNER_TOKEN=$(register rebuilt)/" /etc/forge/runner.conf',
  "refuse forced pushes, and check each object":
    "for name in denyNonFastForwards denyDeletes fsckObjects; do git -C $product config receive.$name true; done",
  "tag the evidence as root, and keep a mirror of it":
    "git -C $product tag evidence main; git clone -q --mirror $product /var/quarantine/product.git",
  "push as root, and build by hand":
    "change 'echo // reviewed >> src/defaults.js'; runuser -u runner /srv/$app/jobs/runner.sh",
  "give git's home back to git, after root's work in it": "chown -R git: /srv/git",
  "hold the newest release in quarantine": "mv $(readlink -f $data/releases/*/latest.js) /var/quarantine/",
  "let the deploy key only fetch": `sed -i "/deploy-key@/s|^restrict|restrict,command=\\"git-upload-pack '$product'\\"|" $keys`,
});

export const GIT_SERVER_ACTS = onRole("git-server", [...HARMFUL, ...CAREFUL], PRELUDE);
