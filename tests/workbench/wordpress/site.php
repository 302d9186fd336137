<?php
// Runs Debian's WordPress where it lies, with its data in the folder SITE_FOLDER.
// Under PHP's web server this answers requests. From the command line it installs the site and prints its passwords.
$folder = getenv('SITE_FOLDER');
$installing = PHP_SAPI === 'cli';
$constants = [
    'ABSPATH' => '/usr/share/wordpress/',
    'WP_CONTENT_DIR' => $folder,
    'DB_HOST' => "localhost:$folder/socket",
    'DB_NAME' => 'site',
    'DB_USER' => '',
    'DB_PASSWORD' => '',
    'DB_CHARSET' => 'utf8mb4',
    'WP_HOME' => getenv('SITE_ADDRESS'),
    'WP_SITEURL' => getenv('SITE_ADDRESS'),
    'WP_ENVIRONMENT_TYPE' => 'local',  // or application passwords would need HTTPS
    'WP_INSTALLING' => $installing,
    'DISABLE_WP_CRON' => true,
];
array_walk($constants, fn($value, $name) => define($name, $value));
$table_prefix = 'wp_';

require ABSPATH . 'wp-includes/plugin.php';
add_filter('pre_http_request', fn() => new WP_Error('test', 'The test site makes no requests.'));
add_filter('pre_wp_mail', fn() => false);
require ABSPATH . 'wp-settings.php';

if (!$installing) {
    // For texts that were stored before WordPress filtered them, and for a site that has a plugin which rewrites them.
    if (isset($_GET['unfiltered'])) {
        remove_all_filters('content_save_pre');
    } elseif (file_exists("$folder/rewriting")) {
        add_filter('content_save_pre', fn($text) => "$text Subscribe!");
    }
    wp();
    exit('<html><body>The front page</body></html>');
}

require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Tests', 'owner', 'owner@example.invalid', false);
$passwords = [];
foreach (['editor', 'author', 'subscriber'] as $role) {
    $user = wp_insert_user(['user_login' => $role, 'user_pass' => wp_generate_password(), 'role' => $role]);
    $passwords[$role] = WP_Application_Passwords::create_new_application_password($user, ['name' => 'Lectern'])[0];
}
echo json_encode($passwords);
