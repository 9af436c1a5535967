<?php
// Makes WordPress's tables and settings in the database `wordpress`. A role adds the users and the content.
const ABSPATH = '/usr/share/wordpress/';
const WP_CONTENT_DIR = '/var/lib/wordpress/wp-content';
const WP_DEFAULT_THEME = 'twentytwentythree';
const WP_SITEURL = 'http://localhost';
const WP_HTTP_BLOCK_EXTERNAL = true;
const DISABLE_WP_CRON = true;
const DB_NAME = 'wordpress', DB_USER = 'root', DB_PASSWORD = '', DB_HOST = 'localhost', DB_CHARSET = 'utf8mb4';
const WP_INSTALLING = true;
$table_prefix = 'wp_';
$_SERVER['HTTP_HOST'] = 'localhost';

// These take the place of WordPress's own: no sample content, no mail, and no request to the machine that builds.
function wp_install_defaults() {}
function wp_new_blog_notification() {}
$wp_filter['pre_http_request'][10][] = ['function' => fn() => new WP_Error('offline'), 'accepted_args' => 0];

require ABSPATH . 'wp-settings.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('WordPress', 'admin', 'admin@example.com', true);
$wpdb->query('TRUNCATE wp_users');
$wpdb->query('TRUNCATE wp_usermeta');
