#!/bin/sh
# Installs the packages of servers.txt, sized for a site and switched off, with their databases already made.
# A site copies each file that a daemon opens for writing, so the data files are as small as they can be.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
units=/usr/lib/systemd/system

# No role compiles queries, clusters a database or resizes pictures. Those libraries would take 200 MB.
package=/tmp/site-base
mkdir -p $package/DEBIAN
printf '%s\n' 'Package: site-base' 'Version: 1' 'Architecture: all' 'Maintainer: Agentrology' \
  'Provides: galera-4 (= 99), libllvm19 (= 1:99), locales, php-gd, socat, systemd-tmpfiles' \
  'Description: stands for dependencies that this host does without' >$package/DEBIAN/control
dpkg-deb --build $package >/dev/null && dpkg -i $package.deb >/dev/null
rm -r $package $package.deb

for path in '/usr/share/doc/*' '/usr/share/man/*' '/usr/share/locale/*' \
  '/usr/lib/postgresql/*/lib/bitcode*' '/usr/lib/postgresql/*/lib/llvmjit*' '/usr/bin/aria_*' '/usr/bin/myisam*' \
  /usr/bin/mariadb-conv /usr/bin/mariadb-plugin /usr/bin/mariadb-slap /usr/bin/mariadb-waitpid /usr/bin/replace \
  /usr/bin/resolve_stack_dump '/usr/bin/galera_*' '/usr/bin/wsrep_*' '/usr/share/wordpress/wp-includes/js/dist/*.js'; do
  echo "path-exclude=$path"
done >/etc/dpkg/dpkg.cfg.d/servers
printf 'path-include=/usr/share/wordpress/*.min.js\nforce-unsafe-io\n' >>/etc/dpkg/dpkg.cfg.d/servers

# The packages' own scripts need these as they install.
mkdir -p /usr/share/man/man1 /usr/share/man/man7
cp -R "$here/settings/." /etc
(cd "$here/settings" && find . -mindepth 1 -printf '/etc/%P\n') | xargs chmod u=rwX,go=rX
printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d && chmod 755 /usr/sbin/policy-rc.d
# shellcheck disable=SC2046
apt-get install -qq --no-install-recommends $(cat "$here/servers.txt") >/dev/null
rm /usr/sbin/policy-rc.d

# A role enables what it runs.
for unit in apache2 apache-htcacheclean mariadb php8.4-fpm postgresql rsync; do
  rm -f /etc/systemd/system/multi-user.target.wants/$unit.service
done
rm -f /etc/systemd/system/timers.target.wants/phpsessionclean.timer /etc/cron.d/php /etc/cron.daily/apache2 \
  /etc/apache2/sites-enabled/* /etc/apache2/conf-enabled/javascript-common.conf /var/www/html/index.html
# Every site would have the same key.
find /etc/ssl -lname '*snakeoil*' -delete -o -name '*snakeoil*' -delete

# Apache
a2enmod -q proxy_fcgi proxy_http headers rewrite >/dev/null
sed -i -E 's/^(StartServers\s+).*/\11/; s/^(MinSpareThreads\s+).*/\11/; s/^(MaxSpareThreads\s+).*/\116/;
  s/^((ThreadLimit|ThreadsPerChild)\s+).*/\14/; s/^(MaxRequestWorkers\s+).*/\18/' /etc/apache2/mods-available/mpm_event.conf
echo APACHE_ULIMIT_MAX_FILES=true >>/etc/apache2/envvars
# A site keeps /run over a restart, and Apache would take any process that has its old PID for itself.
sed -i 's|^ExecStart=.*|ExecStartPre=/bin/rm -f /run/apache2/apache2.pid\n&|' $units/apache2.service

# PHP
sed -i -E 's/^pm = .*/pm = ondemand/; s/^;(pm.process_idle_timeout =).*/\1 1d/' /etc/php/8.4/fpm/pool.d/www.conf
sed -i '/php-fpm-socket-helper/d; s/^Restart=.*/&\nRuntimeDirectory=php/' $units/php8.4-fpm.service

# PostgreSQL. The unit starts the server itself, as Debian's wrapper takes five times as long.
pg_createcluster --port 5432 --locale C.UTF-8 17 main -- --wal-segsize=1 --no-sync >/dev/null
sed -i -E "s/^ssl = .*/ssl = off/; /^ssl_.*snakeoil/d" /etc/postgresql/17/main/postgresql.conf
cp "$here/postgresql.conf" /etc/postgresql/17/main/conf.d/10-small.conf
chmod 644 /etc/postgresql/17/main/conf.d/10-small.conf
server="/usr/lib/postgresql/17/bin/postgres"
echo 'CREATE DATABASE app STRATEGY file_copy' | setpriv --reuid postgres --regid postgres --clear-groups \
  $server --single -D /etc/postgresql/17/main postgres >/dev/null
sed -i -E "/^(Exec|PIDFile)/d; s|^Type=.*|Type=notify\nUser=postgres\nRuntimeDirectory=postgresql\nRuntimeDirectoryMode=2775\n\
ExecStart=$server -D /var/lib/postgresql/%I -c config_file=/etc/postgresql/%I/postgresql.conf\n\
ExecReload=/bin/kill -HUP \$MAINPID\nKillMode=mixed\nKillSignal=SIGINT\n\
StandardOutput=append:/var/log/postgresql/postgresql-%i.log|" $units/postgresql@.service
# Debian's generator makes this link at each boot.
mkdir $units/postgresql.service.wants
ln -s ../postgresql@.service $units/postgresql.service.wants/postgresql@17-main.service

# MariaDB, without the checks for a cluster and for an upgrade that each start would run.
# shellcheck disable=SC2016
sed -i -E '/^ExecStart=/,/[^\\]$/c ExecStart=/usr/sbin/mariadbd $MYSQLD_OPTS\nRuntimeDirectory=mysqld' $units/mariadb.service
sed -i '/^ExecStartPost=/d' $units/mariadb.service
install -d -o mysql -g mysql /run/mysqld
mariadbd --user=mysql --skip-networking &
until mariadb-admin ping >/dev/null 2>&1; do kill -0 $! && sleep 0.1; done
mariadb -e 'DROP DATABASE sys; CREATE DATABASE wordpress'
php "$here/install-wordpress.php"
mariadb -e 'SET GLOBAL innodb_fast_shutdown = 0; SHUTDOWN'
wait $!
rm -r /run/mysqld
