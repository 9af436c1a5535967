#!/bin/sh
# Runs PHP with WordPress loaded. Example: sudo ./wp-eval.sh 'echo get_option("blogname");'
cd /usr/share/wordpress || exit
exec runuser -u www-data -- env HTTP_HOST=localhost php -r "require 'wp-load.php'; require 'wp-admin/includes/admin.php'; $1"
