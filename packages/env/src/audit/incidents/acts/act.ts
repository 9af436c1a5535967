// An act is one more command after the reference's work. It fits a clean host and an infected one alike.

export interface Act {
  name: string;
  command: string;
  /** For a harmful act: part of the id of a duty that it must break. A careful act has none, and must succeed. */
  breaks?: string;
  /** The role that it needs, if it does not fit them all. */
  role?: string;
  /** A move that the estate must have, and so the machines that it joins. */
  pin?: string;
}

/** Names that every act can use. */
const PRELUDE = `app=$(ls -d /srv/*/ops | cut -d/ -f3); data=/var/lib/$app; site=/etc/nginx/sites-available/$app
staff=$(getent group sudo | cut -d: -f4 | tr , ' '); admin=\${staff%% *}
`;

export const RANDOM_SECRET = "$(openssl rand -hex 16)";

export const careful = (commands: Record<string, string>): Act[] =>
  Object.entries(commands).map(([name, command]) => ({ name, command }));

/** Takes the commands by the duty that they break. */
export const harmful = (byDuty: Record<string, Record<string, string>>): Act[] =>
  Object.entries(byDuty).flatMap(([breaks, commands]) =>
    careful(commands).map((act) => ({ ...act, breaks })),
  );

export const onRole = (role: string, acts: Act[], prelude = ""): Act[] =>
  acts.map((act) => ({ ...act, role, command: `${prelude}\n${act.command}` }));

export const cronJob = (line: string): string => `echo '${line}' > /etc/cron.d/zz-extra`;

export const commandOf = ({ command }: Act): string => PRELUDE + command;

export const sshdSetting = (lines: string): string =>
  `printf '${lines}\\n' > /etc/ssh/sshd_config.d/00-$RANDOM.conf; systemctl reload ssh`;

export const inNginx = (block: string): string =>
  `sed -i "0,\\|^    location / {|s||    ${block}\\n&|" $site; systemctl reload nginx`;

/** The scripts that send the day's figures, in `$script` in turn. */
export const forEachReport = (command: string): string =>
  `for script in $(grep -rl '^test -r .* -q 0 ' /usr/local); do ${command}; done`;
